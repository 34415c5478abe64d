package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
)

func (r *reporter) unfollowedAccess(u *use) {
	if u.Limit != resource.NoLimit {
		r.report(CodeLimit, u.location(), "%s is not followed, since %s; this access is not checked",
			u.node().Location().Text(), u.Limit)
	}
}

func (r *reporter) unfollowedCreation(h *handle) {
	if h.Context.Limit == resource.WorkLimit {
		return // the whole function is reported
	}
	if h.Limit != resource.NoLimit {
		r.report(CodeLimit, fact.HeadOf(h.Stmt()),
			"the registers of this handle are not followed, since %s; resources may be missing from the table", h.Limit)
	}
	for _, t := range h.Targets {
		// An index from a large table is no better known without the limit.
		if limit := t.Element.Limit; limit != resource.NoLimit && limit != resource.CellLimit {
			r.report(CodeLimit, fact.HeadOf(h.Stmt()),
				"the index of this handle is not followed, since %s; its range is not checked", limit)
		}
	}
}

func (r *reporter) unfollowedFunctions() {
	for _, c := range r.Contexts {
		switch c.Limit {
		case resource.NoLimit:
		case resource.DepthLimit:
			r.report(CodeLimit, fact.HeadOf(c.Plan.Steps[c.LimitStep].Stmt),
				"this call is not followed, since %s; the accesses behind it are not checked", c.Limit)
		default:
			r.report(CodeLimit, fact.HeadOf(c.Plan.Header),
				"this function is not followed, since %s; its accesses are not checked", c.Limit)
		}
	}
}
