package lowering

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// accessByPointer lowers a load, store or atomic instruction on a pointer from getpointer.
func (p *resourcePass) accessByPointer(v *ssa.Value, r *reference) *ssa.Value {
	if v.Op != ir.Load && r.shape.Class != dxil.UAV {
		ssa.Fail("a %s cannot be written", r.shape.TypeName())
	}
	switch v.Op {
	case ir.AtomicRMW:
		return p.atomicUpdate(r, v.Text, v.Args[1])
	case ir.CmpXchg:
		old := p.atomic(dxil.OpAtomicCompareExchange, r, slices.Concat(p.atomicAddress(r), v.Args[1:]))
		return p.compose(v.Type, old, p.Compare("eq", old, v.Args[1]))
	case ir.Store:
		p.Scatter(v.Args[0], 0, true, func(x *ssa.Value, offset int64) { p.write(r, r.offset.Moved(offset), x) })
		return nil
	}
	return p.Gather(v.Type, 0, true, func(t *ir.Type, offset int64) *ssa.Value {
		if dxil.IsPadding(t) {
			return ssa.UndefOf(t)
		}
		return p.read(r, r.offset.Moved(offset), t)
	})
}

// inMemory returns the type as which a resource holds t: a bool takes a word, and a wide integer is several.
func inMemory(t *ir.Type) *ir.Type {
	switch bits := t.Scalar().Bits; {
	case bits == 1:
		return t.WithScalar(ir.I32)
	case bits > 64 && bits%32 == 0 && t.Kind == ir.KindInt:
		return ir.VectorOf(int64(bits/32), ir.I32)
	case bits != 16 && bits != 32 && bits != 64:
		ssa.Fail("DXIL cannot read or write a %s in a resource", t)
	}
	return t
}

func (p *resourcePass) read(r *reference, offset ssa.Linear, t *ir.Type) *ssa.Value {
	stored := inMemory(t)
	var x *ssa.Value
	switch kind := r.shape.Kind; {
	case kind == dxil.CBuffer:
		x = p.Gather(stored, 0, false, func(scalar *ir.Type, at int64) *ssa.Value {
			return p.readConstant(r, offset.Moved(at), scalar)
		})
	case kind.IsTyped():
		x = p.partOfElement(p.readElement(r), offset, stored)
	default:
		x, _ = p.readRaw(r, r.coordinates[0], offset, stored)
	}
	return p.fromMemory(x, t)
}

func (p *resourcePass) fromMemory(x *ssa.Value, t *ir.Type) *ssa.Value {
	if t.Scalar() != ir.I1 {
		return p.Cast(ir.BitCast, x, t)
	}
	return p.Lanewise(t, []*ssa.Value{x}, func(_ *ir.Type, lane []*ssa.Value) *ssa.Value { return p.Compare("ne", lane[0], ssa.I32(0)) })
}

func (p *resourcePass) toMemory(x *ssa.Value) *ssa.Value {
	if x.Type.Scalar() == ir.I1 {
		return p.Cast(ir.ZExt, x, inMemory(x.Type))
	}
	return p.Cast(ir.BitCast, x, inMemory(x.Type))
}

func (p *resourcePass) write(r *reference, offset ssa.Linear, x *ssa.Value) {
	if dxil.IsPadding(x.Type) {
		return
	}
	if x = p.toMemory(x); !r.shape.Kind.IsTyped() {
		p.writeRaw(r, r.coordinates[0], offset, x)
		return
	}
	// A typed element is written whole, so a part of it takes a read first.
	element := inMemory(r.shape.ElementType())
	if p.layout.StoreSize(x.Type) != p.layout.StoreSize(element) {
		lanes, first := p.Members(p.readElement(r)), p.Quotient(offset, p.layout.StoreSize(element.Scalar()))
		for i, lane := range p.Members(p.Cast(ir.BitCast, x, p.asLanesOf(element, x.Type))) {
			lanes = p.Put(lanes, p.With(first, ir.Add, int64(i)), lane)
		}
		x = ssa.Compose(element, lanes...)
	}
	p.writeElement(r, r.coordinates, p.Cast(ir.BitCast, x, element))
}

// asLanesOf returns the type that is as large as t and made of an element's scalars.
func (p *resourcePass) asLanesOf(element, t *ir.Type) *ir.Type {
	size, lane := p.layout.StoreSize(t), p.layout.StoreSize(element.Scalar())
	if size%lane != 0 || size > p.layout.StoreSize(element) {
		ssa.Fail("a %s is not a whole number of the lanes of a %s element", t, element)
	} else if size == lane {
		return element.Scalar()
	}
	return ir.VectorOf(size/lane, element.Scalar())
}

func (p *resourcePass) partOfElement(element *ssa.Value, offset ssa.Linear, t *ir.Type) *ssa.Value {
	part := p.asLanesOf(element.Type, t)
	first, lanes := p.Quotient(offset, p.layout.StoreSize(part.Scalar())), make([]*ssa.Value, part.Lanes())
	for i := range lanes {
		lanes[i] = p.Pick(p.Members(element), p.With(first, ir.Add, int64(i)))
	}
	return p.Cast(ir.BitCast, ssa.Compose(part, lanes...), t)
}

