package resources

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// An origin is what DXIL needs to be constant about a handle, or about a pointer into a resource.
type origin struct {
	resource   *analysis.Resource // nil for a heap, and for a handle that is not ours to create
	handleType *ir.Type
	inHeap     bool
	isFinished bool // the source has it in DXIL's form, annotation and all
	nonUniform bool
	problem    string // why it cannot be accessed
}

func (o origin) String() string {
	switch {
	case o.resource != nil:
		return o.resource.String()
	case o.inHeap:
		return "a descriptor in a heap"
	}
	return "one from outside the module"
}

// origins carries each creation's resource forward through the phis and selects that promotion has made, so that
// every merge knows the range in which it chooses an index.
type origins struct {
	*module.Module
	of       map[*ssa.Value]origin
	isMarked map[*ssa.Value]bool // it derives from nonuniformindex
}

func findOrigins(f *module.Function) *origins {
	o := &origins{Module: f.Module, of: map[*ssa.Value]origin{}, isMarked: map[*ssa.Value]bool{}}
	for _, param := range f.Params {
		if dxil.IsHandle(param.Type) {
			o.of[param] = o.foreign(param.Type)
		}
	}
	hasLoops := f.Has(func(v *ssa.Value) bool { return v.Op == ir.Phi })
	for o.sweep(f) && hasLoops {
	}
	return o
}

func (o *origins) sweep(f *module.Function) (changed bool) {
	for v := range f.InOrder {
		if o.becomesMarked(v) {
			o.isMarked[v] = true
			changed = true
		}
		if v.Type.Kind != ir.KindPointer && !dxil.IsHandle(v.Type) {
			continue
		}
		found, ok := o.find(v)
		if known := o.of[v]; ok && found != known && known.problem == "" {
			o.of[v] = found
			changed = true
		}
	}
	return changed
}

// becomesMarked follows LLVM, which marks a handle if a walk back from its index meets nonuniformindex.
func (o *origins) becomesMarked(v *ssa.Value) bool {
	if len(o.isMarked) > 0 && slices.ContainsFunc(v.Args, o.carriesMark) {
		return !o.isMarked[v]
	}
	return v.Op == ir.Call && o.CallOf(v).Role == dxil.Marks && !o.isMarked[v]
}

func (o *origins) carriesMark(v *ssa.Value) bool {
	if v.Kind == ssa.Composite {
		return slices.ContainsFunc(v.Args, o.carriesMark)
	}
	return o.isMarked[v] && !dxil.IsHandle(v.Type)
}

func (o *origins) find(v *ssa.Value) (found origin, ok bool) {
	call, isHandle := o.CallOf(v), dxil.IsHandle(v.Type)
	switch {
	case isCreation(call):
		return o.ofCreation(call), true
	case passesOn(call):
		found, ok = o.ofOperand(firstOperand(call))
		if ok && found.isFinished && isHandle {
			found.handleType = v.Type
		}
		return found, ok
	case v.IsMerge():
		return o.ofMerge(v)
	case v.Op == ir.BitCast && v.Args[0].Kind == ssa.Int:
		return origin{problem: "the handle is never given a resource"}, isHandle
	case v.Op == ir.Load:
		return origin{problem: "the handle is kept in memory that cannot be followed"}, isHandle
	}
	return o.foreign(v.Type), isHandle
}

func isCreation(call module.Call) bool {
	return call.Role.Creates() || call.Text == module.CreateHandle
}

// passesOn reports whether an instruction gives a handle or pointer of the same resource as its first operand.
func passesOn(call module.Call) bool {
	switch call.Role {
	case dxil.Points, dxil.Forwards, dxil.Annotates:
		return len(call.Operands) > 0
	}
	return call.DerivesPointer() || call.Is(ir.Freeze)
}

func firstOperand(call module.Call) *ssa.Value {
	if handle := call.Operand("handle"); handle != nil {
		return handle
	}
	return call.Args[0]
}

func (o *origins) ofOperand(v *ssa.Value) (origin, bool) {
	found, ok := o.of[v]
	if !ok && dxil.IsHandle(v.Type) && v.IsConstant() {
		return origin{problem: "the handle is uninitialised on some path"}, true
	}
	return found, ok
}

func (o *origins) foreign(t *ir.Type) origin {
	if !o.IsLibrary() && !o.Options.KeepAll {
		return origin{problem: "the handle comes from outside the module, which only a library allows"}
	}
	return origin{handleType: t, isFinished: t == dxil.Handle}
}

func (o *origins) ofMerge(v *ssa.Value) (merged origin, ok bool) {
	for _, choice := range v.Choices() {
		found, isKnown := o.ofOperand(choice)
		switch {
		case !isKnown:
		case !ok || found.problem != "":
			merged, ok = found, true
		case merged.problem != "":
		case merged.differsOnlyInIndex(found):
			merged.nonUniform = merged.nonUniform || found.nonUniform
		default:
			merged.problem = fmt.Sprintf("the handle may be %s or %s, and DXIL needs exactly one", merged, found)
		}
	}
	if ok && merged.problem == "" && merged.resource == nil && !merged.inHeap {
		merged.problem = "handles from outside the module cannot be merged"
	}
	return merged, ok
}

func (o origin) differsOnlyInIndex(other origin) bool {
	if o.resource != nil && other.resource != nil {
		return other.resource.SameRange(o.resource)
	}
	return o.inHeap && other.inHeap && o.handleType == other.handleType
}

func indexOf(creation module.Call) *ssa.Value {
	if creation.Text == module.CreateHandle {
		return creation.Args[1]
	}
	return creation.Operand("index")
}

func (o *origins) ofCreation(call module.Call) origin {
	if call.Intrinsic == nil && call.Text != module.CreateHandle {
		return origin{handleType: call.Type, isFinished: true}
	}
	found := origin{handleType: call.Type, inHeap: call.Role == dxil.IndexesHeap}
	index := indexOf(call)
	if _, err := dxil.PropertiesOf(call.Type, o.Source, o.Layout); err != nil {
		return origin{problem: err.Error()}
	}
	if index == nil || index.Type.Kind != ir.KindInt {
		return origin{problem: "the creation call lacks its index"}
	}
	flag := call.Operand("nonUniform")
	found.nonUniform = index.Kind != ssa.Int && o.isMarked[index] || flag != nil && !flag.IsInt(0)
	if found.inHeap {
		return found
	}
	if call.Text == module.CreateHandle {
		found.resource = o.Analysis.Resources()[call.Args[0].Int]
	} else {
		if slices.ContainsFunc(call.Args[:3], func(arg *ssa.Value) bool { return arg.Kind != ssa.Int }) {
			found.problem = "the registers of the resource are not constant"
			return found
		}
		name := ""
		if base := o.AddressOf(call.Args[len(call.Args)-1]).Base; base.Kind == ssa.Global && base.Source != nil {
			name = analysis.NameIn(base.Source)
		}
		found.resource = o.Analysis.ResourceFor(analysis.NewRequest(call.Type, name, call.Role == dxil.BindsImplicitly, uint32(call.Args[0].Int), uint32(call.Args[1].Int), uint32(call.Args[2].Int)))
	}
	switch {
	case found.resource == nil:
		found.problem = "the resource is not in the binding table, since no path was found that creates it"
	case !found.resource.Bound:
		found.problem = found.resource.Label() + " has no register"
	case found.resource.Size == 1:
		found.nonUniform = false
	}
	return found
}
