package analysis

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// elementPointer runs a getelementptr, as an instruction or as a constant.
func (f *frame) elementPointer(gep *ir.Stmt, base *value, index func(position int) number) *value {
	if len(base.targets) > 0 && base.targets[0].Resource.Symbol != "" {
		return f.libraryElement(gep, base, index)
	}
	v := *base
	v.places = slices.Clone(base.places)
	layout, t := f.r.layout, gep.Elem
	for position := 1; position < len(gep.Args); position++ {
		n := index(position)
		if n.varying {
			v.number = v.number.blend(n)
		}
		if len(v.places) == 0 {
			continue
		}
		stride, count := layout.Size(t), int64(0)
		offset := n.n * stride
		if position > 1 {
			count, offset, t = f.r.m.Underlying(t).Len, layout.Offset(t, n.n), f.r.m.Member(t, n.n)
			stride = layout.Size(t)
		}
		for i := range v.places {
			if n.kind == constant {
				v.places[i].move(offset)
			} else {
				v.places[i].spread(stride, count)
			}
		}
	}
	if v.equal(base) {
		return base
	}
	return new(v)
}

func (p *place) move(offset int64) {
	offset %= 1 << 32 // as the target's pointers do
	if p.offset += offset; p.last != endOfObject {
		p.last += offset
	}
}

// spread adds a run-time index over count elements, or over the whole object if count is zero.
func (p *place) spread(stride, count int64) {
	if stride == 0 || count == 1 {
		return
	}
	if p.stride = ir.GCD(p.stride, stride); count == 0 || count > endOfObject/stride {
		p.offset, p.last = p.offset%p.stride, endOfObject
	} else {
		p.last = min(p.last+(count-1)*stride, endOfObject)
	}
}

// libraryElement picks an element of a library's resource array. Its identity is the global and all the indices.
func (f *frame) libraryElement(gep *ir.Stmt, base *value, index func(position int) number) *value {
	v := new(*base)
	v.targets = slices.Clone(base.targets)
	marked := gep.HasAttachment("!dx.nonuniform")
	for i := range v.targets {
		target := &v.targets[i]
		for position, t := 1, gep.Elem; position < len(gep.Args); position++ {
			if position > 1 {
				t = f.r.m.Member(t, 0)
			}
			target.index = f.addScaled(target.index, index(position), elementCount(t))
		}
		target.NonUniform = target.NonUniform || marked
	}
	return v
}

func elementCount(t *ir.Type) int64 {
	count := int64(1)
	for ; t.Kind == ir.KindArray; t = t.Elem {
		count *= t.Len
	}
	return count
}

// addScaled returns sum + n*scale, with the same identity whenever the parts have the same.
func (f *frame) addScaled(sum, n number, scale int64) number {
	result := sum.blend(n)
	switch {
	case n.kind == constant && n.n == 0:
		return sum
	case n.kind == constant && sum.kind == constant:
		return constantNumber(sum.n + n.n*scale)
	case sum.kind == constant && sum.n == 0 && scale == 1:
		return n
	case sum.kind != anyNumber && n.kind != anyNumber:
		sum.varying, sum.marked, n.varying, n.marked = false, false, false, false
		result.kind, result.n = symbol, f.derive(derivedSymbol{call: -1, sum: sum, term: n, scale: scale})
	}
	return result
}

// comparePointers decides the test that ends a walk through an array.
func comparePointers(predicate string, a, b *value) *value {
	isExact := func(v *value) bool {
		return len(v.places) == 1 && v.places[0].stride == 0 && !v.unknown && !v.undefined && len(v.targets) == 0
	}
	if !isExact(a) || !isExact(b) || a.places[0].object != b.places[0].object {
		return opaque
	}
	return &value{number: constantNumber(-bitsOf(ir.FoldCompare(predicate, a.places[0].offset, b.places[0].offset)))}
}