// accessByIntrinsic lowers a call of llvm.dx.resource.* whose first operand is a handle.
func (p *resourcePass) accessByIntrinsic(v *ssa.Value, name string, r *reference) *ssa.Value {
	in := dxil.IntrinsicOf(v.Text)
	if in == nil || in.Op == nil {
		ssa.Fail("llvm.%s is not known to this version", name)
	}
	needOperands(v, len(in.Params))
	if wanted, ok := in.Op.Accepts(0, r.shape.Properties); !ok || in.Op.Access.Modifies() && r.shape.Class != dxil.UAV {
		ssa.Fail("%s cannot take a %s; it needs %s", in.Op.Name, r.shape.TypeName(), map[bool]string{true: "a UAV", false: wanted}[ok])
	}
	args := operands{in, v}
	switch code := in.Op.Code; code {
	case dxil.OpBufferLoad:
		return p.withStatus(v.Type, func(t *ir.Type) (*ssa.Value, *ssa.Value) { return p.readTyped(t, code, r.handle, args.named("index")) })
	case dxil.OpRawBufferLoad:
		return p.withStatus(v.Type, func(t *ir.Type) (*ssa.Value, *ssa.Value) {
			return p.readRaw(r, args.named("index"), args.byteOffset(), t)
		})
	case dxil.OpBufferStore, dxil.OpTextureStore:
		p.writeElement(r, p.Members(v.Args[1]), p.toMemory(args.named("value")))
	case dxil.OpRawBufferStore:
		p.Scatter(args.named("value"), 0, true, func(x *ssa.Value, at int64) {
			p.writeRaw(r, args.named("index"), args.byteOffset().Moved(at), p.toMemory(x))
		})
	case dxil.OpCBufferLoadLegacy:
		row := p.readRow(r, args.named("row"), p.source.Member(v.Type, 0))
		return p.compose(v.Type, p.fields(p.Builder, row, int(p.module.MemberCount(v.Type)))...)
	case dxil.OpBufferUpdateCounter:
		return p.compose(v.Type, p.call(p.Builder, code, nil, r.handle, args.named("step")))
	case dxil.OpGetDimensions:
		return p.dimensions(r, args)
	case dxil.OpAtomicBinOp:
		return p.compose(v.Type, p.atomic(code, r, unusedIfUndef(v.Args[1:])))
	case dxil.OpAtomicCompareExchange:
		return p.compose(v.Type, p.atomic(code, r, slices.Concat(padded(unusedIfUndef(v.Args[1:len(v.Args)-2]), 3), v.Args[len(v.Args)-2:])))
	default:
		return p.accessTexture(r, args)
	}
	return nil
}

// operands are those of a call, by the names that the table of intrinsics gives them.
type operands struct {
	in   *dxil.Intrinsic
	call *ssa.Value
}

// named returns nil if the intrinsic has no such operand.
func (o operands) named(name string) *ssa.Value {
	if i := slices.Index(o.in.Params, name); i >= 0 {
		return o.call.Args[i]
	}
	return nil
}

func (o operands) byteOffset() ssa.Linear { return ssa.Linear{}.Plus(o.named("offset"), 1) }

func unusedIfUndef(values []*ssa.Value) []*ssa.Value {
	values = slices.Clone(values)
	for i, v := range values {
		if v.Kind == ssa.Undef && i+1 < len(values) {
			values[i] = nil
		}
	}
	return values
}

// withStatus builds the result of a load intrinsic: the value and whether it was mapped, or before LLVM 20 the value alone.
func (p *resourcePass) withStatus(t *ir.Type, load func(*ir.Type) (x, status *ssa.Value)) *ssa.Value {
	valueType, hasStatus := t, t.Kind == ir.KindStruct && len(t.Fields) == 2 && t.Fields[1] == ir.I1
	if hasStatus {
		valueType = t.Fields[0]
	}
	x, status := load(inMemory(valueType))
	if x = p.fromMemory(x, valueType); !hasStatus {
		return x
	}
	return ssa.Compose(t, x, p.call(p.Builder, dxil.OpCheckAccessFullyMapped, ir.I32, status))
}

var atomicCodes = []string{"add", "and", "or", "xor", "min", "max", "umin", "umax", "xchg"}

func (p *resourcePass) atomicUpdate(r *reference, operation string, x *ssa.Value) *ssa.Value {
	t := x.Type
	if operation == "sub" {
		operation, x = "add", p.Binary(ir.Sub, ssa.ZeroOf(t), x)
	} else if operation == "xchg" && t.Kind == ir.KindFloat {
		x = p.Cast(ir.BitCast, x, ir.IntType(t.Bits))
	}
	code := slices.Index(atomicCodes, operation)
	if code < 0 {
		ssa.Fail("DXIL has no atomic %s", operation)
	}
	return p.Cast(ir.BitCast, p.atomic(dxil.OpAtomicBinOp, r, slices.Concat([]*ssa.Value{ssa.I32(code)}, p.atomicAddress(r), []*ssa.Value{x})), t)
}

func (p *resourcePass) atomicAddress(r *reference) []*ssa.Value {
	if r.shape.Kind.IsTyped() {
		return padded(r.coordinates, 3)
	}
	return padded(p.rawAddress(r, r.coordinates[0], r.offset), 3)
}

// atomic takes the operands that follow the handle.
func (p *resourcePass) atomic(code dxil.Opcode, r *reference, args []*ssa.Value) *ssa.Value {
	t := args[len(args)-1].Type
	if t == ir.I64 && p.Model < dxil.SM66 {
		ssa.Fail("64-bit atomics need shader model %s, not %s", dxil.SM66, p.Model)
	} else if r.shape.Kind.IsTyped() && (r.shape.Lanes > 1 || r.shape.Kind.IsMultisampled()) {
		ssa.Fail("a %s cannot be updated atomically", r.shape.TypeName())
	}
	if t == ir.I64 {
		p.noteAtomic64(r)
	}
	return p.call(p.Builder, code, t, append([]*ssa.Value{r.handle}, args...)...)
}
