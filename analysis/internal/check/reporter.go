package check

import (
	"fmt"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/uniformity"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A reporter gives the rules the facts of one version, and collects their findings.
type reporter struct {
	*fact.Facts
	*standing
	findings []*Diagnostic
	seen     map[finding]bool
	counts   map[string]int // by code

	firstStores map[slot]*ir.Stmt     // of new handles
	usages      map[*ir.Stmt]*usage   // by the header of an entry point
	sequences   map[*ir.Stmt]sequence // by the header of a function
	unknown     unknownHandles

	liveCode    map[*ir.Function]map[*ir.Stmt]bool // made on first use
	isScreening bool                               // only suspects are sought, and findings will be dropped
	isSuspect   bool                               // the rules must see the subject at hand again after any edit
	uniformity  *uniformity.Analysis               // made on first use
}

type finding struct {
	at      fact.Location
	message string
}

// report adds a finding with its code's severity, for the caller to complete. It returns nil if the finding is not
// added: another calling context has made it already, or it could not be shown.
func (r *reporter) report(code string, at fact.Location, format string, args ...any) *Diagnostic {
	r.revisit()
	if r.counts[code] > MaxDiagnostics || at.Stmt.IsBorrowed() {
		return nil
	}
	message := printable.Text(fmt.Sprintf(format, args...))
	key := finding{at, message}
	if r.seen[key] {
		return nil
	}
	d := &Diagnostic{Location: at, Code: code, Severity: checks[rankOf(code)].Severity, Message: message}
	r.seen[key] = true
	r.counts[d.Code]++
	r.findings = append(r.findings, d)
	return d
}

// rankOf returns the position of a code in the table of checks.
func rankOf(code string) int {
	return slices.IndexFunc(checks, func(c Check) bool { return c.Code == code })
}

// revisit has the rules run on the subject at hand again after any edit, even if they say nothing now.
func (r *reporter) revisit() { r.isSuspect = true }
