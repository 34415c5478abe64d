package legalize

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A flattener rewrites the accesses of one function.
type flattener struct {
	module.Builder
	objects map[*ssa.Value]*object
	allocas []*ssa.Value
}

// Flatten rewrites a function whose accesses are all of scalars.
func (mem *Memory) Flatten(f *module.Function) {
	f.MergeOffsetsOfPointers()
	for _, param := range f.Params {
		if o := mem.objects[param]; o != nil {
			param.Elem = o.pointee()
			param.Type = ir.PointerTo(param.Elem, param.Type.AddrSpace)
			o.typed = param
		}
	}
	fl := &flattener{objects: mem.objects}
	if !f.Has(fl.needsRewriting) {
		return
	}
	f.Rewrite(func(b module.Builder, v *ssa.Value) *ssa.Value {
		fl.Builder = b
		switch {
		case !fl.needsRewriting(v):
			return v
		case v.Pointer() != nil:
			return fl.access(v)
		}
		return fl.passPointers(v)
	})
	f.Prepend(fl.allocas...)
	f.RemoveDeadCode()
}

func (fl *flattener) needsRewriting(v *ssa.Value) bool {
	if v.Pointer() != nil {
		return fl.isUnflattened(v.Pointer())
	}
	return (v.Op == ir.Call || v.Op == ir.Ret) && slices.ContainsFunc(v.Args, fl.isUnflattened)
}

// isUnflattened leaves out the pointers to a library's resources, which are typed from the start.
func (fl *flattener) isUnflattened(v *ssa.Value) bool {
	return v.Type.Kind == ir.KindPointer && (v.Type.Elem == nil || fl.objects[v] != nil)
}

func (fl *flattener) passPointers(v *ssa.Value) *ssa.Value {
	for i, arg := range v.Args {
		if fl.isUnflattened(arg) && !arg.IsUndefined() && arg.Kind != ssa.Zero {
			address := fl.Module.AddressOf(arg)
			v.Args[i] = fl.memberPointer(fl.objectAt(address.Base), address.Linear, nil)
		}
	}
	return v
}

// objectAt fails the instruction, with the true cause, if a base pointer is not a variable of this module.
func (fl *flattener) objectAt(base *ssa.Value) *object {
	m := fl.Module
	isExternal := base.Kind == ssa.Global && len(base.Args) == 0 && base.Type.AddrSpace != dxil.GroupShared
	switch {
	case isExternal && base.Type.AddrSpace == dxil.ConstantMemory:
		ssa.Fail("@%s belongs to no cbuffer whose handle is created, so it has no register", base.Name)
	case isExternal:
		ssa.Fail("@%s is not defined in this module, and DXIL cannot link variables", base.Name)
	case base.IsVariable():
		module.Require(dxil.CheckAddressSpace("the variable", base.Type.AddrSpace))
	}
	switch {
	case fl.objects[base] != nil:
		return fl.objects[base]
	case base.DerivesPointer():
		ssa.Fail("the address is computed in more than %d steps, which is the limit", ssa.MaxChain)
	case base.IsPointerMerge() && len(m.InputsOf(base)) == 0:
		ssa.Fail("the pointer passes through more than %d phis and selects, which is the limit", ssa.MaxChain)
	case len(m.VariablesBehind(base)) > ssa.MaxCases:
		const format = "the pointer may lead to %d variables, and the limit for one access is %d"
		ssa.Fail(format, len(m.VariablesBehind(base)), ssa.MaxCases)
	}
	ssa.Fail("the pointer does not lead to one variable of this module")
	return nil
}

func (fl *flattener) access(v *ssa.Value) *ssa.Value {
	address, t := fl.Module.AddressOf(v.Pointer()), v.AccessedType()
	o := fl.objectAt(address.Base)
	if t.Bits == 0 && !o.keepsType {
		ssa.Fail("DXIL cannot keep a handle or pointer in memory")
	}
	elements := fl.elementsOf(o, address.Linear, t)
	switch v.Op {
	case ir.Load:
		return fl.load(t, elements)
	case ir.Store:
		fl.store(v.Written(), elements)
		return nil
	}
	module.Require(dxil.CheckAtomic(t, false, fl.Module.Model))
	if v.Op == ir.AtomicRMW {
		_, violation := dxil.AtomicCode(v.Text)
		module.Require(violation)
	}
	module.Require(dxil.CheckAtomicPlace("the variable", o.base.Type.AddrSpace))
	if len(elements) > 1 || elements[0].pointer.Type.Elem != t {
		ssa.Fail("DXIL has atomics only on whole elements, and @%s is also accessed in smaller parts", o.base.Name)
	}
	v.Args[v.PointerPosition()] = elements[0].pointer
	return v
}

// An element is a part of an access.
type element struct {
	pointer *ssa.Value
	bits    int // that it has in the object; the array's type may be wider
}

// wholeOf returns the integer that some elements make together, the first one lowest.
func wholeOf(elements []element) *ir.Type {
	bits := 0
	for _, e := range elements {
		bits += e.bits
	}
	return ir.IntType(bits)
}

func (fl *flattener) load(t *ir.Type, elements []element) *ssa.Value {
	read := func(e element, as *ir.Type) *ssa.Value {
		held := e.pointer.Type.Elem
		return fl.convertBits(fl.Load(held, e.pointer, uint32(fl.Module.Layout.Align(held))), as)
	}
	if len(elements) == 1 {
		return read(elements[0], t)
	}
	whole, shift := ssa.ZeroOf(wholeOf(elements)), int64(0)
	for _, e := range elements {
		piece := fl.Cast(ir.ZExt, read(e, ir.IntType(e.bits)), whole.Type)
		whole = fl.Binary(ir.Or, whole, fl.With(piece, ir.Shl, shift))
		shift += int64(e.bits)
	}
	return fl.convertBits(whole, t)
}

