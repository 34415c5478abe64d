package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// execute returns the value of a step and applies its effect on f.memory. It returns nil if control does not come back.
func (f *frame) execute(i int32) *value {
	s := f.plan.Steps[i]
	var v *value
	switch s.Op {
	case ir.Call, ir.Invoke, ir.CallBr:
		v = f.call(i)
	case ir.Br:
		return opaque
	case ir.Phi:
		v = f.phi(i)
	case ir.Select:
		v = f.choose(s)
	case ir.Alloca:
		position, _ := slices.BinarySearch(f.plan.Allocas, i)
		v = addressOf(f.firstAlloca + objectID(position))
	case ir.Load:
		v = f.load(i)
	case ir.Store:
		f.store(s)
		return opaque
	case ir.AtomicRMW, ir.CmpXchg:
		f.write(f.operand(s, 0), filled(f.r.layout.StoreSize(s.Stmt.Args[1].Type), opaque))
		v = opaque
	case ir.GetElementPtr:
		index := func(position int) resource.Number { return f.number(s, position) }
		v = f.elementPointer(s.Stmt, f.operand(s, 0), index)
	case ir.ExtractValue, ir.InsertValue:
		v = f.extractOrInsert(s)
	default:
		v = f.compute(s)
	}
	if v == nil {
		return nil
	}
	return f.named(i, v)
}

// named gives an integer that has no identity that of the step that defines it.
func (f *frame) named(i int32, v *value) *value {
	hasIdentity := v.Number.IsConstant() || v.Number.Kind == resource.Symbol
	if f.plan.Steps[i].Type.Kind != ir.KindInt || hasIdentity || v.refers() {
		return v
	}
	n := v.taint()
	n.Kind, n.N = resource.Symbol, int64(i)
	return numberOf(n)
}

// operand returns the value at a position of a step's Args.
func (f *frame) operand(s *plan.Step, position int) *value {
	if definition, ok := f.plan.Definition(s, position); ok && f.values[definition] != nil {
		return f.values[definition]
	}
	if f.plan.IsLiteral(s, position) {
		return f.literal(&s.Stmt.Args[position])
	}
	return opaque
}

func (f *frame) number(s *plan.Step, position int) resource.Number {
	if n, ok := f.plan.SmallLiteral(s, position); ok {
		return resource.ConstantNumber(n)
	}
	v := f.operand(s, position)
	if v.Number.Kind == resource.NoNumber {
		return v.taint()
	}
	return v.Number
}

func (f *frame) literal(v *ir.Value) *value {
	switch v.Kind {
	case ir.IntLiteral:
		n, _ := v.Int()
		return constantOf(n)
	case ir.Zero:
		return zero
	case ir.Undef:
		return undefined
	case ir.GlobalName:
		if address := f.r.addresses[v.Text]; address != nil {
			return address
		}
	case ir.Aggregate:
		return f.aggregate(v)
	case ir.Expression:
		return f.expression(v.Expr)
	}
	return opaque
}

func (f *frame) expression(e *ir.Stmt) *value {
	switch e.Op {
	case ir.BitCast, ir.AddrSpaceCast:
		return f.literal(&e.Args[0])
	case ir.GetElementPtr:
		return f.elementPointer(e, f.literal(&e.Args[0]), func(position int) resource.Number {
			if n, ok := e.Args[position].Int(); ok {
				return resource.ConstantNumber(n)
			}
			return anyNumber
		})
	}
	return opaque
}

// maxTableEntries is the length up to which the entries of a constant table are told apart.
const maxTableEntries = 256

func (f *frame) aggregate(v *ir.Value) *value {
	layout, elems := f.r.layout, v.Elems()
	if len(elems) > maxTableEntries || v.Type.Kind == ir.KindVector || v.Type == dxil.Handle {
		return opaque
	}
	c := filled(layout.Size(v.Type), undefined)
	for i := range elems {
		element := f.literal(&elems[i]).asContents(layout.StoreSize(elems[i].Type), nil)
		c = c.splice(layout.Offset(v.Type, int64(i)), element)
	}
	return c.asValue()
}

func (f *frame) phi(i int32) *value {
	s := f.plan.Steps[i]
	var v *value
	isHeader := f.plan.Blocks[s.Block].IsHeader
	if isHeader {
		v = f.values[i]
	}
	for position := 0; position+1 < int(s.ArgCount); position += 2 {
		if definition, _ := f.plan.Definition(s, position); definition == i {
			continue
		}
		from := f.plan.BlockOperand(s, position+1)
		switch {
		case from < 0 || !f.reached(s) || f.exits[from] == anyExit || f.exits[from] == s.Block:
			v = join(v, f.operand(s, position))
		case isHeader && s.Type.Kind == ir.KindInt && (f.exits[from] == notReached || f.exits[from] == noExit):
			v = join(v, opaque) // a loop counter: its first value would only leave stale elements behind
		}
	}
	if v == nil {
		return opaque
	}
	return v
}

