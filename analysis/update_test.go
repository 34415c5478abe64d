package analysis_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

// describe asks a result everything.
func describe(result *analysis.Result) string {
	var t sample.Text
	m := result.Module
	for _, d := range result.Diagnostics() {
		t.Line("%d %q %s %s, %d notes", m.Offset(d.Stmt), d.Stmt.Source(d.Span), d.Code, d.Message, len(d.Related))
		for _, fix := range result.Fixes(d) {
			t.Line("%s, %d edits", fix.Title, len(fix.Edits))
		}
	}
	for _, r := range result.Resources() {
		t.Line("%s %v %d", r.Declaration(), r.Traits(), m.Offset(result.DeclaringCall(r)))
	}
	for _, h := range result.Handles() {
		same, maybe := result.Aliases(h.Stmt, 1)
		t.Line("%d %v %v %d %d %d", m.Offset(h.Stmt), h.Strings(), h.Key != "", same.Count, maybe.Count,
			len(result.CreationsOf(h.Stmt)))
	}
	for _, access := range result.Accesses() {
		t.Line("%d %v", m.Offset(access.Stmt), access.Strings())
	}
	for s := range m.StmtsBetween(0, m.Len()) {
		t.WriteString(result.MemberOf(s) + fmt.Sprint(len(result.Refactorings(s)), len(result.Passings(s))))
	}
	return t.String()
}

var rounds = flag.Int("rounds", 25, "how many series of random edits each file gets")

func TestUpdateEqualsFreshAnalysis(t *testing.T) {
	files := sample.Files(t)
	files["unoptimized"] = sample.Unoptimized(100)
	files["listing"] = sample.Listing(60)
	files["debug"] = sample.WithDebugInfo(80)
	for seed, name := range sample.Names(files) {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		for range *rounds {
			text, edits := files[name], ""
			result := analyze(t, text)
			for range 4 {
				m, changes := result.Module, []ir.Change{}
				for range 1 + r.IntN(2) {
					start, end, replacement := sample.RandomEdit(r, text)
					edits += fmt.Sprintf("%q to %q at %d\n", text[start:end], replacement, start)
					next, change := m.Edit(start, end, replacement)
					m, changes, text = next, append(changes, change), text[:start]+replacement+text[end:]
				}
				edits += "update\n"
				result, _ = result.Update(t.Context(), m, changes)
				if got, want := describe(result), describe(analyze(t, text)); got != want {
					t.Fatalf("updated:\n%s\nfresh:\n%s\nof %s after:\n%s", got, want, name, edits)
				}
			}
		}
	}
}

func TestEditsThatTouchNoHandleResolveNothing(t *testing.T) {
	for _, c := range []struct {
		text, old, new string
		resolves       bool
	}{
		{sample.Optimized(200, 1), "mul nsw", "add", false},
		{sample.Optimized(200, 1), "  %v1.3 =", "  %half = fadd flo\n  %v1.3 =", false},
		{sample.Listing(200), "fmul fast", "fdiv", false},
		{sample.Unoptimized(200), "  store i32 %s1.0", "  %twice = mul i32 %s1.0, 2\n  store i32 %s1.0", false},
		{sample.WithDebugInfo(200), "column: 7", "column: 8", false},
		{sample.Optimized(200, 1), "binding(i32 0", "binding(i32 1", true},
	} {
		before, at := analyze(t, c.text), strings.Index(c.text, c.old)
		if after := edit(t, before, at, at+len(c.old), c.new); after.SharesResolution(before) == c.resolves {
			t.Errorf("%q to %q: resolved again is %v", c.old, c.new, !c.resolves)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, text := range sample.Files(f) {
		f.Add(text, uint64(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		start, end, replacement := sample.RandomEdit(rand.New(rand.NewPCG(seed, 5)), text)
		got, want := describe(edit(t, analyze(t, text), start, end, replacement)), describe(analyze(t,
			text[:start]+replacement+text[end:]))
		if got != want {
			t.Fatalf("updated:\n%s\nfresh:\n%s", got, want)
		}
	})
}
