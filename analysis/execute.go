package analysis

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// execute returns the value of a step and applies its effect on f.memory. It returns nil if control does not come back.
func (f *frame) execute(i int32) *value {
	s := f.plan.steps[i]
	var v *value
	switch s.op {
	case ir.Call, ir.Invoke, ir.CallBr:
		if v = f.call(i); v == nil {
			return nil
		}
	case ir.Br:
		return opaque
	case ir.Phi:
		v = f.phi(i)
	case ir.Select:
		v = f.choose(s)
	case ir.Alloca:
		position, _ := slices.BinarySearch(f.plan.allocas, i)
		v = addressOf(f.firstAlloca + objectID(position))
	case ir.Load:
		v = f.load(i)
	case ir.Store:
		f.store(s)
		return opaque
	case ir.AtomicRMW, ir.CmpXchg:
		f.write(f.operand(s, 0), filled(f.r.layout.StoreSize(s.stmt.Args[1].Type), opaque))
		v = opaqueFrom(number{varying: true})
	case ir.GetElementPtr:
		v = f.elementPointer(s.stmt, f.operand(s, 0), func(position int) number { return f.number(s, position) })
	case ir.ExtractValue, ir.InsertValue:
		v = f.member(s)
	default:
		v = f.compute(s)
	}
	return f.named(i, v)
}

// named gives an integer that has no identity that of the step that defines it.
func (f *frame) named(i int32, v *value) *value {
	if f.plan.steps[i].typ.Kind != ir.KindInt || v.number.kind == constant || v.number.kind == symbol || v.refers() {
		return v
	}
	n := v.taint()
	n.kind, n.n = symbol, int64(i)
	return &value{number: n}
}

// operand returns the value at a position of a step's Args.
func (f *frame) operand(s *step, position int) *value {
	if position >= int(s.argCount) {
		return opaque
	}
	switch operand := f.plan.operand(s, position); {
	case operand == literalOperand || operand == smallOperand:
		return f.literal(&s.stmt.Args[position])
	case operand >= 0 && f.values[operand] != nil:
		return f.values[operand]
	}
	return opaque
}

func (f *frame) number(s *step, position int) number {
	if position < int(s.argCount) && f.plan.operand(s, position) == smallOperand && !s.isPatched {
		return constantNumber(int64(f.plan.literals[int(s.operands)+position]))
	}
	v := f.operand(s, position)
	if v.number.kind == noNumber {
		return v.taint()
	}
	return v.number
}

func (f *frame) literal(v *ir.Value) *value {
	switch v.Kind {
	case ir.IntLiteral:
		n, _ := v.Int()
		return &value{number: constantNumber(n)}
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
		switch e := v.Expr; e.Op {
		case ir.BitCast, ir.AddrSpaceCast:
			return f.literal(&e.Args[0])
		case ir.GetElementPtr:
			return f.elementPointer(e, f.literal(&e.Args[0]), func(position int) number {
				if n, ok := e.Args[position].Int(); ok {
					return constantNumber(n)
				}
				return opaque.number
			})
		}
	}
	return opaque
}

func (f *frame) aggregate(v *ir.Value) *value {
	layout, elems := f.r.layout, v.Elems()
	if len(elems) > maxCells/2 || v.Type.Kind == ir.KindVector || v.Type == dxil.Handle {
		return opaque
	}
	c := filled(layout.Size(v.Type), undefined)
	for i := range elems {
		c = c.splice(layout.Offset(v.Type, int64(i)), f.literal(&elems[i]).asContents(layout.StoreSize(elems[i].Type), nil))
	}
	return c.asValue()
}

func (f *frame) phi(i int32) *value {
	s := f.plan.steps[i]
	var v *value
	isHeader := f.plan.blocks[s.block].isHeader
	if isHeader {
		v = f.values[i]
	}
	for position := 0; position+1 < len(s.stmt.Args); position += 2 {
		from, operand := f.plan.blockOperand(s, position+1), f.plan.operand(s, position)
		switch {
		case operand == i:
		case from < 0 || !f.reached(s) || f.exits[from] == anyExit || f.exits[from] == s.block:
			v = join(v, f.operand(s, position))
		case isHeader && s.typ.Kind == ir.KindInt && (f.exits[from] == notReached || f.exits[from] == noExit):
			v = join(v, opaque) // a loop counter: its first value would only leave stale elements behind
		}
	}
	if v == nil {
		return opaque
	}
	return v
}

