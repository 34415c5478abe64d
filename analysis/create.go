package analysis

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Request is what a creation call in LLVM IR asks for. Calls with equal requests make handles of one resource.
type Request struct {
	Type    *ir.Type
	Name    string
	Implied bool
	Order   uint32
	dxil.Binding
}

// NewRequest reads the first three operands of handlefrombinding or handlefromimplicitbinding.
func NewRequest(t *ir.Type, name string, implied bool, first, second, size uint32) Request {
	request := Request{Type: t, Name: name, Binding: dxil.Binding{Space: first, Lower: second, Size: dxil.RangeSize(size)}}
	if implied {
		request.Implied, request.Order, request.Space, request.Lower = true, first, second, 0
	}
	return request
}

// A requestKey identifies a resource. Implicit calls that share an order ID are one, whatever else they say.
type requestKey struct {
	Request
	class dxil.Class
}

func (request Request) key(class dxil.Class) requestKey {
	if request.Implied {
		request = Request{Implied: true, Order: request.Order}
	}
	return requestKey{request, class}
}

// create runs a creation call of either dialect.
func (f *frame) create(s *step) *value {
	c := s.callee
	if c.role == wrapsGlobal {
		return f.operand(s, 2).withTargets(func(t *Target) {
			if t.Creation == nil {
				t.Creation = s.stmt
			}
		})
	}
	if int(s.argCount) <= c.indexOperand() {
		return opaque
	}
	t := Target{Creation: s.stmt, index: f.number(s, c.indexOperand())}
	if t.index.kind == constant {
		t.index.n = int64(uint32(t.index.n))
	}
	t.NonUniform = t.index.marked
	if s.flag != 0 {
		set := f.number(s, int(s.flag))
		t.NonUniform = t.NonUniform || set.kind != constant || set.n != 0
	}
	var resources []*Resource
	switch c.role {
	case bindsExplicitly, bindsImplicitly:
		t.Resource = f.requested(s)
	case indexesHeap:
		t.Resource, t.view = f.heap(s)
	case indexesRecord:
		t.Resource = f.r.recordByID[[2]number{f.number(s, 2), f.number(s, 3)}]
	case indexesRange:
		if resources = f.r.resourcesAt(&s.stmt.Args[2]); len(resources) > 0 {
			t.Resource, resources = resources[0], resources[1:]
		}
	}
	if t.Resource == nil {
		return opaque
	}
	if c.role >= indexesRecord && t.index.kind == constant { // DXIL's indices are absolute
		t.index.n -= int64(t.Resource.Lower)
	}
	v := handleOf(t)
	for _, t.Resource = range resources {
		v.addTarget(t)
	}
	return v
}

func (v *value) withTargets(change func(*Target)) *value {
	if len(v.targets) == 0 {
		return v
	}
	changed := new(*v)
	changed.targets = nil
	for _, t := range v.targets {
		change(&t)
		changed.addTarget(t)
	}
	return changed
}

// A spelling is a request as its operands give it, which is far cheaper to hash than what it means.
type spelling struct {
	typ                 *ir.Type
	name                *ir.Stmt
	first, second, size uint32
	role                uint32
}

func (f *frame) requested(s *step) *Resource {
	first, second, size := f.number(s, 1), f.number(s, 2), f.number(s, 3)
	if first.kind != constant || second.kind != constant || size.kind != constant {
		return nil
	}
	spelt := spelling{s.typ, f.nameOperand(s), uint32(first.n), uint32(second.n), uint32(size.n), uint32(s.callee.role)}
	resource, known := f.r.bySpelling[spelt]
	if !known {
		resource = f.r.grant(NewRequest(s.typ, NameIn(spelt.name), s.callee.role == bindsImplicitly, spelt.first, spelt.second, spelt.size))
		f.r.bySpelling[spelt] = resource
	}
	return resource
}

// grant returns the resource that a request means, or nil if its type is malformed.
func (r *resolver) grant(request Request) *Resource {
	shape := r.shapeOf(request.Type)
	if shape.err != nil {
		return nil
	}
	resource := r.requests[request.key(shape.Class)]
	if resource == nil {
		resource = r.register(&Resource{
			Shape: shape.Shape, Binding: request.Binding, Name: request.Name, Bound: !request.Implied, Implied: request.Implied, Order: request.Order,
		})
		r.requests[request.key(shape.Class)] = resource
	}
	return resource
}

// nameOperand returns the global that a creation call passes as the name, or nil.
func (f *frame) nameOperand(s *step) *ir.Stmt {
	if !s.isNamed {
		return nil
	}
	v := f.operand(s, int(s.argCount)-1)
	if len(v.places) != 1 || int(v.places[0].object) >= len(f.r.globals) {
		return nil
	}
	return f.r.globals[v.places[0].object]
}

// NameIn returns the resource name that a string global holds, or "".
func NameIn(global *ir.Stmt) string {
	if global == nil || global.Op != ir.GlobalVar || len(global.Args) == 0 {
		return ""
	}
	return strings.TrimSuffix(global.Args[0].StringText(), "\x00")
}

func (f *frame) heap(s *step) (*Resource, *Shape) {
	if s.callee.intrinsic == nil {
		if isSampler := f.number(s, 3); isSampler.kind == constant {
			return f.r.heaps[isSampler.n&1], nil
		}
		return nil, nil
	}
	switch shape := f.r.shapeOf(s.typ); {
	case shape.err != nil:
		return nil, nil
	case shape.Class == dxil.Sampler:
		return f.r.heaps[1], &shape.Shape
	default:
		return f.r.heaps[0], &shape.Shape
	}
}

// annotate lends the annotation's properties to a resource that has none of its own.
func (f *frame) annotate(s *step) *value {
	v := f.operand(s, 2)
	properties, ok := AnnotationOf(s.stmt)
	if !ok || !slices.ContainsFunc(v.targets, func(t Target) bool { return t.Resource.Kind == dxil.InvalidKind }) {
		return v
	}
	if f.r.views[properties] == nil {
		f.r.views[properties] = &Shape{Properties: properties}
	}
	return v.withTargets(func(t *Target) {
		if t.Resource.Kind == dxil.InvalidKind {
			t.view = f.r.views[properties]
		}
	})
}

// AnnotationOf decodes the properties of an annotateHandle call.
func AnnotationOf(s *ir.Stmt) (dxil.Properties, bool) {
	if len(s.Args) < 4 {
		return dxil.Properties{}, false
	}
	words, ok := wordsOf(&s.Args[3], 2)
	return dxil.DecodeProperties(words[0], words[1]), ok
}

// RangeOf decodes a %dx.types.ResBind constant.
func RangeOf(v *ir.Value) (dxil.Class, dxil.Binding, bool) {
	words, ok := wordsOf(v, 4)
	binding := dxil.Binding{Space: words[2], Lower: words[0], Size: words[1] - words[0] + 1}
	if words[1] == dxil.MaxRegister {
		binding.Size = dxil.Unbounded
	}
	return dxil.Class(words[3]), binding, ok && words[3] < uint32(dxil.ClassCount) && words[1] >= words[0]
}

func wordsOf(v *ir.Value, count int) (words [4]uint32, ok bool) {
	elems := v.Elems()
	ok = v.Kind == ir.Zero || len(elems) == count
	for i := 0; ok && i < len(elems); i++ {
		words[i], ok = elems[i].Uint32()
	}
	return words, ok
}
