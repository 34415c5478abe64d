package parts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

const (
	whole = `; ModuleID = 'a.ll'
source_filename = "a.ll"
target triple = "dxil-pc-shadermodel6.6-compute"
@g = global i32 0
define void @main() #0 {
  %v = load i32, ptr @g, !note !0
  call void @helper()
  ret void
}
define void @helper() #1 {
  ret void
}
attributes #0 = { "role"="entry" }
attributes #1 = { nounwind }
!0 = !{}
`
	lone = `define void @main() #1 {
  %v = load i32, ptr @g, !note !0
  call void @helper()
  call void @newer()
  ret void
}
`
	dumps = "$ opt -print-changed a.ll\n*** IR Dump At Start ***\n" + whole +
		"*** IR Dump After A on main omitted because no change ***\n*** IR Pass B on main ignored ***\n" +
		"; *** IR Dump After C on main ***\n" + lone +
		"warning: a.hlsl:3:1: unused {\n  3 | }\n1 warning generated.\n" +
		"; *** IR Dump After C on main ***\n" + lone +
		"; *** IR Dump After LICM on loop ***\n\n; Loop:\nbody:\n  %n = add i32 %i, 1\n  br label %head\n" +
		"# *** IR Dump After ISel ***:\n# Machine code for function main\nbb.0:\n  %0:gr32 = COPY $edi\n" +
		"  $eax = COPY %0\ninternal error\n" + whole
	test = `; RUN: split-file %s %t
; RUN: not opt -mtriple=dxil-old %t/a.ll
; RUN: opt -S \
; RUN:   -mtriple=dxil-a %t/a.ll
; RUN: cat %t/b.ll %t/c.ll | opt --mtriple dxil-b
;--- a.ll
define void @f() {
  call void @misspelt()
  ret void
}
;--- b.ll
target triple = "dxil-own"
!all = !{!0}
;--- c.ll
!0 = !{}
#--- script.py
global x
`
)

// describe spells all that a file says of its parts.
func describe(f *File) string {
	var b strings.Builder
	for _, p := range f.Parts {
		m := p.Module
		fmt.Fprintf(&b, "%d %q: %d functions", p.Line, p.Name, len(m.Functions))
		if m.IsFragment() && !m.IsEmpty() {
			fmt.Fprintf(&b, ", a fragment of %d", p.Base)
		}
		if triple, origin := m.TripleWithOrigin(); origin != ir.NoTriple && !m.IsEmpty() {
			fmt.Fprintf(&b, ", %s from %d", triple, origin)
		}
		for _, problem := range m.Problems() {
			fmt.Fprintf(&b, ", line %d: %s", p.Line+m.StmtLine(problem.Stmt), problem.Message)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		dumps: `0 "": 0 functions
1 "At Start": 2 functions, dxil-pc-shadermodel6.6-compute from 2
19 "After C on main": 1 functions, a fragment of 1, dxil-pc-shadermodel6.6-compute from 2
29 "After C on main": 1 functions, a fragment of 1, dxil-pc-shadermodel6.6-compute from 2
36 "After LICM on loop": 0 functions
42 "After ISel": 0 functions
48 "Module a.ll": 2 functions, dxil-pc-shadermodel6.6-compute from 2
`,
		test: `0 "": 0 functions
5 "a.ll": 1 functions, dxil-a from 3, line 7: @misspelt is not defined
10 "b.ll": 0 functions, a fragment of -1, dxil-own from 2
13 "c.ll": 0 functions, a fragment of -1, dxil-b from 3
15 "script.py": 0 functions
`,
		lone:                                    "0 \"\": 1 functions, a fragment of -1\n",
		";--- helpers\n@a = alias i8, ptr @b\n": "0 \"\": 0 functions, line 1: @b is not defined\n",
		"; *** IR Dump After A ***\n" + strings.Replace(whole, "ptr @g", "ptr @h", 1): `0 "After A": 2 functions, ` +
			"dxil-pc-shadermodel6.6-compute from 2, line 6: @h is not defined\n",
	} {
		for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
			if got := describe(Parse(strings.ReplaceAll(text, "\n", lineBreak), "")); got != want {
				t.Errorf("with %q, got\n%swant\n%s", lineBreak, got, want)
			}
		}
	}
}

func TestTheOverrideWins(t *testing.T) {
	for _, f := range []*File{Parse(test, "dxil-mine"), Parse(dumps, "dxil-mine")} {
		for _, p := range f.Modules() {
			if triple, origin := p.Module.TripleWithOrigin(); triple != "dxil-mine" || origin != ir.TripleFromOverride {
				t.Errorf("%s has %s from %d", p.Name, triple, origin)
			}
		}
	}
}

