package resolve

import (
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// create runs a creation call of either dialect.
func (f *frame) create(call operands) *value {
	if call.Role == dxil.WrapsGlobal {
		return call.value("global").withTargets(func(t *resource.Target) {
			if t.Creation == nil {
				t.Creation = call.Stmt
			}
		})
	}
	if call.Position("index") == 0 {
		return opaque
	}
	t := resource.Target{Creation: call.Stmt, Element: call.number("index")}
	if t.Element.IsConstant() {
		t.Element.N = int64(uint32(t.Element.N))
	}
	t.NonUniform = t.Element.Marked || call.maySet("nonUniform")
	var others []*resource.Resource // records of the very same range
	switch call.Role {
	case dxil.BindsExplicitly, dxil.BindsImplicitly:
		t.Resource, t.View = f.requested(call)
	case dxil.IndexesHeap:
		t.Resource, t.View = f.heap(call)
	case dxil.IndexesRecord:
		t.Resource = f.r.recordWith(call.number("class"), call.number("rangeID"))
	case dxil.IndexesRange:
		if all := f.r.resourcesAt(call.Operand("range")); len(all) > 0 {
			t.Resource, others = all[0], all[1:]
		}
	}
	if t.Resource == nil {
		return cutBy(f.taintOfOperands(call.step).Limit)
	}
	if call.Role.HasAbsoluteIndex() && t.Element.IsConstant() {
		t.Element.N -= int64(t.Resource.Lower)
	}
	v := handleOf(t)
	for _, other := range others {
		t.Resource = other
		v.addTarget(t)
	}
	return v
}

// maySet reports whether the call has a flag that is not certainly false.
func (o operands) maySet(name string) bool {
	if o.Position(name) == 0 {
		return false
	}
	flag := o.number(name)
	return !flag.IsConstant() || flag.N != 0
}

// requested returns the resource that a creation call in LLVM IR asks for, or nil if its registers are not constant.
func (f *frame) requested(call operands) (*resource.Resource, *resource.Shape) {
	asked := request{handleType: call.step.Type, isImplicit: call.Role == dxil.BindsImplicitly}
	start := "lowerBound"
	if asked.isImplicit {
		start = "orderID"
	}
	space, first, size := call.number("space"), call.number(start), call.number("size")
	if !space.IsConstant() || !first.IsConstant() || !size.IsConstant() {
		return nil, nil
	}
	asked.space, asked.first, asked.size = uint32(space.N), uint32(first.N), dxil.RangeSize(uint32(size.N))
	granted := f.r.grant(asked, f.nameGlobal(call.value("name")))
	if granted != nil && granted.Record != nil { // half-lowered IR, where only the call has the handle type
		return granted, f.r.shapeOf(asked.handleType)
	}
	return granted, nil
}

// nameGlobal returns the global that a pointer to a name leads to, or nil.
func (f *frame) nameGlobal(pointer *value) *ir.Stmt {
	if len(pointer.places) != 1 || !f.r.isGlobal(pointer.places[0].object) {
		return nil
	}
	return f.r.globals[pointer.places[0].object]
}

// nameIn returns the resource name that a string global holds, or "".
func nameIn(global *ir.Stmt) string {
	if global == nil || len(global.Args) == 0 {
		return ""
	}
	return strings.TrimSuffix(global.Args[0].StringText(), "\x00")
}

func (f *frame) heap(call operands) (*resource.Resource, *resource.Shape) {
	if call.Intrinsic == nil {
		ofSamplers := call.number("samplerHeap")
		if !ofSamplers.IsConstant() {
			return nil, nil
		}
		return f.r.heap(ofSamplers.N != 0), nil
	}
	shape := f.r.shapeOf(call.step.Type)
	if shape == nil {
		return nil, nil
	}
	return f.r.heap(shape.Class == dxil.Sampler), shape
}

// annotate lends the annotation's properties to a resource that has none of its own.
func (f *frame) annotate(call operands) *value {
	v := call.value("handle")
	lacksShape := func(t resource.Target) bool { return t.Resource.Kind == dxil.InvalidKind }
	if !slices.ContainsFunc(v.Targets, lacksShape) {
		return v
	}
	properties, ok := dxil.ReadProperties(call.Operand("properties"))
	if !ok {
		return v
	}
	return v.withTargets(func(t *resource.Target) {
		if lacksShape(*t) {
			t.View = f.r.viewOf(properties)
		}
	})
}
