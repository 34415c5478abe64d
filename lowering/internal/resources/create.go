package resources

import (
	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// create makes the handle at an index of a range or heap, in the way of the target.
func (l *lowerer) create(o origin, index *ssa.Value) *reference {
	index = index.OrZero()
	if o.resource != nil && o.resource.Size == 1 && index.Kind != ssa.Int {
		index = ssa.I32(0) // no other is valid, and the validator wants it constant
	}
	r := &reference{origin: o, index: index}
	nonUniform := ssa.Bool(o.nonUniform)
	if o.inHeap {
		isSampler := ssa.Bool(o.handleType.Name == "dx.Sampler")
		r.handle = l.Op(dxil.OpCreateHandleFromHeap, nil, index, isSampler, nonUniform)
		return l.annotated(r)
	}
	m := l.Module
	record := m.RecordOf(o.resource)
	if index.Kind == ssa.Int && record.Size != dxil.Unbounded && index.Bits() >= uint64(record.Size) {
		m.Error(l.Source, "index %d is outside %s, which has %d elements", index.Bits(), o.resource, record.Size)
	}
	switch {
	case m.IsLibrary():
		r.handle = l.createForLibrary(record, index, o.nonUniform)
	case m.Model < dxil.SM66:
		register := l.With(index, ir.Add, int64(record.Lower))
		class := ssa.IntOf(ir.I8, int64(record.Class))
		r.handle = l.Op(dxil.OpCreateHandle, nil, class, ssa.I32(record.ID), register, nonUniform)
	default:
		register := l.With(index, ir.Add, int64(record.Lower))
		r.handle = l.Op(dxil.OpCreateHandleFromBinding, nil, m.RangeOf(record), register, nonUniform)
	}
	return l.annotated(r)
}

// nonUniformMark is how a library marks the index of an element of a resource array.
var nonUniformMark = &ssa.Attachment{Kind: "!dx.nonuniform", Tuple: &ssa.Tuple{Operands: []ssa.Metadata{ssa.I32(1)}}}

func (l *lowerer) createForLibrary(record *module.Record, index *ssa.Value, nonUniform bool) *ssa.Value {
	pointer := record.Global
	if record.Size != 1 {
		array := record.Global.Elem
		pointer = &ssa.Value{
			Op: ir.GetElementPtr, Flags: ir.InBounds, Type: ir.PointerTo(array.Elem, 0), Elem: array,
			Args: []*ssa.Value{record.Global, ssa.I32(0), index},
		}
		if nonUniform {
			pointer.Attached = nonUniformMark
		}
		l.Add(pointer)
	}
	t := pointer.Type.Elem
	symbol := l.Add(&ssa.Value{Op: ir.Load, Type: t, Args: []*ssa.Value{pointer}, Align: 4, Effect: ssa.Pure})
	return l.Op(dxil.OpCreateHandleForLib, t, symbol)
}

// annotated completes a reference with its shape, and from shader model 6.6 states that in the code.
func (l *lowerer) annotated(r *reference) *reference {
	m := l.Module
	if r.resource == nil && r.handleType == dxil.Handle { // only DXIL's own operations can use it
		return r
	}
	r.shape = l.shapeOf(r.origin)
	if m.Model >= dxil.SM66 && !r.isFinished {
		properties := m.Constant("ResourceProperties", r.shape.ConstantFields())
		r.handle = l.Op(dxil.OpAnnotateHandle, nil, r.handle, properties)
	}
	return r
}

func (l *lowerer) shapeOf(o origin) analysis.Shape {
	if o.resource != nil {
		return o.resource.Shape
	}
	properties, err := dxil.PropertiesOf(o.handleType, l.Module.Source, l.Module.Layout)
	if err != nil {
		ssa.Fail("%v", err)
	}
	properties.Counter = l.isCounted[o.handleType]
	return analysis.Shape{Properties: properties, Type: o.handleType}
}

// require fails the instruction at hand if the resource does not allow a use.
func (l *lowerer) require(use dxil.Use, operand string, r *reference) {
	if r.shape.Kind == dxil.InvalidKind {
		ssa.Fail("the kind of the resource is not known")
	}
	r.require(use.CheckResource(operand, r.shape.Properties, l.Module.Model))
}

// require is [module.Require] for a message that lacks its subject.
func (r *reference) require(v *dxil.Violation) {
	if v != nil {
		ssa.Fail("a %s %s", r.shape.TypeName(), v.Message)
	}
}
