package resolve

import (
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// A registry declares each resource once, whichever calls and records speak of it. It only grows.
type registry struct {
	declared []*resource.Resource // by Serial

	resourceHeap, samplerHeap *resource.Resource

	byRequest  map[namedRequest]*resource.Resource
	bySpelling map[spelling]*resource.Resource
	byID       map[recordID]*resource.Resource
	byRange    map[classRange][]*resource.Resource
	byHandle   map[*ir.Stmt]*resource.Resource // the cbuffers that no call creates
	shapes     map[*ir.Type]*resource.Shape
	views      map[dxil.Properties]*resource.Shape

	needsRecords bool // the module is a whole listing, in which a createHandle without a record is a fault
}

// A request is what a creation call in LLVM IR asks for.
type request struct {
	handleType         *ir.Type
	space, first, size uint32 // first is the lower bound, or the order ID
	isImplicit         bool
}

// A namedRequest identifies a resource. Implicit calls that share a class and order ID are one, whatever else they say.
type namedRequest struct {
	request
	name  string
	class dxil.Class
}

// A spelling is a request as its operands give it, which is far cheaper to hash than what it means.
type spelling struct {
	request
	name *ir.Stmt
}

type recordID struct{ class, id int64 }

// classRange identifies a range as a ResBind can, whose upper bound cannot tell "up to the last register"
// from "unbounded".
type classRange struct {
	class        dxil.Class
	space, lower uint32
	upper        uint64
}

func rangeOf(class dxil.Class, b dxil.Binding) classRange {
	return classRange{class, b.Space, b.Lower, b.Upper()}
}

func (r *resolver) startRegistry() {
	r.resourceHeap = r.declare(resource.Resource{Heap: true})
	r.samplerHeap = r.declare(resource.Resource{Heap: true, Shape: shapeOfClass(dxil.Sampler)})
	records := dxil.Records(r.m)
	r.needsRecords = len(records) > 0 || r.m.Lookup("!dx.entryPoints") != nil
	if len(records) == 0 {
		return
	}
	listing := layout.ReadListing(r.m.LeadingComments())
	for _, record := range records {
		r.declareRecord(record, listing)
	}
}

func shapeOfClass(class dxil.Class) resource.Shape {
	return resource.Shape{Properties: dxil.Properties{Class: class}}
}

func (r *registry) declare(declared resource.Resource) *resource.Resource {
	declared.Serial = len(r.declared)
	r.declared = append(r.declared, &declared)
	return &declared
}

func (r *registry) heap(ofSamplers bool) *resource.Resource {
	if ofSamplers {
		return r.samplerHeap
	}
	return r.resourceHeap
}

func (r *resolver) declareRecord(record dxil.Record, listing *layout.Listing) {
	declared := r.declare(resource.Resource{
		Shape: r.shapeOfRecord(record), Binding: record.Binding, Bound: record.IsBound(),
		Name: record.Name, Record: record.Node, Symbol: record.Symbol.Global(),
		Usage: resource.Usage{ID: int(record.ID)},
	})
	if declared.Name == "" { // the metadata of a shipped shader has no names
		declared.Name = listing.Name(record.Class, declared.ID)
	}
	put(&r.byID, recordID{int64(record.Class), int64(record.ID)}, declared)
	key := rangeOf(record.Class, record.Binding)
	put(&r.byRange, key, append(r.byRange[key], declared))
	if declared.Symbol != "" {
		r.addresses[declared.Symbol] = firstElementOf(declared)
	}
}

// shapeOfRecord takes from the symbol what the record lacks: the HLSL type, and the number of lanes.
func (r *resolver) shapeOfRecord(record dxil.Record) resource.Shape {
	shape := resource.Shape{Properties: record.Properties}
	t := record.Symbol.Type.Elem
	if global := r.m.Lookup(record.Symbol.Global()); t == nil && global != nil && global.Op == ir.GlobalVar {
		t = global.Elem
	}
	if t == nil || t.Innermost() == dxil.Handle {
		return shape
	}
	shape.Type = t.Innermost()
	if element := r.m.Member(shape.Type, 0); shape.Kind.IsTyped() && element.Scalar().Bits > 0 {
		shape.Lanes = uint8(element.Lanes())
	}
	return shape
}

// recordWith returns the record that a createHandle names, or nil.
func (r *registry) recordWith(class, id resource.Number) *resource.Resource {
	if !class.IsConstant() || !id.IsConstant() {
		return nil
	}
	key := recordID{class.N, id.N}
	isPlausible := 0 <= class.N && class.N < int64(dxil.ClassCount) && id.N >= 0
	if r.byID[key] == nil && !r.needsRecords && isPlausible {
		put(&r.byID, key, r.declare(resource.Resource{
			Shape: shapeOfClass(dxil.Class(class.N)), LacksRecord: true, Usage: resource.Usage{ID: int(id.N)},
		}))
	}
	return r.byID[key]
}

// resourcesAt returns the records of the range that a ResBind states. A range without one is a resource of its own.
func (r *registry) resourcesAt(constant *ir.Value) []*resource.Resource {
	bind, ok := dxil.ReadResBind(constant)
	if !ok {
		return nil
	}
	key := rangeOf(bind.Class, bind.Binding)
	if r.byRange[key] == nil {
		declared := r.declare(resource.Resource{Shape: shapeOfClass(bind.Class), Binding: bind.Binding, Bound: true})
		put(&r.byRange, key, []*resource.Resource{declared})
	}
	return r.byRange[key]
}

// grant returns the resource that a request means, or nil if its type is malformed.
func (r *resolver) grant(asked request, nameGlobal *ir.Stmt) *resource.Resource {
	granted, known := r.bySpelling[spelling{asked, nameGlobal}]
	if !known {
		granted = r.grantNamed(asked, nameIn(nameGlobal))
		put(&r.bySpelling, spelling{asked, nameGlobal}, granted)
	}
	return granted
}

func (r *resolver) grantNamed(asked request, name string) *resource.Resource {
	shape := r.shapeOf(asked.handleType)
	if shape == nil {
		return nil
	}
	wanted := resource.Resource{Shape: *shape, Name: name, Binding: dxil.Binding{Space: asked.space, Size: asked.size}}
	key := namedRequest{asked, name, shape.Class}
	if asked.isImplicit {
		wanted.Implied, wanted.Order = true, asked.first
		key = namedRequest{request: request{first: asked.first, isImplicit: true}, class: shape.Class}
	} else {
		wanted.Bound, wanted.Lower = true, asked.first
	}
	if record := r.recordOf(&wanted); record != nil {
		return record
	}
	granted := r.byRequest[key]
	if granted == nil {
		granted = r.declare(r.asInWholeModule(wanted))
		put(&r.byRequest, key, granted)
	}
	// The first of the calls that share an order ID says what the resource is, and an edit may remove that one.
	if asked.isImplicit && !isSameRequest(granted, &wanted) {
		r.isReusable, r.isMisled = false, r.runs > 1
	}
	return granted
}

func isSameRequest(a, b *resource.Resource) bool {
	return a.Shape == b.Shape && a.Space == b.Space && a.Size == b.Size && a.Name == b.Name
}

// recordOf returns the record that half-lowered IR has for an explicit request, or nil.
func (r *registry) recordOf(wanted *resource.Resource) *resource.Resource {
	for _, known := range r.byRange[rangeOf(wanted.Class, wanted.Binding)] {
		sameName := known.Name == wanted.Name || known.Name == "" || wanted.Name == ""
		if wanted.Bound && known.Record != nil && known.Kind == wanted.Kind && sameName {
			return known
		}
	}
	return nil
}

// shapeOf returns nil for a type that is not a well-formed handle type.
func (r *resolver) shapeOf(t *ir.Type) *resource.Shape {
	shape, known := r.shapes[t]
	if known {
		return shape
	}
	if properties, err := dxil.PropertiesOf(t, r.m, r.layout); err == nil {
		shape = &resource.Shape{Properties: properties, Type: t}
	}
	put(&r.shapes, t, shape)
	return shape
}

// viewOf returns one pointer for equal properties, so that targets can be compared.
func (r *registry) viewOf(properties dxil.Properties) *resource.Shape {
	if r.views[properties] == nil {
		put(&r.views, properties, &resource.Shape{Properties: properties})
	}
	return r.views[properties]
}
