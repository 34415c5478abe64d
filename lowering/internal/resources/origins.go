package resources

import (
	"fmt"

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
// every merge knows the range in which it chooses an index. The analysis has judged the accesses already; a merge of
// two ranges is left only where it could not be sure.
type origins struct {
	*module.Module
	of map[*ssa.Value]origin
}

func findOrigins(f *module.Function) *origins {
	o := &origins{Module: f.Module, of: map[*ssa.Value]origin{}}
	for _, param := range f.Params {
		if dxil.IsHandle(param.Type) {
			o.of[param] = o.foreign(param.Type)
		}
	}
	var references []*ssa.Value
	for v := range f.InOrder {
		if v.Type.Kind == ir.KindPointer || dxil.IsHandle(v.Type) {
			references = append(references, v)
		}
	}
	for changed := true; changed; {
		changed = o.sweep(references)
	}
	return o
}

func (o *origins) sweep(references []*ssa.Value) (changed bool) {
	for _, v := range references {
		o.Poll()
		found, ok := o.find(v)
		if known := o.of[v]; ok && found != known && known.problem == "" {
			o.of[v] = found
			changed = true
		}
	}
	return changed
}

func (o *origins) find(v *ssa.Value) (found origin, ok bool) {
	call, isHandle := o.CallOf(v), dxil.IsHandle(v.Type)
	switch {
	case module.IsCreation(v):
		return o.ofCreation(v), true
	case call.Role.Creates():
		return origin{handleType: v.Type, isFinished: true}, isHandle
	case call.IsResourceIntrinsic() && call.Intrinsic == nil:
		return origin{}, false // which leaves it to be reported as an access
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

func (o *origins) ofCreation(call *ssa.Value) origin {
	c, index := o.CreationBy(call)
	if c.Problem != "" {
		return origin{problem: c.Problem}
	}
	found := origin{handleType: call.Type, nonUniform: c.IsFlagged || c.IsMarked && index.Kind != ssa.Int}
	if c.Resource.Heap {
		found.inHeap = true
		return found
	}
	found.resource = c.Resource
	found.nonUniform = found.nonUniform && c.Resource.Size != 1
	return found
}
