package resources

import (
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

const (
	lanesPerOp  = 4
	statusField = lanesPerOp // of a %dx.types.ResRet
)

// toWords splits 64-bit lanes into pairs of words, the low one first.
func (l *lowerer) toWords(lanes []*ssa.Value) (words []*ssa.Value) {
	for _, lane := range lanes {
		words = append(words, l.SplitWide(lane)...)
	}
	return words
}

// joinLanes makes a value of type t from its lanes or, for 64-bit ones, from their words.
func (l *lowerer) joinLanes(parts []*ssa.Value, t *ir.Type) *ssa.Value {
	if parts[0].Type == t.Scalar() {
		return ssa.Compose(t, parts...)
	}
	var lanes []*ssa.Value
	for words := range slices.Chunk(parts, 2) {
		lanes = append(lanes, l.JoinWide(words, t.Scalar()))
	}
	return ssa.Compose(t, lanes...)
}

// rawAddress returns the two address operands: element and offset in a structured buffer, and bytes alone in a
// byte-address one.
func (l *lowerer) rawAddress(r *reference, index *ssa.Value, offset ssa.Linear) []*ssa.Value {
	if r.shape.Kind == dxil.StructuredBuffer {
		return []*ssa.Value{index, l.Quotient(offset, 1)}
	}
	return []*ssa.Value{l.Binary(ir.Add, l.Resize(ir.ZExt, index, ir.I32), l.Quotient(offset, 1)), nil}
}

// rawScalar returns the type in which a raw access moves scalars: 64-bit overloads come with shader model 6.3.
func (l *lowerer) rawScalar(scalar *ir.Type) *ir.Type {
	if scalar.Bits == 64 && l.Module.Model < dxil.SM63 {
		return ir.I32
	}
	return scalar
}

func (l *lowerer) hasRawOperations() bool { return l.Module.Model >= dxil.OpRawBufferLoad.Op().Model }

func mask(lanes int) *ssa.Value { return ssa.IntOf(ir.I8, 1<<lanes-1) }

func (l *lowerer) readRaw(r *reference, index *ssa.Value, offset ssa.Linear, t *ir.Type) (got loaded) {
	scalar := l.rawScalar(t.Scalar())
	size := int64(scalar.Bits / 8)
	var parts []*ssa.Value
	for left := t.Lanes() * t.Scalar().Bits / scalar.Bits; left > 0; left -= lanesPerOp {
		count, code := min(left, lanesPerOp), dxil.OpBufferLoad
		operands := append([]*ssa.Value{r.handle}, l.rawAddress(r, index, offset)...)
		if l.hasRawOperations() {
			code = dxil.OpRawBufferLoad
			operands = append(operands, mask(count), ssa.I32(size))
		}
		result := l.Op(code, scalar, operands...)
		got.results = append(got.results, result)
		parts = append(parts, l.Fields(result, count)...)
		offset = offset.Moved(size * lanesPerOp)
	}
	got.value = l.joinLanes(parts, t)
	return got
}

func (l *lowerer) writeRaw(r *reference, index *ssa.Value, offset ssa.Linear, x *ssa.Value) {
	lanes, scalar := l.Members(x), l.rawScalar(x.Type.Scalar())
	if scalar != x.Type.Scalar() {
		lanes = l.toWords(lanes)
	}
	size := int64(scalar.Bits / 8)
	for group := range slices.Chunk(lanes, lanesPerOp) {
		code := dxil.OpBufferStore
		address := l.rawAddress(r, index, offset)
		operands := slices.Concat([]*ssa.Value{r.handle}, address, module.Padded(group, lanesPerOp))
		operands = append(operands, mask(len(group)))
		if l.hasRawOperations() {
			code = dxil.OpRawBufferStore
			operands = append(operands, ssa.I32(size))
		}
		l.Op(code, scalar, operands...)
		offset = offset.Moved(size * lanesPerOp)
	}
}

// readTyped calls an operation that gives one element of a typed buffer or texture. 64-bit elements come as words.
func (l *lowerer) readTyped(t *ir.Type, code dxil.Opcode, operands ...*ssa.Value) loaded {
	scalar, count := t.Scalar(), t.Lanes()
	if scalar.Bits == 64 {
		scalar = ir.I32
		count *= 2
	}
	if count > lanesPerOp {
		ssa.Fail("a typed element cannot be as large as a %s", t)
	}
	result := l.Op(code, scalar, operands...)
	return loaded{l.joinLanes(l.Fields(result, count), t), []*ssa.Value{result}}
}

func (l *lowerer) readElement(r *reference) *ssa.Value {
	element := inMemory(r.elementType())
	if r.shape.Kind == dxil.TypedBuffer {
		return l.readTyped(element, dxil.OpBufferLoad, r.handle, r.coordinates[0]).value
	}
	return l.readTexel(r, element, ssa.I32(0), r.coordinates, nil).value
}

// writeElement writes all four lanes, as DXIL demands, repeating the first where the element has fewer.
func (l *lowerer) writeElement(r *reference, coordinates []*ssa.Value, x *ssa.Value) {
	const bufferCoordinates = 2
	lanes := l.Members(x)
	if x.Type.Scalar().Bits == 64 {
		lanes = l.toWords(lanes)
	}
	for len(lanes) < lanesPerOp {
		lanes = append(lanes, lanes[0])
	}
	code := dxil.PointerUse(ir.Store, x.Type, r.shape.Kind).Op.Code
	address := module.Padded(coordinates, texelCoordinates)
	if r.shape.Kind.IsBuffer() {
		address = module.Padded(coordinates, bufferCoordinates)
	}
	operands := slices.Concat([]*ssa.Value{r.handle}, address, module.Padded(lanes, lanesPerOp))
	operands = append(operands, mask(lanesPerOp))
	if code == dxil.OpTextureStoreSample {
		operands = append(operands, ssa.I32(0))
	}
	l.Op(code, lanes[0].Type, operands...)
}
