package disasm

import (
	"strconv"
	"strings"

	"dxil-lsp/internal/bitcode"
)

// A dataLayout sizes types as DXC's copy of llvm::DataLayout does. Unlike LLVM's, it lays a vector out as an array,
// so that a min16float3 takes three words.
type dataLayout struct {
	*writer                   // for its limit on depth
	aligns  map[string]uint64 // in bytes, by specifier such as "i16"
	shapes  map[*bitcode.Type]shape
}

type shape struct {
	size, align uint64
	offsets     []uint64 // of a struct's fields
}

func newDataLayout(w *writer, description string) *dataLayout {
	l := &dataLayout{writer: w, aligns: map[string]uint64{"i64": 4}, shapes: map[*bitcode.Type]shape{}}
	for spec := range strings.SplitSeq(description, "-") {
		name, widths, _ := strings.Cut(spec, ":")
		abiWidth, _, _ := strings.Cut(widths, ":")
		if bits, err := strconv.ParseUint(abiWidth, 10, 16); err == nil {
			l.aligns[name] = bits / 8
		}
	}
	return l
}

func (l *dataLayout) of(t *bitcode.Type) shape {
	s, ok := l.shapes[t]
	if !ok {
		l.descend()
		s = l.measure(t)
		l.ascend()
		l.shapes[t] = s
	}
	return s
}

func (l *dataLayout) measure(t *bitcode.Type) shape {
	const pointerSize = 4
	switch t.Kind {
	case bitcode.IntegerType:
		return l.scalar("i", t.Bits)
	case bitcode.FloatType:
		return l.scalar("f", t.Bits)
	case bitcode.ArrayType, bitcode.VectorType:
		element := l.of(t.Elem)
		return shape{size: element.size * t.Length, align: element.align}
	case bitcode.StructType:
		return l.structure(t)
	}
	return shape{size: pointerSize, align: pointerSize}
}

func (l *dataLayout) scalar(class string, bits int) shape {
	size := uint64(bits+7) / 8
	align := l.aligns[class+strconv.Itoa(bits)]
	if align == 0 {
		align = size
	}
	return shape{size: alignUp(size, align), align: align}
}

func (l *dataLayout) structure(t *bitcode.Type) shape {
	s := shape{align: 1}
	for _, field := range t.Fields {
		member := l.of(field)
		if !t.IsPacked {
			s.size = alignUp(s.size, member.align)
			s.align = max(s.align, member.align)
		}
		s.offsets = append(s.offsets, s.size)
		s.size += member.size
	}
	s.size = alignUp(s.size, s.align)
	return s
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }
