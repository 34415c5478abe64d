package legalize

import (
	"slices"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// Memory turns variables into flat arrays of scalars behind typed pointers. Its zero value is ready for Plan.
type Memory struct {
	objects map[*ssa.Value]*object
}

// An object is a variable in memory: an alloca, a global, or what a parameter points to.
type object struct {
	base *ssa.Value
	// keepsType is set if another module can see it. It is then indexed member by member.
	keepsType bool
	typed     *ssa.Value // base with a typed pointer, if it keeps its type

	pieces   []piece
	hasPiece map[piece]bool
	accessed []*ir.Type // the scalars of its accesses, those of atomics first
	shape    *shape     // nil until the first access is rewritten
}

// A piece is a run of bytes that some access needs to be one element, or several.
type piece struct {
	offset, size int64
	step         int64 // divides the run-time part of the address; 0 if there is none
	// isLoose is set if nothing is known of the address but that size divides it.
	isLoose bool
}

// Plan surveys the accesses of all functions, which must agree on the shape of each global.
func (mem *Memory) Plan(m *module.Module) {
	mem.objects = map[*ssa.Value]*object{}
	for _, f := range m.Functions {
		inferPointees(f)
		for v := range f.Instructions {
			if !v.DerivesPointer() && !v.IsPointerMerge() {
				mem.noteOperands(m, v)
			}
		}
		for _, param := range f.Params {
			if o := mem.objects[param]; o != nil {
				o.fitPointee(m)
			}
		}
	}
}

func (mem *Memory) noteOperands(m *module.Module, user *ssa.Value) {
	for position, operand := range user.Args {
		if operand.Type.Kind != ir.KindPointer {
			continue
		}
		address := m.AddressOf(operand)
		for _, variable := range m.VariablesBehind(address.Base) {
			switch {
			case variable == nil:
			case position == user.PointerPosition():
				m.Try(func() { mem.objectOf(variable).noteAccess(m, user, address) }) // else splitting it fails too
			default:
				mem.objectOf(variable).keepsType = true
			}
		}
	}
}

func (mem *Memory) objectOf(variable *ssa.Value) *object {
	if mem.objects[variable] == nil {
		isParam := variable.Kind == ssa.Param
		mem.objects[variable] = &object{base: variable, keepsType: isParam, hasPiece: map[piece]bool{}}
	}
	return mem.objects[variable]
}

func (o *object) noteAccess(m *module.Module, access *ssa.Value, address ssa.Address) {
	step, isMerged := address.Step(), address.Base != o.base
	if isMerged { // the merge will become a run-time offset
		for _, input := range m.InputsOf(address.Base) {
			step = ir.GCD(step, ir.GCD(input.Constant, input.Step()))
		}
	}
	align := int64(access.Align)
	if align == 0 {
		align = m.Layout.Align(access.AccessedType())
	}
	for _, leaf := range m.LeavesOf(access.AccessedType()) {
		o.noteType(leaf.Type, access.Op.IsAtomic())
		offset := address.Constant + leaf.Offset
		size := max(m.Layout.StoreSize(leaf.Type), 1)
		unit := ir.GCD(size, o.declaredSize(m, offset))
		if isMerged || step%unit != 0 {
			byAddress := ir.GCD(unit, ir.GCD(step, offset))
			byPromise := ir.GCD(unit, ir.GCD(align, leaf.Offset))
			o.add(piece{size: max(byAddress, byPromise), isLoose: true})
			continue
		}
		for part := int64(0); part < size; part += unit {
			o.add(piece{offset: offset + part, size: unit, step: step})
		}
	}
}

// declaredSize returns the size of the scalar that the object's type has at an offset, or 0. An array of bytes has
// lost its type, and only the accesses tell.
func (o *object) declaredSize(m *module.Module, offset int64) int64 {
	if o.base.Elem == nil || o.keepsType {
		return 0
	}
	scalar, ok := m.ScalarAt(o.base.Elem, offset)
	if !ok || m.Layout.StoreSize(scalar) == 1 {
		return 0
	}
	return m.Layout.StoreSize(scalar)
}

func (o *object) add(p piece) {
	if !o.hasPiece[p] {
		o.hasPiece[p] = true
		o.pieces = append(o.pieces, p)
	}
}

func (o *object) noteType(t *ir.Type, isAtomic bool) {
	switch {
	case isAtomic && (len(o.accessed) == 0 || o.accessed[0] != t):
		o.accessed = slices.Insert(o.accessed, 0, t)
	case !slices.Contains(o.accessed, t):
		o.accessed = append(o.accessed, t)
	}
}

// elementType returns the type in which to keep units of a size: one that the accesses use, if there is one.
func (o *object) elementType(size int64) *ir.Type {
	for _, t := range o.accessed {
		if int64(t.Bits) == 8*size {
			return t
		}
	}
	return ir.IntType(int(8 * size))
}

// inferPointees gives each pointer parameter the type that its first use suggests.
func inferPointees(f *module.Function) {
	lacksType := func(v *ssa.Value) bool {
		return v.Kind == ssa.Param && v.Type.Kind == ir.KindPointer && v.Elem == nil
	}
	if !slices.ContainsFunc(f.Params, lacksType) {
		return
	}
	for v := range f.Instructions {
		switch {
		case v.Pointer() != nil && lacksType(v.Pointer()):
			v.Pointer().Elem = v.AccessedType()
		case v.Op == ir.GetElementPtr && v.Elem != ir.I8 && lacksType(v.Args[0]):
			v.Args[0].Elem = v.Elem
		}
	}
}

// fitPointee gives a parameter a struct with one field for each piece, if its pointee does not have them all:
//
//	store float at 0, store double at 8: <{ float, [1 x i32], double }>
func (o *object) fitPointee(m *module.Module) {
	isMissing := func(p piece) bool { return o.base.Elem == nil || !hasScalarAt(m, o.base.Elem, p) }
	isIndexed := func(p piece) bool { return p.step != 0 || p.isLoose || p.offset < 0 }
	if !slices.ContainsFunc(o.pieces, isMissing) || slices.ContainsFunc(o.pieces, isIndexed) {
		return
	}
	var fields []*ir.Type
	end := int64(0)
	for _, c := range m.Clusters(o.leaves(0)) {
		if c.Unit != c.End-c.Start {
			return
		}
		if gap := c.Start - end; gap > 0 {
			filler := ir.GCD(gap, 4)
			fields = append(fields, ir.ArrayOf(gap/filler, ir.IntType(int(8*filler))))
		}
		fields = append(fields, o.elementType(c.Unit))
		end = c.End
	}
	o.base.Elem = ir.StructOf(true, fields...)
}

func hasScalarAt(m *module.Module, t *ir.Type, p piece) bool {
	isThere := func(offset int64) bool {
		scalar, ok := m.ScalarAt(t, offset)
		return ok && m.Layout.StoreSize(scalar) == p.size
	}
	return isThere(p.offset) && isThere(p.offset+p.size-1)
}

// leaves returns the pieces as integers, at their offsets within a period if that is not 0.
func (o *object) leaves(period int64) []ssa.Leaf {
	leaves := make([]ssa.Leaf, len(o.pieces))
	for i, p := range o.pieces {
		leaves[i] = ssa.Leaf{Type: ir.IntType(int(8 * p.size)), Offset: p.offset}
		if period != 0 {
			leaves[i].Offset = ssa.Modulo(p.offset, period)
		}
	}
	return leaves
}