func TestAFragmentBorrowsAllButBodies(t *testing.T) {
	m := Parse(dumps, "").Parts[2].Module
	helper := m.Lookup("@helper")
	if !helper.IsBorrowed() || helper.Op != ir.Declare || m.Function("@helper") != nil || m.StmtLine(helper) != 0 {
		t.Errorf("@helper is %+v", helper)
	}
	if role, _ := m.Attribute(m.Lookup("@main"), "role"); role != "entry" {
		t.Errorf("@main, whose group was renumbered, has the role %q", role)
	}
	var names []string
	for s := range m.Visible() {
		names = append(names, s.Name)
	}
	if got := strings.Join(names, " "); got != "@main source_filename triple @g @helper #0 #1 !0" {
		t.Errorf("it sees %s", got)
	}
}

func TestAnEditLeavesOtherPartsAlone(t *testing.T) {
	before := Parse(dumps, "")
	at := strings.Index(dumps, "%v")
	after, change := before.Edit(at, at+2, "%longer")
	if change.Before != before.Parts[1].Module || change.After != after.Parts[1].Module || len(change.Added) != 1 {
		t.Errorf("the change is %+v", change)
	}
	at = strings.Index(dumps, "LICM")
	renamed, _ := before.Edit(at, at, "Loop")
	for i, p := range before.Parts {
		if i != 1 && after.Parts[i].Module != p.Module || i != 4 && renamed.Parts[i].Module != p.Module {
			t.Errorf("part %d was made again", i)
		}
	}
}

func TestEditEqualsFreshParse(t *testing.T) {
	insertions := []string{
		"\n", ";--- d.ll\n", "; *** IR Dump After D ***\n", "; ModuleID = 'b'\n", "; RUN: split-file\n",
	}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		text := []string{dumps, test, whole, strings.ReplaceAll(dumps, "\n", "\r\n")}[seed%4]
		f := Parse(text, "")
		for range 10 {
			start, end, replacement := sample.RandomEdit(r, text)
			if r.IntN(8) == 0 {
				replacement = insertions[r.IntN(len(insertions))]
			}
			f, _ = f.Edit(start, end, replacement)
			text = text[:start] + replacement + text[end:]
			if got, want := describe(f), describe(Parse(text, "")); got != want || f.Slice(0, f.Len()) != text {
				t.Fatalf("seed %d: edited\n%sfresh\n%sin\n%s", seed, got, want, text)
			}
		}
		checkPositions(t, f, ir.Parse(text))
	}
}

func checkPositions(t *testing.T, f *File, want *ir.Module) {
	for line := range max(f.LineCount(), want.LineCount()) {
		start := f.LineStart(line)
		if start != want.LineStart(line) || f.LineOf(start) != line || f.Line(line) != want.Line(line) {
			t.Fatalf("line %d is %q at %d, want %q", line, f.Line(line), start, want.Line(line))
		}
	}
}

func TestOptsDumpsHaveNoProblems(t *testing.T) {
	const loop = "define i32 @sum(i32 %n) {\nentry:\n  br label %head\nhead:\n" +
		"  %i = phi i32 [ 0, %entry ], [ %j, %head ]\n" +
		"  %v = load volatile i32, ptr @g\n  %j = add i32 %i, %v\n  %c = icmp slt i32 %j, %n\n" +
		"  br i1 %c, label %head, label %exit\nexit:\n  ret i32 %j\n}\n"
	for _, flags := range []string{"-print-after-all", "-print-changed", "-print-before-all -print-module-scope"} {
		f := Parse(sample.Run(t, whole+loop, "sh", "-c", "opt-22 -S -O1 "+flags+" 2>&1"), "")
		if got := describe(f); len(f.Modules()) < 4 || strings.Contains(got, ", line ") {
			t.Errorf("%s:\n%s", flags, got)
		}
	}
}

func FuzzParseAndEdit(f *testing.F) {
	f.Add(dumps, uint16(40), uint8(3), "\n")
	f.Add(test, uint16(170), uint8(0), ";--- ")
	f.Fuzz(func(t *testing.T, text string, at uint16, length uint8, replacement string) {
		start := min(int(at), len(text))
		end := min(start+int(length), len(text))
		edited, _ := Parse(text, "").Edit(start, end, replacement)
		text = text[:start] + replacement + text[end:]
		if got, want := describe(edited), describe(Parse(text, "")); got != want {
			t.Fatalf("edited\n%sfresh\n%sin\n%s", got, want, text)
		}
		checkPositions(t, edited, ir.Parse(text))
	})
}

func BenchmarkDumpOf200Passes(b *testing.B) {
	var dump sample.Text
	for pass := range 200 {
		dump.Line("; *** IR Dump After Pass%d on [module] ***\n%s", pass, sample.Optimized(2000+pass/4*20, 2))
	}
	for b.Loop() {
		for _, p := range Parse(dump.String(), "").Parts {
			p.Module.Problems()
		}
	}
}
