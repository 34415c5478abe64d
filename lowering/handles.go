package lowering

import (
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A reference is a lowered handle, or a pointer into its resource.
type reference struct {
	origin
	shape  analysis.Shape
	index  *ssa.Value // within the range or heap
	handle *ssa.Value

	coordinates []*ssa.Value // of the element that a pointer is in
	offset      ssa.Linear   // within that element
	member      layoutMember // what offset counts from, if the cbuffer has a dx.Layout
}

// A resourcePass lowers the handles and accesses of one function.
type resourcePass struct {
	*lowerer
	*ssa.Builder
	origins    map[*ssa.Value]origin
	references map[*ssa.Value]*reference
	counted    map[*ir.Type]bool // the handle types of heap descriptors whose counters are used

	packedSizes map[*ir.Type]int64
}

func (l *lowerer) lowerResources(f *ssa.Func) {
	p := &resourcePass{
		lowerer: l, origins: l.findOrigins(f),
		references: map[*ssa.Value]*reference{}, counted: map[*ir.Type]bool{}, packedSizes: map[*ir.Type]int64{},
	}
	for v := range f.Instructions {
		if l.intrinsicOf(v) == "dx.resource.updatecounter" && len(v.Args) > 0 && p.origins[v.Args[0]].inHeap {
			p.counted[v.Args[0].Type] = true
		}
	}
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		p.Builder = b
		return p.visit(v)
	})
	f.Simplify()
	f.Rewrite(func(_ *ssa.Builder, v *ssa.Value) *ssa.Value {
		if strings.HasPrefix(l.intrinsicOf(v), "dx.resource.") {
			ssa.Fail("a pointer into a resource can only be loaded from and stored to")
		}
		return v
	})
}

func (p *resourcePass) visit(v *ssa.Value) *ssa.Value {
	name := p.intrinsicOf(v)
	if o, ok := p.origins[v]; ok {
		var defined *ssa.Value
		if !p.Attempt(func() { defined = p.define(v, name, o) }) {
			return p.placeholder(v.Type, origin{problem: "it depends on a handle or pointer that was not lowered"})
		}
		return defined
	}
	switch pointer := v.PointerOperand(); {
	case name == dxil.NonUniformIndex:
		needOperands(v, 1)
		return p.compose(v.Type, v.Args[0])
	case strings.HasPrefix(name, "dx.interlocked."):
		needOperands(v, 2)
		v.Op, v.Text, v.Args = ir.AtomicRMW, strings.TrimPrefix(name, "dx.interlocked."), v.Args[:2]
		if v.Args[0].Type.Kind != ir.KindPointer || v.Type != v.Args[1].Type && v.Type != ir.Void {
			ssa.Fail("the call needs a pointer and a value")
		}
		v.Type = v.Args[1].Type
		return p.visit(v)
	case strings.HasPrefix(name, "dx.resource."):
		needOperands(v, 1)
		return p.accessByIntrinsic(v, name, p.referenceTo(v.Args[0]))
	case pointer >= 0 && p.refersToResource(v.Args[pointer]):
		return p.accessByPointer(v, p.referenceTo(v.Args[pointer]))
	}
	for _, arg := range v.Args {
		if o := p.origins[arg]; o.problem != "" && dxil.IsHandle(arg.Type) {
			p.Remark(o.problem)
		}
	}
	return v
}

func (p *resourcePass) refersToResource(v *ssa.Value) bool {
	_, ok := p.origins[v]
	return ok
}

// referenceTo fails the instruction at hand if its handle or pointer could not be lowered.
func (p *resourcePass) referenceTo(v *ssa.Value) *reference {
	v = v.Resolved()
	if o, ok := p.origins[v]; ok && v.Kind == ssa.Param && o.problem == "" {
		return p.annotated(&reference{origin: o, handle: v})
	}
	if r := p.references[v]; r != nil {
		return r
	}
	if o, _ := operandOrigin(v, p.origins); o.problem != "" {
		ssa.Fail("%s", o.problem)
	}
	ssa.Fail("the handle or pointer is not known to refer to one resource")
	return nil
}

