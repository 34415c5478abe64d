package check

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (r *reporter) invalidAccess(u *use) {
	for _, t := range u.Targets {
		if t.Shape().Kind == dxil.InvalidKind || u.Approximate || t.IsInDoubt() {
			continue
		}
		if reason := u.forbiddenFor(t.Shape()); reason != "" {
			r.report(codeInvalidAccess, u.location(), "%s %s", subject(t), reason)
		}
		if u.Kind == dxil.Query {
			r.lackingFields(u, t)
		}
	}
}

// subject starts a sentence about what a target's type forbids.
func subject(t resource.Target) string {
	switch {
	case t.Resource.Heap:
		return fmt.Sprintf("%s is a %s, which", t, t.Shape().TypeName())
	case t.Resource.Name == "":
		return t.Resource.String()
	}
	return fmt.Sprintf("%s is a %s, which", t.Resource, t.Shape().TypeName())
}

// forbiddenFor completes a subject, or returns "".
func (u *use) forbiddenFor(shape *resource.Shape) string {
	call, kind := u.Call(), shape.Kind
	switch {
	case u.Kind.Modifies() && shape.Class != dxil.UAV:
		return "is read-only; only an RW resource can be written"
	case u.Kind == dxil.CounterUpdate && kind != dxil.StructuredBuffer:
		return "has no counter; only an RWStructuredBuffer has one"
	case call.Op == nil || !dxil.IsHandle(call.Stmt.Args[u.Position].Type):
		if kind == dxil.SamplerKind || kind.IsCube() || kind.IsFeedback() {
			return "has no elements to point to"
		}
		return ""
	}
	parameter := call.Op.Params.Index(call.NameAt(u.Position))
	if parameter < 0 {
		return ""
	}
	if want, ok := call.Op.Accepts(parameter, shape.Properties); !ok {
		return fmt.Sprintf("does not fit %s; this operand must be %s", call.Op.Name, want)
	}
	if call.Intrinsic != nil && call.Op.Code == dxil.OpGetDimensions {
		return lackingDimension(call.Intrinsic, shape)
	}
	return ""
}

func lackingDimension(in *dxil.Intrinsic, shape *resource.Shape) string {
	has := shape.Dimensions()
	for _, field := range in.DimensionFields() {
		wanted := []string{"width", "second dimension", "third dimension", "mip levels"}[field]
		if field == 3 && strings.Contains(in.Name, ".ms.") {
			wanted = "samples"
		}
		if has[field] == "" || field == 3 && has[field] != wanted {
			return fmt.Sprintf("has no %s; it has only: %s", wanted, dimensionList(has))
		}
	}
	return ""
}

func dimensionList(fields [4]string) string {
	return strings.Join(slices.DeleteFunc(fields[:], func(name string) bool { return name == "" }), ", ")
}

// lackingFields finds the reads of a %dx.types.Dimensions field that the resource does not have.
func (r *reporter) lackingFields(u *use, t resource.Target) {
	call, has := u.Call(), t.Shape().Dimensions()
	if call.Intrinsic != nil || call.Op == nil || call.Op.Code != dxil.OpGetDimensions || has[0] == "" {
		return
	}
	r.revisit()
	for _, user := range u.Context.Plan.Users(u.Index) {
		read := fact.Site{Context: u.Context, Index: user}
		if read.Step().Op != ir.ExtractValue || !read.Reached() {
			continue
		}
		field, _ := read.Stmt().Args[1].Uint32()
		if int(field) >= len(has) || has[field] != "" {
			continue
		}
		d := r.report(codeInvalidAccess, u.location(),
			"%s has no dimension %d; it has only: %s", subject(t), field, dimensionList(has))
		if d != nil {
			d.note(fact.HeadOf(read.Stmt()), "field %d is read here", field)
		}
	}
}

func (r *reporter) shaderModel(c *call) {
	if c.Op == nil {
		return
	}
	name, needed := c.Op.Name, c.Op.Model
	if c.Intrinsic != nil {
		name, needed = "llvm."+c.Intrinsic.Name, c.Intrinsic.Model()
	} else if c.Role == dxil.WrapsGlobal { // DXC also writes it for lib_6_1 and lib_6_2
		needed = dxil.SM61
	}
	if r.Model == 0 || needed <= max(r.Model, dxil.SM60) || c.Intrinsic != nil && !r.canRun(c.Function, c.Stmt) {
		return
	}
	r.report(codeShaderModel, fact.HeadOf(c.Stmt),
		"%s needs shader model %s, but the module states %s; raise the model", name, needed, r.Model)
}
