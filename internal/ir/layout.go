package ir

import (
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

// A Layout gives the sizes and offsets of types, as llvm::DataLayout does. It is safe for concurrent use.
type Layout struct {
	module *Module
	// targetSize gives the size of a target type that is not laid out as a pointer.
	targetSize func(*Type) (int64, bool)

	aligns         map[string]int64 // in bytes, by specifier such as "i32" or "v96"
	pointerSize    int64
	elementVectors bool // "ve": a vector aligns as its element

	mu     sync.Mutex
	shapes map[*Type]*shape
}

type shape struct {
	size, align int64 // size includes the padding up to align
	offsets     []int64
}

// These limits keep arithmetic on sizes from overflowing.
const (
	maxTypeSize = 1 << 40
	maxLanes    = 1 << 16
)

// DataLayout returns the description in "target datalayout", or "".
func (m *Module) DataLayout() string { return m.directive("datalayout") }

// Layout lays out the module's types by a description such as [Module.DataLayout].
func (m *Module) Layout(description string, targetSize func(*Type) (int64, bool)) *Layout {
	l := &Layout{module: m, targetSize: targetSize, pointerSize: 8, shapes: map[*Type]*shape{}}
	l.aligns = map[string]int64{"i1": 1, "i8": 1, "i16": 2, "i32": 4, "i64": 4}
	for spec := range strings.SplitSeq(description, "-") {
		name, rest, _ := strings.Cut(spec, ":")
		first, _, _ := strings.Cut(rest, ":")
		width, _ := strconv.ParseInt(first, 10, 24)
		switch {
		case name == "ve":
			l.elementVectors = true
		case width < 8:
		case name == "p" || name == "p0":
			l.pointerSize = width / 8
		default:
			l.aligns[name] = width / 8
		}
	}
	return l
}

// Size returns the distance between successive values of type t.
func (l *Layout) Size(t *Type) int64 { return l.shapeOf(t).size }

// Align returns the ABI alignment of t in bytes.
func (l *Layout) Align(t *Type) int64 { return l.shapeOf(t).align }

// StoreSize returns how many bytes a store of type t writes.
func (l *Layout) StoreSize(t *Type) int64 {
	if scalar := t.Scalar(); scalar.Bits > 0 {
		return (int64(scalar.Bits)*min(int64(t.Lanes()), maxTypeSize/maxIntBits) + 7) / 8
	}
	return l.Size(t)
}

// Offset returns where a member of a struct, array or vector starts.
func (l *Layout) Offset(t *Type, index int64) int64 {
	t = l.module.Underlying(t)
	if t.Kind == KindArray || t.Kind == KindVector {
		return index * l.Size(t.Elem)
	}
	if offsets := l.shapeOf(t).offsets; uint64(index) < uint64(len(offsets)) {
		return offsets[index]
	}
	return 0
}

func (l *Layout) shapeOf(t *Type) *shape {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cached(t, 0)
}

func (l *Layout) cached(t *Type, depth int) *shape {
	s := l.shapes[t]
	if s == nil {
		s = &shape{align: 1}
		l.shapes[t] = s
		if depth < 2*MaxNesting { // a type that contains itself meets this empty shape
			*s = l.measure(l.module.Underlying(t), depth+1)
		}
	}
	return s
}

func (l *Layout) measure(t *Type, depth int) shape {
	switch t.Kind {
	case KindArray:
		elem := l.cached(t.Elem, depth)
		return shape{size: elem.size * min(max(t.Len, 0), maxTypeSize/max(elem.size, 1)), align: elem.align}
	case KindStruct:
		s := shape{align: 1}
		for _, field := range t.Fields {
			member := l.cached(field, depth)
			if !t.Packed {
				s.size = alignUp(s.size, member.align)
				s.align = max(s.align, member.align)
			}
			s.offsets = append(s.offsets, s.size)
			s.size = min(s.size+member.size, maxTypeSize)
		}
		s.size = alignUp(s.size, s.align)
		return s
	case KindVector:
		elem := l.cached(t.Elem, depth)
		size := elem.size * min(max(t.Len, 0), maxLanes)
		if l.elementVectors {
			return shape{size: size, align: elem.align}
		}
		if t.Elem.Bits > 0 {
			size = l.StoreSize(t)
		}
		return l.scalarShape("v", size*8)
	case KindInt:
		return l.intShape(t.Bits)
	case KindPointer:
		return shape{size: l.pointerSize, align: l.pointerSize}
	case KindTarget:
		if size, ok := l.targetSize(t); ok {
			return shape{size: min(max(size, 0), maxTypeSize), align: 1}
		}
		return shape{size: l.pointerSize, align: l.pointerSize}
	}
	return l.scalarShape("f", int64(t.Bits))
}

// scalarShape aligns to the next power of two, unless the layout has an entry for exactly this width.
func (l *Layout) scalarShape(class string, width int64) shape {
	size := (width + 7) / 8
	align, ok := l.aligns[class+strconv.FormatInt(width, 10)]
	if !ok {
		align = 1 << bits.Len64(uint64(max(size, 1)-1))
	}
	return shape{size: alignUp(size, align), align: align}
}

// intShape takes the alignment of the next wider integer that has one, or else of the widest.
func (l *Layout) intShape(width int) shape {
	align := int64(1)
	for _, known := range []int{1, 8, 16, 32, 64, 128} {
		if a, ok := l.aligns["i"+strconv.Itoa(known)]; ok {
			align = a
			if known >= width {
				break
			}
		}
	}
	return shape{size: alignUp(int64(width+7)/8, align), align: align}
}

func alignUp(n, align int64) int64 { return (n + align - 1) / align * align }
