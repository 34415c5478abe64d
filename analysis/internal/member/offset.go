package member

import (
	"math/bits"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// An evaluator reads the computation of an offset backwards, as a constant plus multiples of run-time indices.
// Each method returns one result for each way through the phis and selects, and none if it cannot tell.
type evaluator struct {
	*Reader
	access Access
	budget int
	open   []*ir.Stmt        // the phis that are being read
	cyclic map[*ir.Stmt]bool // those that have met themselves
}

const (
	maxSteps        = 512 // statements read for one offset
	maxAlternatives = 16
	maxFactor       = 1 << 30 // beyond the size of any buffer, and safe to multiply
)

func (e *evaluator) spend() bool {
	e.budget--
	return e.budget >= 0
}

// fromStart returns the addresses that lie some units into the buffer or its element.
func (e *evaluator) fromStart(fn *ir.Function, units *ir.Value, unit int64) (addresses []address) {
	for _, offset := range scaled(e.integer(fn, units), unit) {
		addresses = append(addresses, address{e.access.Layout, wholeBuffer, offset})
	}
	return addresses
}

func (e *evaluator) pointer(fn *ir.Function, v *ir.Value) []address {
	s := definition(fn, v)
	if v.Kind == ir.Expression {
		s = v.Expr
	}
	if member, isMember := e.cbuffers().byGlobal[v.Text]; isMember && v.Kind == ir.GlobalName {
		return []address{{buffer: member.buffer, field: member.index}}
	}
	if s == nil || !e.spend() {
		return nil
	}
	switch s.Op {
	case ir.GetElementPtr:
		return moved(e.pointer(fn, &s.Args[0]), e.elementOffsets(fn, s))
	case ir.BitCast, ir.AddrSpaceCast:
		return e.pointer(fn, &s.Args[0])
	case ir.Phi, ir.Select:
		return alternatives(s, func(v *ir.Value) []address { return e.pointer(fn, v) })
	case ir.Call:
		return e.returnedPointer(fn, s)
	}
	return nil
}

// returnedPointer looks into a callee too, since unoptimised code calls getpointer from operator[].
func (e *evaluator) returnedPointer(fn *ir.Function, s *ir.Stmt) []address {
	if callee := e.module.Function(s.Callee()); callee != nil && len(callee.Blocks()) == 1 {
		body := callee.Body()
		if ret := body[len(body)-1]; ret.Op == ir.Ret && len(ret.Args) > 0 {
			return e.pointer(callee, &ret.Args[0])
		}
	}
	call := dxil.CallOf(s)
	if call.Role != dxil.Points {
		return nil
	}
	if e.access.Kind != dxil.CBuffer || call.Operand("index") == nil {
		return anchored([]address{{buffer: e.access.Layout, field: wholeBuffer}})
	}
	return anchored(e.fromStart(fn, call.Operand("index"), 1))
}

// anchored ties addresses in a dx.Layout to their member, since offsets from there on do not count its padding.
func anchored(addresses []address) []address {
	for i, a := range addresses {
		if a.buffer == nil || a.buffer.Packed == nil {
			continue
		}
		field := slices.IndexFunc(a.buffer.Fields, func(f layout.Field) bool {
			return f.Offset == a.offset.Constant && f.Type.Size > 0
		})
		if field < 0 || !a.offset.IsConstant() {
			return nil
		}
		addresses[i] = address{buffer: a.buffer, field: field}
	}
	return addresses
}

func (e *evaluator) elementOffsets(fn *ir.Function, gep *ir.Stmt) []layout.Offset {
	offsets, t := constants(0), ir.ArrayOf(0, gep.Elem)
	for i := range gep.Args[1:] {
		operand := &gep.Args[1+i]
		index, _ := operand.Int()
		member := e.module.Member(t, index)
		switch e.module.Underlying(t).Kind {
		case ir.KindStruct:
			offsets = sum(offsets, constants(e.data.Offset(t, index)))
		case ir.KindArray, ir.KindVector:
			offsets = sum(offsets, scaled(e.integer(fn, operand), e.data.Size(member)))
		default:
			return nil
		}
		t = member
	}
	return offsets
}

func (e *evaluator) integer(fn *ir.Function, v *ir.Value) []layout.Offset {
	if n, isConstant := v.Int(); isConstant {
		return constants(n)
	}
	s := definition(fn, v)
	if s == nil || !e.spend() {
		return nil
	}
	switch s.Op {
	case ir.Add, ir.Sub, ir.Or:
		return e.addition(fn, s, v)
	case ir.Mul, ir.Shl:
		return e.product(fn, s)
	case ir.ZExt, ir.SExt, ir.Trunc, ir.Freeze:
		return e.conversion(fn, s)
	case ir.Phi, ir.Select:
		return e.merge(fn, s, v)
	case ir.And: // how an optimiser multiplies by a number that is 0 or 1
		if mask, isConstant := s.Args[1].Int(); isConstant && isSpreadBit(fn, &s.Args[0]) {
			return constants(0, mask)
		}
	case ir.Xor:
		return e.mixture(fn, s, v)
	}
	return e.index(fn, v)
}

// index takes a value for a run-time index, apart from what its bits give away: 7 - (i & 3) is written (i & 3) ^ 7.
func (e *evaluator) index(fn *ir.Function, v *ir.Value) []layout.Offset {
	known := knownBitsOf(fn, v, maxBitsDepth)
	free := known.possible &^ known.ones
	offset := layout.Offset{Constant: int64(int32(known.ones))}
	if free != 0 {
		offset.Strides = []int64{1 << bits.TrailingZeros32(free)}
	}
	return []layout.Offset{offset}
}

// mixture is index for an `or` or `xor` of bits that may overlap. It keeps the strides of the operands,
// or an index into an outer array would pass for a constant.
func (e *evaluator) mixture(fn *ir.Function, s *ir.Stmt, v *ir.Value) []layout.Offset {
	offsets := e.index(fn, v)
	for _, part := range slices.Concat(e.integer(fn, &s.Args[0]), e.integer(fn, &s.Args[1])) {
		losesStart := !part.IsConstant() && part.Constant&^offsets[0].Constant != 0
		if losesStart { // of an array, perhaps; without it the offset would name another
			return nil
		}
		offsets = sum(offsets, []layout.Offset{{Strides: part.Strides}})
	}
	return offsets
}

func (e *evaluator) addition(fn *ir.Function, s *ir.Stmt, v *ir.Value) []layout.Offset {
	left, right := &s.Args[0], &s.Args[1]
	if s.Op == ir.Or && !areDisjoint(fn, left, right) {
		return e.mixture(fn, s, v)
	}
	sign := int64(1)
	if s.Op == ir.Sub {
		sign = -1
	}
	return sum(e.integer(fn, left), scaled(e.integer(fn, right), sign))
}

func (e *evaluator) product(fn *ir.Function, s *ir.Stmt) []layout.Offset {
	left, right := e.integer(fn, &s.Args[0]), e.integer(fn, &s.Args[1])
	if len(left) == 0 || len(right) == 0 {
		return nil
	}
	isConstant := func(offsets []layout.Offset) bool { return len(offsets) == 1 && offsets[0].IsConstant() }
	switch {
	case s.Op == ir.Shl && isConstant(right):
		return scaled(left, 1<<min(uint64(right[0].Constant), 32))
	case s.Op == ir.Shl:
		return scaled(anyIndex, commonFactor(left))
	case isConstant(right):
		return scaled(left, right[0].Constant)
	case isConstant(left):
		return scaled(right, left[0].Constant)
	case isIndexOnly(left):
		return distributed(left, right)
	case isIndexOnly(right):
		return distributed(right, left)
	}
	return scaled(scaled(anyIndex, commonFactor(left)), commonFactor(right))
}

func isIndexOnly(offsets []layout.Offset) bool { return len(offsets) == 1 && offsets[0].Constant == 0 }

// distributed multiplies an index into each term of a factor. An optimiser turns the offset of a[i][i * j],
// which is i * 6 + i * j, into i * (6 + j).
func distributed(index, factor []layout.Offset) []layout.Offset {
	step := commonFactor(index)
	product := constants(0)
	for _, offset := range factor {
		for _, term := range append([]int64{offset.Constant}, offset.Strides...) {
			product = sum(product, scaled(scaled(anyIndex, step), term))
		}
	}
	return product
}

var anyIndex = []layout.Offset{{Strides: []int64{1}}}

// commonFactor returns the greatest number that all the offsets are multiples of.
func commonFactor(offsets []layout.Offset) (factor int64) {
	for _, offset := range offsets {
		for _, n := range append([]int64{offset.Constant}, offset.Strides...) {
			factor = layout.GCD(factor, max(n, -n))
		}
	}
	return factor
}

func (e *evaluator) conversion(fn *ir.Function, s *ir.Stmt) []layout.Offset {
	switch {
	case s.Args[0].Type != ir.I1:
		return e.integer(fn, &s.Args[0])
	case s.Op == ir.SExt:
		return constants(0, -1)
	}
	return constants(0, 1)
}

// merge reads each side of a phi or select with a constant in it, since an optimiser folds an array's start into
// those: a[c ? 1 : 2] becomes `select i1 %c, i32 5, i32 6`. A loop's counter is an index like any other.
func (e *evaluator) merge(fn *ir.Function, s *ir.Stmt, v *ir.Value) []layout.Offset {
	if !slices.ContainsFunc(s.Args, func(v ir.Value) bool { return v.Kind == ir.IntLiteral }) {
		return e.index(fn, v)
	}
	if slices.Contains(e.open, s) {
		e.cyclic[s] = true
	}
	if e.cyclic[s] {
		return e.index(fn, v)
	}
	e.open = append(e.open, s)
	offsets := alternatives(s, func(v *ir.Value) []layout.Offset { return e.integer(fn, v) })
	e.open = e.open[:len(e.open)-1]
	if e.cyclic[s] {
		return e.index(fn, v)
	}
	return offsets
}

// alternatives gathers the results for each value that a phi or select can give.
func alternatives[T any](s *ir.Stmt, evaluate func(*ir.Value) []T) (all []T) {
	first, step := 0, 2
	if s.Op == ir.Select {
		first, step = 1, 1
	}
	for i := first; i < len(s.Args); i += step {
		if s.Args[i].Kind == ir.Undef {
			continue
		}
		results := evaluate(&s.Args[i])
		all = append(all, results...)
		if len(results) == 0 || len(all) > maxAlternatives {
			return nil
		}
	}
	return all
}

func constants(values ...int64) (offsets []layout.Offset) {
	for _, n := range values {
		offsets = append(offsets, layout.Offset{Constant: n})
	}
	return offsets
}

func sum(lefts, rights []layout.Offset) (sums []layout.Offset) {
	if len(lefts)*len(rights) > maxAlternatives {
		return nil
	}
	for _, left := range lefts {
		for _, right := range rights {
			strides := slices.Concat(left.Strides, right.Strides)
			slices.Sort(strides)
			strides = slices.Compact(strides)
			sums = append(sums, layout.Offset{Constant: left.Constant + right.Constant, Strides: strides})
		}
	}
	return sums
}

func scaled(offsets []layout.Offset, factor int64) (products []layout.Offset) {
	isHuge := func(n int64) bool { return n > maxFactor || n < -maxFactor }
	for _, offset := range offsets {
		if isHuge(factor) || isHuge(offset.Constant) || slices.ContainsFunc(offset.Strides, isHuge) {
			return nil
		}
		product := layout.Offset{Constant: offset.Constant * factor}
		for i := 0; factor != 0 && i < len(offset.Strides); i++ {
			product.Strides = append(product.Strides, offset.Strides[i]*factor)
		}
		products = append(products, product)
	}
	return products
}

func moved(addresses []address, offsets []layout.Offset) (all []address) {
	if len(addresses)*len(offsets) > maxAlternatives {
		return nil
	}
	for _, a := range addresses {
		for _, offset := range sum([]layout.Offset{a.offset}, offsets) {
			all = append(all, address{a.buffer, a.field, offset})
		}
	}
	return all
}
