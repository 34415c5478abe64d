package lowering

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// An origin is what DXIL needs to be constant about a handle, or about a pointer into a resource.
type origin struct {
	resource   *analysis.Resource // nil for a heap, and for a handle from outside the module
	handleType *ir.Type
	inHeap     bool
	nonUniform bool
	problem    string // why it cannot be accessed
}

// findOrigins runs on a function whose handles are all SSA values, so that only phis and selects can merge them.
func (l *lowerer) findOrigins(f *ssa.Func) map[*ssa.Value]origin {
	origins, marked := map[*ssa.Value]origin{}, map[*ssa.Value]bool{}
	for _, param := range f.Params {
		if dxil.IsHandle(param.Type) {
			origins[param] = l.foreignOrigin(param.Type)
		}
	}
	for changed := true; changed; {
		changed = false
		for v := range f.InOrder {
			// LLVM marks a handle if a walk back from its index meets nonuniformindex.
			if !marked[v] && (l.intrinsicOf(v) == dxil.NonUniformIndex || len(marked) > 0 && anyMarked(v.Args, marked)) {
				marked[v], changed = true, true
			}
			if o, ok := l.originOf(v, origins, marked); ok && o != origins[v] && origins[v].problem == "" {
				origins[v], changed = o, true
			}
		}
	}
	return origins
}

func anyMarked(values []*ssa.Value, marked map[*ssa.Value]bool) bool {
	for _, v := range values {
		if marked[v] && !dxil.IsHandle(v.Type) || v.Kind == ssa.Composite && anyMarked(v.Args, marked) {
			return true
		}
	}
	return false
}

func (l *lowerer) originOf(v *ssa.Value, origins map[*ssa.Value]origin, marked map[*ssa.Value]bool) (o origin, ok bool) {
	isHandle := dxil.IsHandle(v.Type)
	if !isHandle && v.Type.Kind != ir.KindPointer {
		return o, false
	}
	switch name := l.intrinsicOf(v); {
	case strings.HasPrefix(name, "dx.resource.handlefrom"):
		return l.creationOrigin(v, name, marked), true
	case len(v.Args) > 0 && (v.DerivesPointer() || v.Op == ir.Freeze || name == dxil.GetPointer || name == dxil.GetBasePointer ||
		name == dxil.CastHandle || name == dxil.AnnotateCoherence):
		return operandOrigin(v.Args[0], origins)
	case v.Op == ir.Phi || v.Op == ir.Select:
		return mergedOrigin(v, origins)
	case v.Op == ir.BitCast && v.Args[0].Kind == ssa.Int:
		return origin{problem: "the handle is never given a resource"}, isHandle
	}
	return l.foreignOrigin(v.Type), isHandle
}

func operandOrigin(v *ssa.Value, origins map[*ssa.Value]origin) (origin, bool) {
	o, ok := origins[v]
	if !ok && dxil.IsHandle(v.Type) && v.IsConstant() {
		return origin{problem: "the handle is uninitialised on some path"}, true
	}
	return o, ok
}

func (l *lowerer) foreignOrigin(t *ir.Type) origin {
	if l.stage != dxil.Library {
		return origin{problem: "the handle comes from outside the module, or from memory that cannot be followed"}
	}
	return origin{handleType: t}
}

func mergedOrigin(v *ssa.Value, origins map[*ssa.Value]origin) (merged origin, ok bool) {
	inputs := v.Args
	if v.Op == ir.Select {
		inputs = inputs[1:]
	}
	for _, input := range inputs {
		o, known := operandOrigin(input, origins)
		switch {
		case !known:
		case !ok || o.problem != "":
			merged, ok = o, true
		case merged.problem != "":
		case o.resource != nil && merged.resource != nil && o.resource.SameRange(merged.resource),
			o.inHeap && merged.inHeap && o.handleType == merged.handleType:
			merged.nonUniform = merged.nonUniform || o.nonUniform
		default:
			merged.problem = fmt.Sprintf("the handle may be %s or %s, and DXIL needs exactly one", merged, o)
		}
	}
	if ok && merged.problem == "" && merged.resource == nil && !merged.inHeap {
		merged.problem = "handles from outside the module cannot be merged"
	}
	return merged, ok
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

// indexOperand returns the position of a creation call's index.
func indexOperand(name string) int {
	if name == dxil.HandleFromHeap {
		return 0
	}
	return 3
}

func (l *lowerer) creationOrigin(v *ssa.Value, name string, marked map[*ssa.Value]bool) origin {
	o, position := origin{handleType: v.Type, inHeap: name == dxil.HandleFromHeap}, indexOperand(name)
	if _, err := dxil.PropertiesOf(v.Type, l.source, l.layout); err != nil {
		return origin{problem: err.Error()}
	} else if len(v.Args) <= position || v.Args[position].Type.Kind != ir.KindInt {
		return origin{problem: "the creation call lacks its index"}
	}
	index, flag := v.Args[position], v.Args[min(position+1, len(v.Args)-1)]
	o.nonUniform = index.Kind != ssa.Int && marked[index] || flag.Type == ir.I1 && !flag.IsInt(0)
	if o.inHeap {
		return o
	}
	if slices.ContainsFunc(v.Args[:3], func(arg *ssa.Value) bool { return arg.Kind != ssa.Int }) {
		o.problem = "the registers of the resource are not constant"
		return o
	}
	switch o.resource = l.requestedBy(v, name); {
	case o.resource == nil:
		o.problem = "the resource is not in the binding table, since no path was found that creates it"
	case !o.resource.Bound:
		o.problem = o.resource.Label() + " has no register"
	case o.resource.Size == 1:
		o.nonUniform = false
	}
	return o
}

func (l *lowerer) requestedBy(v *ssa.Value, intrinsic string) *analysis.Resource {
	if resource, ok := v.Aux.(*analysis.Resource); ok {
		return resource
	}
	first, second, size, name := v.Args[0], v.Args[1], v.Args[2], ""
	if base := l.module.AddressOf(v.Args[len(v.Args)-1]).Base; base.Kind == ssa.Global {
		name = analysis.NameIn(base.Source)
	}
	isImplicit := intrinsic == dxil.HandleFromImplicitBinding
	return l.analysis.ResourceFor(analysis.NewRequest(v.Type, name, isImplicit, uint32(first.Int), uint32(second.Int), uint32(size.Int)))
}