func (fl *flattener) store(x *ssa.Value, elements []element) {
	write := func(x *ssa.Value, e element) {
		held := e.pointer.Type.Elem
		fl.Store(fl.convertBits(x, held), e.pointer, uint32(fl.Module.Layout.Align(held)))
	}
	switch {
	case x.Kind == ssa.Undef:
	case len(elements) == 1:
		write(x, elements[0])
	default:
		whole, shift := fl.convertBits(x, wholeOf(elements)), int64(0)
		for _, e := range elements {
			write(fl.Cast(ir.Trunc, fl.With(whole, ir.LShr, shift), ir.IntType(e.bits)), e)
			shift += int64(e.bits)
		}
	}
}

// convertBits moves a scalar between its own type and that of the array element that holds it.
func (fl *flattener) convertBits(x *ssa.Value, to *ir.Type) *ssa.Value {
	switch {
	case x.Type == to:
		return x
	case x.Type.Bits == 0 || to.Bits == 0:
		ssa.Fail("DXIL cannot keep a handle or pointer in this memory")
	}
	return fl.Cast(ir.BitCast, fl.Resize(ir.ZExt, fl.AsInteger(x), ir.IntType(to.Bits)), to)
}

// elementsOf returns the elements that an access covers.
func (fl *flattener) elementsOf(o *object, address ssa.Linear, t *ir.Type) (elements []element) {
	if o.keepsType {
		return []element{{fl.memberPointer(o, address, t), t.Bits}}
	}
	if o.shape == nil {
		o.shape = o.findShape(fl.Module)
	}
	for offset := int64(0); offset < fl.Module.Layout.StoreSize(t); {
		at := address.Moved(offset)
		c, _, ok := o.shape.cellAt(at.Constant)
		if !ok {
			ssa.Fail("the %s is accessed in the padding of its variable", t)
		}
		array := fl.arrayOf(o, c.array)
		pointer := fl.elementPointer(array, array.Elem.Elem, ssa.I32(0), o.shape.indexOf(fl.Builder, c, at))
		elements = append(elements, element{pointer, int(8 * c.array.unit)})
		offset += c.array.unit
	}
	return elements
}

func (fl *flattener) elementPointer(base *ssa.Value, member *ir.Type, indices ...*ssa.Value) *ssa.Value {
	return fl.Add(&ssa.Value{
		Op: ir.GetElementPtr, Flags: ir.InBounds, Type: ir.PointerTo(member, base.Type.AddrSpace),
		Elem: base.Type.Elem, Args: append([]*ssa.Value{base}, indices...),
	})
}

// maxElements bounds a flattened array.
const maxElements = 1 << 20

func (fl *flattener) arrayOf(o *object, a *array) *ssa.Value {
	if a.value != nil {
		return a.value
	}
	count := o.shape.count * a.perPeriod
	if count > maxElements {
		ssa.Fail("the variable has more than %d elements, which is the limit", maxElements)
	}
	t := ir.ArrayOf(count, fl.Module.LegalInteger(o.elementType(a.unit)))
	var initializer []*ssa.Value
	if o.base.Kind == ssa.Global {
		initializer = []*ssa.Value{fl.initializer(o, a, t)}
	}
	isFirst := !slices.ContainsFunc(o.shape.cells, func(c cell) bool { return c.array.value != nil })
	a.value = fl.retyped(o.base, t)
	a.value.Args = initializer
	a.value.Align = uint32(max(a.unit, 4))
	if !isFirst && a.value.Name != "" {
		a.value.Name = fmt.Sprintf("%s.%d", a.value.Name, 8*a.unit)
	}
	return a.value
}

// retyped returns a new variable that stands for an old one, behind a typed pointer.
func (fl *flattener) retyped(variable *ssa.Value, t *ir.Type) *ssa.Value {
	v := new(*variable)
	v.Elem = t
	v.Type = ir.PointerTo(t, variable.Type.AddrSpace)
	if v.Is(ir.Alloca) {
		fl.allocas = append(fl.allocas, v)
	}
	isVisible := v.Kind == ssa.Global && v.Flags&(ir.Internal|ir.Hidden|ir.Constant) == 0 && v.Type.AddrSpace == 0
	if isVisible && fl.Module.IsLibrary() {
		fl.Module.Note("@%s is internal here, since DXIL cannot link variables.", v.Name)
	}
	return v
}

func (fl *flattener) initializer(o *object, a *array, t *ir.Type) *ssa.Value {
	global := o.base
	switch {
	case len(global.Args) == 0 || global.Args[0].Kind == ssa.Undef:
		return ssa.UndefOf(t)
	case global.Type.AddrSpace == dxil.GroupShared && fl.isAllZero(global.Args[0]):
		fl.Module.Note("Left out: the zero initializer of @%s. Groupshared memory starts undefined.", global.Name)
		return ssa.UndefOf(t)
	case global.Type.AddrSpace == dxil.GroupShared:
		module.Require(dxil.CheckGroupSharedInitializer("@" + global.Name))
	case global.Args[0].Kind == ssa.Zero:
		return ssa.ZeroOf(t)
	}
	return &ssa.Value{Kind: ssa.Composite, Type: t, Args: o.shape.contents(fl.Module, global.Args[0], a, t.Elem)}
}

func (fl *flattener) isAllZero(constant *ssa.Value) bool {
	isZero := true
	fl.Module.EachScalar(constant, 0, func(x *ssa.Value, _ int64) {
		isZero = isZero && x.Kind != ssa.Global && x.Int == 0
	})
	return isZero
}
