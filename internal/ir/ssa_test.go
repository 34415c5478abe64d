package ir

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

// A randomFunction has random edges and operands. Most of its phis match their predecessors.
type randomFunction struct {
	*rand.Rand
	blocks int
}

func (r randomFunction) value(block int) string {
	switch r.IntN(12) {
	case 0:
		return fmt.Sprintf("%%%c%d", "ab"[r.IntN(2)], r.IntN(r.blocks))
	case 1:
		return fmt.Sprintf("%%a%d", r.IntN(block+1))
	}
	return "%n"
}

func (r randomFunction) target() int {
	if r.IntN(40) == 0 {
		return 0
	}
	return 1 + r.IntN(r.blocks-1)
}

func (r randomFunction) phi(block int, preds []int) string {
	switch r.IntN(30) {
	case 0:
		preds = append(preds, r.IntN(r.blocks))
	case 1:
		preds = preds[min(1, len(preds)):]
	}
	var entries []string
	for _, pred := range preds {
		entries = append(entries, fmt.Sprintf("[ %s, %%l%d ]", r.value(pred), pred))
	}
	if len(entries) == 0 {
		return fmt.Sprintf("  %%a%d = freeze i32 %%n\n", block)
	}
	return fmt.Sprintf("  %%a%d = phi i32 %s\n", block, strings.Join(entries, ", "))
}

func (r randomFunction) text(name string) string {
	preds, ends := make([][]int, r.blocks), make([]string, r.blocks)
	for block := range r.blocks {
		targets := []any{r.target(), r.target()}[:r.IntN(3)]
		terminators := []string{"ret void", "br label %%l%d", "br i1 %%c, label %%l%d, label %%l%d"}
		ends[block] = fmt.Sprintf(terminators[len(targets)], targets...)
		for _, target := range targets {
			preds[target.(int)] = append(preds[target.(int)], block)
		}
	}
	text := "define void " + name + "(i32 %n, i1 %c) {\n"
	for block := range r.blocks {
		lines := []string{r.phi(block, preds[block]), fmt.Sprintf("  %%b%d = add i32 %s, 1\n", block, r.value(block))}
		if r.IntN(25) == 0 {
			slices.Reverse(lines)
		}
		text += fmt.Sprintf("l%d:\n%s  %s\n", block, strings.Join(lines, ""), ends[block])
	}
	return text + "}\n"
}

func randomSSA(r *rand.Rand) string { return randomFunction{r, 2 + r.IntN(5)}.text("@f") }

// verdicts asks LLVM whether each module is valid.
func verdicts(t *testing.T, modules []string) []string {
	sample.Run(t, "", "llvm-as-22", "--version")
	const script = `while IFS= read -r -d '|' m; do llvm-as-22 -disable-output <<<"$m" 2>/dev/null; echo $?; done`
	return strings.Fields(sample.Run(t, strings.Join(modules, "|")+"|", "bash", "-c", script))
}

func TestSSAProblemsAreTheVerifiers(t *testing.T) {
	const invoke = "declare i32 @g()\ndefine void @f(i1 %%c) personality ptr @g {\n" +
		"entry:\n  br i1 %%c, label %%try, label %%%s\n" +
		"try:\n  %%v = invoke i32 @g() to label %%ok unwind label %%pad\nok:\n  %s\n  ret void\n" +
		"pad:\n  landingpad i32 cleanup\n  %s\n  ret void\nout:\n  ret void\n}\n"
	const use, other = "%u = freeze i32 %v", "%o = freeze i32 0"
	modules := []string{
		fmt.Sprintf(invoke, "out", use, other),
		fmt.Sprintf(invoke, "out", other, use),
		fmt.Sprintf(invoke, "ok", use, other),
		fmt.Sprintf(invoke, "ok", "%p = phi i32 [ %v, %try ], [ 0, %entry ]", other),
	}
	for seed := range uint64(100) {
		modules = append(modules, randomSSA(rand.New(rand.NewPCG(seed, 2))))
	}
	valid := 0
	for i, status := range verdicts(t, modules) {
		problems := Parse(modules[i]).Problems()
		hasOther := slices.ContainsFunc(problems, func(p Problem) bool { return p.Code != InvalidSSA })
		if hasOther || (len(problems) == 0) != (status == "0") {
			t.Errorf("llvm-as exits with %s, but we find %+v in\n%s", status, problems, modules[i])
		}
		if status == "0" {
			valid++
		}
	}
	if valid < len(modules)/4 || valid > len(modules)*3/4 {
		t.Errorf("%d of %d are valid, which tests too little", valid, len(modules))
	}
}

func TestSSAProblemsFollowEdits(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 3))
		text := randomSSA(r)
		m := Parse(text)
		for range 4 {
			// One line, or two, is replaced by lines from elsewhere in the function, and then comes back.
			line, source := 1+r.IntN(m.LineCount()-3), 1+r.IntN(m.LineCount()-3)
			start, end := m.LineStart(line), m.LineStart(line+r.IntN(3))
			replacement := text[m.LineStart(source):m.LineStart(source+r.IntN(3))]
			switch r.IntN(3) {
			case 0:
				start, end, replacement = sample.RandomEdit(r, text)
			case 1: // two lines change places
				end, replacement = m.LineStart(line+2), m.Line(line+1)+"\n"+m.Line(line)+"\n"
			}
			m, _ = m.Edit(start, end, replacement)
			checkSame(t, m, text[:start]+replacement+text[end:])
			m, _ = m.Edit(start, start+len(replacement), text[start:end])
			checkSame(t, m, text)
		}
	}
}

func TestSSAProblemsAreSilentAroundOtherErrors(t *testing.T) {
	const text = "define void @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  br label %end\nend:\n  ret void\n}\n"
	for broken, want := range map[string]string{
		"br label %end": InvalidSSA, "br label": SyntaxError, "br label %ned": UndefinedName, "": SyntaxError,
	} {
		problems := Parse(strings.Replace(text, "br label %end", broken, 1)).Problems()
		if len(problems) != 1 || problems[0].Code != want {
			t.Errorf("%q: %+v", broken, problems)
		}
	}
}

func TestEditsThatKeepTheEdgesKeepTheGraph(t *testing.T) {
	text := sample.Optimized(200, 1)
	m := Parse(text)
	for old, replacement := range map[string]string{"nsw": "nuw", "mul": "mu", "br label %b3": "br  label %b3"} {
		at := strings.Index(text, old)
		if edited, _ := m.Edit(at, at+len(old), replacement); edited.Functions[0].Graph() != m.Functions[0].Graph() {
			t.Errorf("%q makes a new graph", replacement)
		}
	}
}