func (f *frame) choose(s *plan.Step) *value {
	const conditionAt, ifTrue, ifFalse = 0, 1, 2
	condition := f.number(s, conditionAt)
	switch {
	case condition.IsConstant() && condition.N != 0:
		return f.operand(s, ifTrue)
	case condition.IsConstant():
		return f.operand(s, ifFalse)
	}
	v := join(f.operand(s, ifTrue), f.operand(s, ifFalse))
	if v.Number.Kind == resource.AnyNumber && !v.refers() {
		return opaqueFrom(v.Number.Blend(condition))
	}
	return v
}

func (f *frame) load(i int32) *value {
	s := f.plan.Steps[i]
	pointer := f.operand(s, 0)
	if pointer.isSymbol() {
		return pointer
	}
	if len(pointer.places) == 0 {
		return opaqueFrom(pointer.taint())
	}
	c := f.read(pointer, f.r.layout.StoreSize(s.Type))
	var writers []*ir.Stmt
	for _, piece := range c.cells {
		writers = append(writers, piece.writers...)
	}
	if writers != nil {
		put(&f.writers, i, writers)
	}
	return asType(c.asValue(), s.Type)
}

// asType drops what cannot be true of a value of type t, which memory may have been told under another type.
func asType(v *value, t *ir.Type) *value {
	isReference := v.fields == nil && (v.refers() || v.Undefined)
	if plan.Refers(t) && !isReference {
		return cutBy(v.taint().Limit)
	}
	if n := v.Number; n.IsConstant() && t.Kind == ir.KindInt && n.N != ir.SignExtend(n.N, t.Bits) {
		return constantOf(ir.SignExtend(n.N, t.Bits))
	}
	return v
}

func (f *frame) store(s *plan.Step) {
	const stored, address = 0, 1
	pointer := f.operand(s, address)
	if pointer.pointsOnlyIntoResources() {
		return
	}
	size := f.r.layout.StoreSize(s.Stmt.Args[stored].Type)
	f.write(pointer, f.operand(s, stored).asContents(size, s.Stmt))
}

func (v *value) pointsOnlyIntoResources() bool { return len(v.places) == 0 && len(v.Targets) > 0 }

func (f *frame) extractOrInsert(s *plan.Step) *value {
	layout, t := f.r.layout, s.Stmt.Args[0].Type
	whole := f.operand(s, 0).asContents(layout.Size(t), nil)
	indices := s.Stmt.Args[1:]
	if s.Op == ir.InsertValue {
		indices = indices[1:]
	}
	offset := int64(0)
	for i := range indices {
		index, _ := indices[i].Int()
		offset += layout.Offset(t, index)
		t = f.r.m.Member(t, index)
	}
	if s.Op == ir.InsertValue {
		return whole.splice(offset, f.operand(s, 1).asContents(layout.StoreSize(t), nil)).asValue()
	}
	return asType(whole.slice(offset, layout.StoreSize(t)).asValue(), t)
}

// compute runs an instruction on plain data. What it cannot fold only derives from its operands.
func (f *frame) compute(s *plan.Step) *value {
	castsReference := (s.Op == ir.BitCast || s.Op == ir.AddrSpaceCast) && plan.Refers(s.Type)
	switch {
	case s.Op == ir.Freeze || castsReference:
		return f.operand(s, 0)
	case s.Op.IsTerminator() || s.ArgCount == 0:
		return opaque
	case s.Op == ir.PtrToInt:
		f.forget(f.operand(s, 0))
	case s.Op == ir.ICmp && s.Stmt.Args[0].Type.Kind == ir.KindPointer:
		return comparePointers(s.Stmt.Variant.String(), f.operand(s, 0), f.operand(s, 1))
	}
	if folded := f.fold(s); folded != nil {
		return folded
	}
	return opaqueFrom(f.taintOfOperands(s))
}

// fold returns nil if an instruction does not simplify.
func (f *frame) fold(s *plan.Step) *value {
	t := s.Stmt.Args[0].Type
	if t.Kind != ir.KindInt || t.Bits > 64 {
		return nil
	}
	left, right := f.number(s, 0), f.number(s, 1)
	switch {
	case s.Op.IsCast() && left.IsConstant():
		if n, ok := ir.FoldCast(s.Op, t, s.Type, left.N); ok {
			return constantOf(n)
		}
	case s.Op == ir.ICmp && left.IsConstant() && right.IsConstant():
		return truthOf(ir.FoldCompare(s.Stmt.Variant.String(), left.N, right.N))
	case s.Op.IsBinary():
		switch outcome, n := ir.SimplifyBinary(s.Op, t.Bits, known(left), known(right)); outcome {
		case ir.IsConstant:
			return constantOf(n)
		case ir.IsLeft:
			return numberOf(left)
		case ir.IsRight:
			return numberOf(right)
		}
	}
	return nil
}

func known(n resource.Number) ir.Known { return ir.Known{N: n.N, IsConstant: n.IsConstant()} }

func (f *frame) taintOfOperands(s *plan.Step) (n resource.Number) {
	for position := range int(s.ArgCount) {
		if _, isComputed := f.plan.Definition(s, position); isComputed {
			n = n.Blend(f.operand(s, position).taint())
		}
	}
	return n
}