// define lowers a value that is a handle or a pointer. One with a problem is left for its accesses to report.
func (p *resourcePass) define(v *ssa.Value, name string, o origin) *ssa.Value {
	isCreation := strings.HasPrefix(name, "dx.resource.handlefrom")
	var r *reference
	switch {
	case o.problem != "" && isCreation:
		return p.placeholder(v.Type, o)
	case o.problem != "":
		return v
	case isCreation:
		r = p.create(o, p.Resize(ir.ZExt, v.Args[indexOperand(name)], ir.I32))
	case v.Op == ir.Phi || v.Op == ir.Select:
		r = p.merge(v, o)
	case v.DerivesPointer():
		r = new(*p.referenceTo(v.Args[0]))
		r.offset = p.module.Advance(r.offset, v)
		if v.Elem != nil && len(v.Args) > 2 && p.module.Contains(v.Elem, dxil.IsLayout) {
			ssa.Fail("getelementptr into dx.Layout is not lowered")
		}
	case name == dxil.GetPointer || name == dxil.GetBasePointer:
		r = p.pointInto(p.referenceTo(v.Args[0]), v.Args[1:])
	case name == dxil.AnnotateCoherence:
		ssa.Fail("coherence annotations are not lowered")
	case name == dxil.CastHandle || v.Op == ir.Freeze:
		r = p.referenceTo(v.Args[0])
	default:
		r = p.annotated(&reference{origin: o, handle: p.Add(new(*v))})
	}
	if v.Type.Kind == ir.KindPointer {
		p.references[v] = r
		return v // dead once its accesses are lowered
	}
	p.references[r.handle] = r
	return r.handle
}

// placeholder stands for a value that was not lowered, and tells its uses why.
func (p *resourcePass) placeholder(t *ir.Type, o origin) *ssa.Value {
	v := &ssa.Value{Kind: ssa.Unused, Type: t}
	p.origins[v] = o
	return v
}

func (p *resourcePass) pointInto(handle *reference, index []*ssa.Value) *reference {
	r := new(*handle)
	for _, operand := range index[:min(len(index), 1)] {
		for _, lane := range p.Members(operand) {
			r.coordinates = append(r.coordinates, p.Resize(ir.ZExt, lane, ir.I32))
		}
	}
	if r.shape.Kind == dxil.CBuffer && len(r.coordinates) == 1 { // its index is a byte offset
		r.coordinates, r.offset = nil, r.offset.Plus(r.coordinates[0], 1)
	}
	if r.hasLayout() {
		r.member, r.offset = p.memberAt(r.shape.ElementType(), r.offset), ssa.Linear{}
	}
	if len(index) == 0 { // an offset from getbasepointer may cross members
		r.member.typ = nil
	}
	if len(r.coordinates) != coordinateCount(r.shape.Kind) {
		ssa.Fail("a %s takes %d coordinates, not %d", r.shape.TypeName(), coordinateCount(r.shape.Kind), len(r.coordinates))
	}
	return r
}

func coordinateCount(kind dxil.Kind) int {
	switch kind {
	case dxil.CBuffer:
		return 0
	case dxil.Texture2D, dxil.Texture2DMS, dxil.Texture1DArray:
		return 2
	case dxil.Texture3D, dxil.Texture2DArray, dxil.Texture2DMSArray:
		return 3
	}
	return 1
}

