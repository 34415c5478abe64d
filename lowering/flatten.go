package lowering

import (
	"cmp"
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// An object is a variable in memory: an alloca, a global, or what a parameter points to.
//
// DXIL wants flat arrays of scalars behind typed pointers, so an object becomes one array for each size of
// scalar in it. One that other modules can see must keep its type, and is indexed member by member.
type object struct {
	base     *ssa.Value
	keepType bool
	accessed []*ir.Type // by loads and stores, those of atomics first
	arrays   map[int64]*ssa.Value
}

type flattener struct {
	*lowerer
	objects map[*ssa.Value]*object
	allocas []*ssa.Value // made for the function at hand
}

func (l *lowerer) flattenMemory() {
	fl := flattener{lowerer: l, objects: map[*ssa.Value]*object{}}
	for _, f := range l.functions {
		f.MergeOffsetsOfPointers()
		for v := range f.Instructions {
			fl.noteUses(v)
		}
	}
	for _, f := range l.functions {
		fl.allocas = nil
		f.Rewrite(fl.visit)
		f.Prepend(fl.allocas...)
		f.RemoveDeadCode()
	}
}

// isLowered reports whether a pointer is typed already, as those to a library's resources are.
func isLowered(pointer *ssa.Value) bool { return pointer.Type.Elem != nil }

func (fl *flattener) noteUses(v *ssa.Value) {
	for i, arg := range v.Args {
		if arg.Type.Kind != ir.KindPointer || isLowered(arg) || v.DerivesPointer() {
			continue
		}
		base := fl.module.AddressOf(arg).Base
		if fl.objects[base] == nil {
			fl.objects[base] = &object{base: base, arrays: map[int64]*ssa.Value{}, keepType: base.Kind == ssa.Param}
		}
		switch o := fl.objects[base]; {
		case i != v.PointerOperand():
			o.keepType = true
		case v.Op > ir.Store:
			o.accessed = slices.Insert(o.accessed, 0, v.AccessedType())
		case !slices.Contains(o.accessed, v.AccessedType()):
			o.accessed = append(o.accessed, v.AccessedType())
		}
	}
}

func (fl *flattener) visit(b *ssa.Builder, v *ssa.Value) *ssa.Value {
	position := v.PointerOperand()
	if position < 0 && (v.Op == ir.Call || v.Op == ir.Ret) {
		for i, arg := range v.Args {
			if arg.Type.Kind == ir.KindPointer && !isLowered(arg) && arg.Kind < ssa.Int {
				v.Args[i] = fl.memberPointer(b, fl.module.AddressOf(arg), nil)
			}
		}
	}
	if position < 0 || isLowered(v.Args[position]) {
		return v
	}
	address, t := fl.module.AddressOf(v.Args[position]), v.AccessedType()
	pointers := fl.pointersTo(b, address, t)
	element := pointers[0].Type.Elem
	if v.Op > ir.Store {
		if len(pointers) > 1 || element != t || address.Base.Type.AddrSpace != dxil.GroupShared {
			ssa.Fail("DXIL has atomics only on whole integers in resources and groupshared memory")
		}
		v.Args[0] = pointers[0]
		return v
	}
	piece := t
	if len(pointers) > 1 {
		piece = ir.IntType(t.Bits / len(pointers))
	}
	if v.Op == ir.Store {
		for i, x := range fl.splitBits(b, v.Args[0], piece, len(pointers)) {
			b.Store(convertBits(b, x, element), pointers[i]).Align = uint32(fl.layout.Align(element))
		}
		return nil
	}
	var pieces []*ssa.Value
	for _, pointer := range pointers {
		load := b.Load(element, pointer)
		load.Align, pieces = uint32(fl.layout.Align(element)), append(pieces, convertBits(b, load, piece))
	}
	if len(pieces) == 1 {
		return pieces[0]
	}
	return b.RegroupBits(ssa.Compose(ir.VectorOf(int64(len(pieces)), piece), pieces...), t)
}

func (fl *flattener) splitBits(b *ssa.Builder, x *ssa.Value, piece *ir.Type, count int) []*ssa.Value {
	if count == 1 {
		return []*ssa.Value{x}
	}
	return b.Members(b.RegroupBits(x, ir.VectorOf(int64(count), piece)))
}

// convertBits moves a scalar between its own type and that of the array element that holds it.
func convertBits(b *ssa.Builder, x *ssa.Value, to *ir.Type) *ssa.Value {
	if x.Type == to {
		return x
	} else if x.Type.Bits == 0 || to.Bits == 0 {
		ssa.Fail("DXIL cannot keep a handle or pointer in this memory")
	}
	return b.Cast(ir.BitCast, b.Resize(ir.ZExt, b.Cast(ir.BitCast, x, ir.IntType(x.Type.Bits)), ir.IntType(to.Bits)), to)
}

// pointersTo returns typed pointers to the scalars that an access covers.
func (fl *flattener) pointersTo(b *ssa.Builder, address ssa.Address, t *ir.Type) (pointers []*ssa.Value) {
	o := fl.objects[address.Base]
	if base := o.base; !base.Is(ir.Alloca) && base.Kind != ssa.Param &&
		(base.Kind != ssa.Global || len(base.Args) == 0 && base.Type.AddrSpace != dxil.GroupShared) {
		ssa.Fail("the pointer does not lead to one variable of this module")
	}
	if o.keepType {
		return []*ssa.Value{fl.memberPointer(b, address, t)}
	}
	size, unit := fl.layout.StoreSize(t), fl.unitAt(o, address.Constant)
	if t == ir.I1 {
		size = unit
	}
	if size%unit != 0 || address.Constant%unit != 0 || t.Bits == 0 {
		ssa.Fail("a %s is accessed in memory that holds scalars of %d bytes", t, unit)
	}
	array := fl.arrayOf(o, unit)
	for offset := int64(0); offset < size; offset += unit {
		pointers = append(pointers, elementPointer(b, array, array.Elem.Elem, ssa.I32(0), b.Quotient(address.Moved(offset), unit)))
	}
	return pointers
}

func elementPointer(b *ssa.Builder, base *ssa.Value, member *ir.Type, indices ...*ssa.Value) *ssa.Value {
	return b.Add(&ssa.Value{
		Op: ir.GetElementPtr, Flags: ir.InBounds, Type: ir.PointerTo(member, base.Type.AddrSpace),
		Elem: base.Type.Elem, Args: append([]*ssa.Value{base}, indices...),
	})
}

// unitAt returns the size of the scalar that an object has at an offset.
func (fl *flattener) unitAt(o *object, offset int64) int64 {
	if scalar, ok := fl.module.ScalarAt(o.base.Elem, offset); ok && fl.layout.StoreSize(scalar) > 1 {
		return fl.layout.StoreSize(scalar)
	}
	// An array of bytes has lost its type, and only the accesses tell.
	return max(fl.layout.StoreSize(slices.MinFunc(o.accessed, func(a, b *ir.Type) int { return cmp.Compare(a.Bits, b.Bits) })), 1)
}

// maxElements bounds a flattened array.
const maxElements = 1 << 20

func (fl *flattener) arrayOf(o *object, unit int64) *ssa.Value {
	if o.arrays[unit] != nil {
		return o.arrays[unit]
	}
	element, count := ir.IntType(int(unit)*8), (fl.layout.Size(o.base.Elem)+unit-1)/unit
	if i := slices.IndexFunc(o.accessed, func(t *ir.Type) bool { return t.Bits == element.Bits }); i >= 0 {
		element = o.accessed[i]
	}
	if count > maxElements {
		ssa.Fail("the variable has more than %d elements", maxElements)
	}
	array := new(*o.base)
	array.Elem, array.Align = ir.ArrayOf(count, fl.legalInteger(element)), uint32(max(unit, 4))
	if array.Type = ir.PointerTo(array.Elem, o.base.Type.AddrSpace); len(o.arrays) > 0 {
		array.Name = fmt.Sprintf("%s.%d", array.Name, unit*8)
	}
	if array.Kind == ssa.Global {
		array.Args = []*ssa.Value{fl.flatInitializer(o.base, array.Elem, unit)}
	} else {
		fl.allocas = append(fl.allocas, array)
	}
	o.arrays[unit] = array
	return array
}

func (fl *flattener) flatInitializer(global *ssa.Value, t *ir.Type, unit int64) *ssa.Value {
	if global.Type.AddrSpace == dxil.GroupShared || global.Args[0].Kind == ssa.Undef {
		return ssa.UndefOf(t)
	} else if global.Args[0].Kind == ssa.Zero {
		return ssa.ZeroOf(t)
	}
	words := make([]uint64, t.Len)
	fl.module.EachScalar(global.Args[0], func(x *ssa.Value, offset int64) {
		bits := ir.ZeroExtend(x.Int, x.Type.Bits)
		if x.Kind == ssa.Float {
			bits = ssa.FloatBits(x.Float, x.Type.Bits)
		}
		if fl.layout.StoreSize(x.Type) <= unit {
			words[offset/unit] |= bits << (offset % unit * 8)
		}
	})
	elements := make([]*ssa.Value, len(words))
	for i, word := range words {
		if elements[i] = ssa.IntOf(t.Elem, int64(word)); t.Elem.Kind == ir.KindFloat {
			elements[i] = ssa.FloatOf(t.Elem, ir.FloatFromBits(word, t.Elem.Bits))
		}
	}
	return &ssa.Value{Kind: ssa.Composite, Type: t, Args: elements}
}

// memberPointer indexes down to the scalar at an address or, if scalar is nil, to the outermost member there.
func (fl *flattener) memberPointer(b *ssa.Builder, address ssa.Address, scalar *ir.Type) *ssa.Value {
	base, rest := address.Base, address.Linear
	t := cmp.Or(base.Elem, scalar, ir.I8)
	if !isLowered(base) {
		base.Elem, base.Type = t, ir.PointerTo(t, base.Type.AddrSpace)
	}
	indices := []*ssa.Value{takeIndex(b, &rest, max(fl.layout.Size(t), 1))}
	for fl.module.IsCompound(t) && (scalar != nil || rest.Constant != 0 || !rest.IsConstant()) && len(indices) < ir.MaxNesting {
		if body := fl.source.Underlying(t); body.Elem != nil {
			t, indices = body.Elem, append(indices, takeIndex(b, &rest, max(fl.layout.Size(body.Elem), 1)))
			continue
		}
		field, _ := fl.module.MemberAt(t, rest.Constant)
		t, rest, indices = fl.source.Member(t, field), rest.Moved(-fl.layout.Offset(t, field)), append(indices, ssa.I32(field))
	}
	if rest.Constant != 0 || !rest.IsConstant() || t == ir.Unknown || scalar != nil && fl.layout.Size(t) != fl.layout.Size(scalar) {
		ssa.Fail("the address is not that of a member of %s", base.Elem)
	}
	if len(indices) == 1 && indices[0].IsInt(0) {
		return base
	}
	return elementPointer(b, base, t, indices...)
}

// takeIndex removes from an offset all that is a multiple of stride, and returns how many strides that is.
func takeIndex(b *ssa.Builder, rest *ssa.Linear, stride int64) *ssa.Value {
	whole, left := rest.Split(stride, func(term ssa.Term) bool { return term.Stride%stride == 0 })
	*rest = left
	return b.Quotient(whole, stride)
}

// inferPointees gives each pointer parameter the type that its uses suggest, before splitting hides that.
func (l *lowerer) inferPointees(f *ssa.Func) {
	for v := range f.Instructions {
		pointer, t := v.PointerOperand(), v.Elem
		if pointer >= 0 {
			t = v.AccessedType()
		} else if pointer = 0; !v.Is(ir.GetElementPtr) || t == ir.I8 {
			continue
		}
		if param := v.Args[pointer]; param.Kind == ssa.Param && param.Elem == nil {
			param.Elem = t
		}
	}
}