func (f *frame) choose(s *step) *value {
	condition := f.number(s, 0)
	if condition.kind == constant && condition.n != 0 {
		return f.operand(s, 1)
	} else if condition.kind == constant {
		return f.operand(s, 2)
	}
	v := join(f.operand(s, 1), f.operand(s, 2))
	if v.number.kind == anyNumber && !v.refers() {
		return opaqueFrom(v.number.blend(condition))
	}
	return v
}

func (f *frame) load(i int32) *value {
	s := f.plan.steps[i]
	pointer := f.operand(s, 0)
	if len(pointer.targets) > 0 && pointer.targets[0].Resource.Symbol != "" {
		return pointer // in a library, the value of a resource's global stands for the resource
	}
	if len(pointer.places) == 0 {
		return opaqueFrom(pointer.taint())
	}
	c := f.read(pointer, f.r.layout.StoreSize(s.typ))
	var writers []*ir.Stmt
	for _, piece := range c.cells {
		writers = append(writers, piece.writers...)
	}
	if writers != nil {
		put(&f.writers, i, writers)
	}
	return asType(c.asValue(), s.typ)
}

// asType drops what cannot be true of a value of type t, which memory may have been told under another type.
func asType(v *value, t *ir.Type) *value {
	switch {
	case v.fields != nil && refersByType(t):
		return opaque
	case v.number.kind == constant && t.Kind == ir.KindInt && v.number.n != ir.SignExtend(v.number.n, t.Bits):
		return &value{number: constantNumber(ir.SignExtend(v.number.n, t.Bits))}
	case refersByType(t) && !v.refers() && !v.undefined:
		return opaque
	}
	return v
}

func (f *frame) store(s *step) {
	if pointer := f.operand(s, 1); len(pointer.places) > 0 || len(pointer.targets) == 0 {
		f.write(pointer, f.operand(s, 0).asContents(f.r.layout.StoreSize(s.stmt.Args[0].Type), s.stmt))
	}
}

// member runs an extractvalue or an insertvalue.
func (f *frame) member(s *step) *value {
	layout, t := f.r.layout, s.stmt.Args[0].Type
	whole, indices := f.operand(s, 0), s.stmt.Args[1:]
	if s.stmt.Op == ir.InsertValue {
		indices = indices[1:]
	}
	c, offset := whole.asContents(layout.Size(t), nil), int64(0)
	for i := range indices {
		index, _ := indices[i].Int()
		offset, t = offset+layout.Offset(t, index), f.r.m.Member(t, index)
	}
	if s.stmt.Op == ir.InsertValue {
		return c.splice(offset, f.operand(s, 1).asContents(layout.StoreSize(t), nil)).asValue()
	}
	return asType(c.slice(offset, layout.StoreSize(t)).asValue(), t)
}

// compute runs an instruction on plain data: it folds constants, and otherwise only passes on how the operands vary.
func (f *frame) compute(s *step) *value {
	stmt := s.stmt
	if stmt.Op == ir.Freeze || (stmt.Op == ir.BitCast || stmt.Op == ir.AddrSpaceCast) && refersByType(s.typ) {
		return f.operand(s, 0)
	}
	if stmt.Op.IsTerminator() || len(stmt.Args) == 0 {
		return opaque
	}
	if stmt.Op == ir.PtrToInt {
		f.forget(f.operand(s, 0))
	}
	if stmt.Op == ir.ICmp && stmt.Args[0].Type.Kind == ir.KindPointer {
		return comparePointers(stmt.Variant.String(), f.operand(s, 0), f.operand(s, 1))
	}
	if n, ok := f.fold(s); ok {
		return &value{number: constantNumber(n)}
	}
	return opaqueFrom(f.taintOfOperands(s))
}

func (f *frame) fold(s *step) (int64, bool) {
	t, a, b := s.stmt.Args[0].Type, f.number(s, 0), f.number(s, 1)
	switch op := s.stmt.Op; {
	case t.Kind != ir.KindInt || t.Bits > 64 || a.kind != constant:
	case op.IsCast():
		return ir.FoldCast(op, t, s.typ, a.n)
	case b.kind != constant:
	case op == ir.ICmp && ir.FoldCompare(s.stmt.Variant.String(), a.n, b.n):
		return -1, true
	case op == ir.ICmp:
		return 0, true
	default:
		return ir.FoldBinary(op, t.Bits, a.n, b.n)
	}
	return 0, false
}

func (f *frame) taintOfOperands(s *step) (n number) {
	for position := range int(s.argCount) {
		if f.plan.operand(s, position) >= 0 {
			n = n.blend(f.operand(s, position).taint())
		}
	}
	return n
}
