package ir

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

// dump spells all that a module says, so that two can be compared. It also checks that spans nest.
func dump(t testing.TB, m *Module) string {
	var b strings.Builder
	for s := range m.StmtsBetween(0, m.Len()) {
		fmt.Fprintf(&b, "%d:%d %d %q %v %s", m.StmtLine(s), m.Offset(s), s.Op, s.Name, s.Span, m.TypeOf(s))
		if s.Span.Start > s.Span.End || int(s.Span.End) > len(s.text) {
			t.Fatalf("span %v leaves %q", s.Span, s.text)
		}
		for ref := range s.Uses() {
			if ref.Span.Start < s.Span.Start || ref.Span.End > s.Span.End {
				t.Fatalf("use %v leaves %q", ref, s.text)
			}
			if definition := m.Resolve(s, ref); definition != nil {
				fmt.Fprintf(&b, " %s@%d", ref.Name, m.Offset(definition))
			}
		}
		b.WriteByte('\n')
	}
	for _, f := range m.Functions {
		fmt.Fprintf(&b, "function %d-%d", m.Offset(f.Header), m.Offset(f.Last()))
		for _, block := range f.Blocks() {
			fmt.Fprintf(&b, " %s[%d:%d]", f.NameOf(block.Label), block.Start, block.End)
		}
		b.WriteByte('\n')
	}
	for _, p := range m.Problems() {
		fmt.Fprintf(&b, "%d %q %s %s\n", m.Offset(p.Stmt), p.Stmt.Source(p.Span), p.Code, p.Message)
		if p.Definition != nil {
			fmt.Fprintf(&b, "\tsee %d\n", m.Offset(p.Definition))
		}
	}
	return b.String()
}

func checkSame(t testing.TB, edited *Module, text string) {
	if got := edited.Slice(0, edited.Len()); got != text {
		t.Fatalf("the text is\n%q, want\n%q", got, text)
	}
	got, want := strings.Split(dump(t, edited), "\n"), strings.Split(dump(t, Parse(text)), "\n")
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("edited: %q\nfresh:  %q\nin:\n%s", got[i:min(i+2, len(got))], want[i:min(i+2, len(want))], text)
		}
	}
}

func TestEditEqualsFreshParse(t *testing.T) {
	files := sample.Files(t)
	files["long"], files["listing"] = sample.Optimized(700, 2), sample.Listing(300)
	for seed, name := range sample.Names(files) {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		for range 12 {
			text := files[name]
			m := Parse(text)
			for range 12 {
				start, end, replacement := sample.RandomEdit(r, text)
				m, _ = m.Edit(start, end, replacement)
				text = text[:start] + replacement + text[end:]
				checkSame(t, m, text)
			}
		}
	}
}

func TestEditSharesUntouchedStatements(t *testing.T) {
	text := sample.Optimized(2000, 2)
	before := Parse(text)
	at := strings.Index(text, "nsw")
	after, change := before.Edit(at, at+3, "nuw")
	if len(change.Removed) != 1 || len(change.Added) != 1 || change.Added[0].Flags != NUW {
		t.Fatalf("the change is %+v", change)
	}
	if after.Functions[1] != before.Functions[1] || after.Functions[0].Body()[900] != before.Functions[0].Body()[900] {
		t.Error("an untouched function or instruction was made again")
	}
	if before.Slice(at, at+3) != "nsw" {
		t.Error("the old version changed")
	}
}

func TestTypingAnInstructionKeepsTheStructure(t *testing.T) {
	text := sample.Optimized(200, 1)
	m, at := Parse(text), strings.Index(text, "  store")
	structure := m.Functions[0].flow
	m, _ = m.Edit(at, at, "\n")
	for i, typed := range "  %sum = add i32 %v0.1, 7" {
		m, _ = m.Edit(at+i, at+i, string(typed))
		if m.Functions[0].flow != structure {
			t.Fatalf("the body was linked again at %q", m.Slice(at, at+i+1))
		}
	}
}

func TestInsertingAtOneSpotOutlastsTheGap(t *testing.T) {
	text := "define void @f() {\n  ret void\n}\n"
	m, at := Parse(text), len("define void @f() {\n")
	for i := range 100 {
		line := fmt.Sprintf("  %%v%d = add i32 1, 2\n", i)
		m, _ = m.Edit(at, at, line)
		text = text[:at] + line + text[at:]
	}
	checkSame(t, m, text)
}

func TestNamesOutlastFoldingTheirChanges(t *testing.T) {
	const header, twice, gone = "define void @f() {\n", "  %twice = add i32 1, 2\n", "  %gone = add i32 1, 2\n"
	text := header + gone + twice + twice + "  %user = add i32 %gone, %twice\n  ret void\n}\n"
	m := Parse(text)
	replace := func(start, length int, added string) {
		m, _ = m.Edit(start, start+length, added)
		text = text[:start] + added + text[start+length:]
	}
	replace(len(header), len(gone), "")
	for i := range maxDelta + 2 {
		replace(strings.Index(text, "  ret"), 0, fmt.Sprintf("  %%v%d = add i32 %%user, 2\n", i))
	}
	checkSame(t, m, text)
	replace(len(header), len(twice), "")
	checkSame(t, m, text)
}

func TestSharesParseAsOne(t *testing.T) {
	for name, text := range sample.Files(t) {
		text += "/* a comment\n%not = a statement\n%nor = this\n" + text[:len(text)/2] + "*/\n"
		parse := func(shares int) []*Stmt { return slices.Collect(parseAll(text, shares).from(0)) }
		want := parse(1)
		for shares := 2; shares < 9; shares++ {
			if !slices.EqualFunc(parse(shares), want, sameParse) {
				t.Errorf("%s differs in %d shares", name, shares)
			}
		}
	}
}

func FuzzParseAndEdit(f *testing.F) {
	for _, text := range sample.Files(f) {
		f.Add(text, uint16(len(text)/2), uint8(3), "\n%x = ")
	}
	f.Fuzz(func(t *testing.T, text string, at uint16, length uint8, replacement string) {
		start := min(int(at), len(text))
		end := min(start+int(length), len(text))
		m, _ := Parse(text).Edit(start, end, replacement)
		checkSame(t, m, text[:start]+replacement+text[end:])
	})
}
