package resolve

import (
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// An indexReader gives the index at a position in the Args of a getelementptr.
type indexReader func(position int) resource.Number

// elementPointer runs a getelementptr, as an instruction or as a constant.
func (f *frame) elementPointer(gep *ir.Stmt, base *value, index indexReader) *value {
	if base.isSymbol() {
		return f.libraryElement(gep, base, index)
	}
	if len(base.places) == 0 {
		return base
	}
	v := *base
	v.places = slices.Clone(base.places)
	layout, t := f.r.layout, gep.Elem
	for position := 1; position < len(gep.Args); position++ {
		n := index(position)
		offset, count := n.N*layout.Size(t), int64(0) // the first index steps over whole values, with no bound
		if position > 1 {
			offset, count = layout.Offset(t, n.N), f.r.m.Underlying(t).Len
			t = f.r.m.Member(t, n.N)
		}
		for i := range v.places {
			if n.IsConstant() {
				v.places[i].move(offset)
			} else {
				v.places[i].spread(layout.Size(t), count)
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
	p.offset += offset
	if p.last != endOfObject {
		p.last += offset
	}
}

// spread adds a run-time index over count elements, or over the whole object if count is zero.
func (p *place) spread(stride, count int64) {
	if stride == 0 || count == 1 {
		return
	}
	p.stride = ir.GCD(p.stride, stride)
	if count == 0 || count > endOfObject/stride {
		p.offset, p.last = p.offset%p.stride, endOfObject
	} else {
		p.last = min(p.last+(count-1)*stride, endOfObject)
	}
}

// libraryElement picks an element of a library's resource array. Its identity is the global and all the indices.
func (f *frame) libraryElement(gep *ir.Stmt, base *value, index indexReader) *value {
	v := new(*base)
	v.Targets = slices.Clone(base.Targets)
	marked := gep.HasAttachment("!dx.nonuniform")
	for i := range v.Targets {
		target, t := &v.Targets[i], gep.Elem
		for position := 1; position < len(gep.Args); position++ {
			target.Element = f.addScaled(target.Element, index(position), elementCount(t))
			t = f.r.m.Member(t, 0)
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

// addScaled returns sum + term*scale, with the same identity whenever the parts have the same.
func (f *frame) addScaled(sum, term resource.Number, scale int64) resource.Number {
	result := sum.Blend(term)
	switch {
	case term.IsConstant() && term.N == 0:
		return sum
	case term.IsConstant() && sum.IsConstant():
		return resource.ConstantNumber(sum.N + term.N*scale)
	case sum.IsConstant() && sum.N == 0 && scale == 1:
		return term
	case sum.Kind != resource.AnyNumber && term.Kind != resource.AnyNumber:
		identity := func(n resource.Number) resource.Number { return resource.Number{Kind: n.Kind, N: n.N} }
		result.Kind = resource.Symbol
		result.N = f.derive(fact.Derivation{Call: -1, Sum: identity(sum), Term: identity(term), Scale: scale})
	}
	return result
}

// comparePointers decides the test that ends a walk through an array.
func comparePointers(predicate string, a, b *value) *value {
	isExact := func(v *value) bool {
		return len(v.places) == 1 && v.places[0].stride == 0 && !v.Unknown && !v.Undefined && len(v.Targets) == 0
	}
	if !isExact(a) || !isExact(b) || a.places[0].object != b.places[0].object {
		return opaque
	}
	return truthOf(ir.FoldCompare(predicate, a.places[0].offset, b.places[0].offset))
}
