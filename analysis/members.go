package analysis

import "dxil-lsp/internal/ir"

// MemberOf names what an instruction reads or writes within a cbuffer or a structured buffer's element.
func (a *Result) MemberOf(*ir.Stmt) string { return "" }
