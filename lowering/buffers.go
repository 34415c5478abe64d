package lowering

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

const (
	lanesPerOp  = 4
	statusField = 4
)

// toWords splits 64-bit lanes into pairs of words, the low one first.
func (p *resourcePass) toWords(lanes []*ssa.Value) (words []*ssa.Value) {
	for _, lane := range lanes {
		words = append(words, p.splitWide(p.Builder, lane)...)
	}
	return words
}

func (l *lowerer) splitWide(b *ssa.Builder, x *ssa.Value) []*ssa.Value {
	if x.Type == ir.Double {
		return l.fields(b, l.call(b, dxil.OpSplitDouble, ir.Double, x), 2)
	}
	return []*ssa.Value{b.Resize(ir.ZExt, x, ir.I32), b.Resize(ir.ZExt, b.With(x, ir.LShr, 32), ir.I32)}
}

func (p *resourcePass) fromWords(words []*ssa.Value, scalar *ir.Type) (lanes []*ssa.Value) {
	for pair := range slices.Chunk(words, 2) {
		lanes = append(lanes, p.joinWide(p.Builder, pair, scalar))
	}
	return lanes
}

func (l *lowerer) joinWide(b *ssa.Builder, words []*ssa.Value, t *ir.Type) *ssa.Value {
	if t == ir.Double {
		return l.call(b, dxil.OpMakeDouble, ir.Double, words...)
	}
	return b.Binary(ir.Or, b.Cast(ir.ZExt, words[0], ir.I64), b.With(b.Cast(ir.ZExt, words[1], ir.I64), ir.Shl, 32))
}

// rawAddress returns the two address operands: element and offset in a structured buffer, and bytes alone in a byte-address one.
func (p *resourcePass) rawAddress(r *reference, index *ssa.Value, offset ssa.Linear) []*ssa.Value {
	if r.shape.Kind == dxil.StructuredBuffer {
		return []*ssa.Value{index, p.Quotient(offset, 1)}
	}
	return []*ssa.Value{p.Binary(ir.Add, p.Resize(ir.ZExt, index, ir.I32), p.Quotient(offset, 1)), nil}
}

// rawScalar returns the type in which a raw access moves scalars: 64-bit overloads come with shader model 6.3.
func (p *resourcePass) rawScalar(scalar *ir.Type) *ir.Type {
	if scalar.Bits == 64 && p.Model < dxil.SM63 {
		return ir.I32
	}
	p.require16(scalar)
	return scalar
}

func (p *resourcePass) require16(scalar *ir.Type) {
	if scalar.Bits == 16 && !p.native16 {
		ssa.Fail("16-bit data in a buffer needs shader model %s, not %s", dxil.SM62, p.Model)
	}
}

func mask(lanes int) *ssa.Value { return ssa.IntOf(ir.I8, 1<<lanes-1) }

func (p *resourcePass) readRaw(r *reference, index *ssa.Value, offset ssa.Linear, t *ir.Type) (x, status *ssa.Value) {
	scalar := p.rawScalar(t.Scalar())
	size, count := int64(scalar.Bits/8), t.Lanes()*t.Scalar().Bits/scalar.Bits
	var lanes []*ssa.Value
	for len(lanes) < count {
		n, code := min(count-len(lanes), lanesPerOp), dxil.OpBufferLoad
		args := append([]*ssa.Value{r.handle}, p.rawAddress(r, index, offset.Moved(size*int64(len(lanes))))...)
		if p.Model >= dxil.SM62 {
			code, args = dxil.OpRawBufferLoad, append(args, mask(n), ssa.I32(size))
		}
		result := p.call(p.Builder, code, scalar, args...)
		lanes, status = append(lanes, p.fields(p.Builder, result, n)...), p.field(p.Builder, result, statusField)
	}
	if scalar != t.Scalar() {
		lanes = p.fromWords(lanes, t.Scalar())
	}
	return ssa.Compose(t, lanes...), status
}

func (p *resourcePass) writeRaw(r *reference, index *ssa.Value, offset ssa.Linear, x *ssa.Value) {
	lanes, scalar := p.Members(x), p.rawScalar(x.Type.Scalar())
	if scalar != x.Type.Scalar() {
		lanes = p.toWords(lanes)
	}
	size := int64(scalar.Bits / 8)
	for group := range slices.Chunk(lanes, lanesPerOp) {
		code := dxil.OpBufferStore
		args := slices.Concat([]*ssa.Value{r.handle}, p.rawAddress(r, index, offset), padded(group, lanesPerOp), []*ssa.Value{mask(len(group))})
		if p.Model >= dxil.SM62 {
			code, args = dxil.OpRawBufferStore, append(args, ssa.I32(size))
		}
		p.call(p.Builder, code, scalar, args...)
		offset = offset.Moved(size * lanesPerOp)
	}
}

// readTyped calls an operation that gives one element of a typed buffer or texture. 64-bit elements come as words.
func (p *resourcePass) readTyped(t *ir.Type, code dxil.Opcode, args ...*ssa.Value) (x, status *ssa.Value) {
	scalar, count := t.Scalar(), t.Lanes()
	if scalar.Bits == 64 {
		scalar, count = ir.I32, 2*count
	}
	if count > lanesPerOp {
		ssa.Fail("a typed element cannot be as large as a %s", t)
	}
	result := p.call(p.Builder, code, scalar, args...)
	lanes := p.fields(p.Builder, result, count)
	if scalar != t.Scalar() {
		lanes = p.fromWords(lanes, t.Scalar())
	}
	return ssa.Compose(t, lanes...), p.field(p.Builder, result, statusField)
}

func (p *resourcePass) readElement(r *reference) (x *ssa.Value) {
	element := inMemory(r.shape.ElementType())
	if r.shape.Kind == dxil.TypedBuffer {
		x, _ = p.readTyped(element, dxil.OpBufferLoad, r.handle, r.coordinates[0])
	} else {
		x, _ = p.readTexel(r, element, ssa.I32(0), r.coordinates, nil)
	}
	return x
}

// writeElement writes all four lanes, as DXIL demands, repeating the first where the element has fewer.
func (p *resourcePass) writeElement(r *reference, coordinates []*ssa.Value, x *ssa.Value) {
	lanes := p.Members(x)
	if x.Type.Scalar().Bits == 64 {
		lanes = p.toWords(lanes)
	}
	for len(lanes) < lanesPerOp {
		lanes = append(lanes, lanes[0])
	}
	code, slots, sample := dxil.OpTextureStore, 3, []*ssa.Value(nil)
	switch kind := r.shape.Kind; {
	case kind.IsBuffer():
		code, slots = dxil.OpBufferStore, 2
	case kind.IsMultisampled():
		code, sample = dxil.OpTextureStoreSample, []*ssa.Value{ssa.I32(0)}
	}
	args := slices.Concat([]*ssa.Value{r.handle}, padded(coordinates, slots), padded(lanes, lanesPerOp), []*ssa.Value{mask(lanesPerOp)}, sample)
	p.call(p.Builder, code, lanes[0].Type, args...)
}