// merge turns a choice of handles or pointers into a choice of indices, and one creation after it.
func (p *resourcePass) merge(v *ssa.Value, o origin) *reference {
	choose := func(part func(*reference) *ssa.Value) *ssa.Value {
		return p.MergeLike(v, ir.I32, func(input *ssa.Value) *ssa.Value {
			if input.Kind == ssa.Unused { // on that path another case of a split access runs
				return ssa.I32(0)
			}
			return part(p.referenceTo(input))
		})
	}
	r := p.create(o, choose(func(r *reference) *ssa.Value { return r.index }))
	if v.Type.Kind == ir.KindPointer && r.hasLayout() {
		r.member.start = r.member.start.Plus(choose(func(r *reference) *ssa.Value {
			at, _ := p.inRows(r, r.offset)
			return p.Quotient(at, 1)
		}), 1)
	} else if v.Type.Kind == ir.KindPointer {
		for i := range coordinateCount(r.shape.Kind) {
			r.coordinates = append(r.coordinates, choose(func(r *reference) *ssa.Value { return r.coordinates[i] }))
		}
		r.offset = r.offset.Plus(choose(func(r *reference) *ssa.Value { return p.Quotient(r.offset, 1) }), 1)
	}
	return r
}

func (p *resourcePass) create(o origin, index *ssa.Value) *reference {
	r, nonUniform := &reference{origin: o, index: index}, ssa.Bool(o.nonUniform)
	if o.inHeap {
		r.handle = p.call(p.Builder, dxil.OpCreateHandleFromHeap, nil, index, ssa.Bool(o.handleType.Name == "dx.Sampler"), nonUniform)
		return p.annotated(r)
	}
	resource, record := o.resource, p.recordOf(o.resource)
	class := ssa.IntOf(ir.I8, int64(resource.Class))
	switch {
	case p.stage == dxil.Library:
		r.handle = p.createForLibrary(record, index, o.nonUniform)
	case p.Model < dxil.SM66:
		r.handle = p.call(p.Builder, dxil.OpCreateHandle, nil, class, record.id, p.With(index, ir.Add, int64(resource.Lower)), nonUniform)
	default:
		bind := ssa.Compose(p.opType("ResBind", nil), ssa.I32(resource.Lower), ssa.I32(uint32(resource.Upper())), ssa.I32(resource.Space), class)
		r.handle = p.call(p.Builder, dxil.OpCreateHandleFromBinding, nil, bind, p.With(index, ir.Add, int64(resource.Lower)), nonUniform)
	}
	return p.annotated(r)
}

// nonUniformMark is the Aux of a getelementptr that gets !dx.nonuniform.
type nonUniformMark struct{}

func (p *resourcePass) createForLibrary(record *record, index *ssa.Value, nonUniform bool) *ssa.Value {
	pointer, t := record.global, record.global.Elem
	if record.Size != 1 {
		t = t.Elem
		pointer = &ssa.Value{
			Op: ir.GetElementPtr, Flags: ir.InBounds, Type: ir.PointerTo(t, 0), Elem: pointer.Elem, Args: []*ssa.Value{pointer, ssa.I32(0), index},
		}
		if nonUniform {
			pointer.Aux = nonUniformMark{}
		}
		p.Add(pointer)
	}
	symbol := p.Add(&ssa.Value{Op: ir.Load, Type: t, Args: []*ssa.Value{pointer}, Align: 4, Effect: ssa.Pure})
	return p.call(p.Builder, dxil.OpCreateHandleForLib, t, symbol)
}

// annotated completes a reference with its shape, and from shader model 6.6 states that in the code.
func (p *resourcePass) annotated(r *reference) *reference {
	if r.resource != nil {
		r.shape = r.resource.Shape
	} else {
		properties, err := dxil.PropertiesOf(r.handleType, p.source, p.layout)
		if err != nil {
			ssa.Fail("%v", err)
		}
		properties.Counter = p.counted[r.handleType]
		r.shape = analysis.Shape{Properties: properties, Type: r.handleType}
	}
	if r.shape.Class == dxil.UAV && r.shape.Kind.IsMultisampled() && p.Model < dxil.SM67 {
		ssa.Fail("a %s needs shader model %s, not %s", r.shape.TypeName(), dxil.SM67, p.Model)
	}
	if p.Model >= dxil.SM66 {
		first, second := r.shape.Words()
		words := ssa.Compose(p.opType("ResourceProperties", nil), ssa.I32(first), ssa.I32(second))
		r.handle = p.call(p.Builder, dxil.OpAnnotateHandle, nil, r.handle, words)
	}
	return r
}
