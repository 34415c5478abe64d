package uniformity_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/analysis/internal/uniformity"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

var kindNames = map[uniformity.StepKind]string{
	uniformity.Source: "source", uniformity.Load: "load", uniformity.Store: "store",
	uniformity.Argument: "argument", uniformity.Branch: "branch", uniformity.LoopExit: "exit",
}

func spell(chain []uniformity.Step) string {
	if chain == nil {
		return "uniform"
	}
	var words []string
	for _, step := range chain {
		words = append(words, kindNames[step.Kind])
	}
	return strings.Join(words, " ")
}

func questions(m *ir.Module) (calls []*ir.Stmt) {
	for _, f := range m.Functions {
		for _, s := range f.Body() {
			if s.Callee() == "@ask" {
				calls = append(calls, s)
			}
		}
	}
	return calls
}

// Each call of @ask in testdata is a question, and its comment is the answer: "uniform", or the steps of the chain.
func TestAnswers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.ll")
	if len(paths) == 0 {
		t.Fatal("no test data")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		m := ir.Parse(string(text) + "\ndeclare void @ask(i32)\n")
		for _, problem := range m.Problems() {
			t.Errorf("%s: %s: %s", path, problem.Stmt.Source(problem.Stmt.Span), problem.Message)
		}
		shared := uniformity.New(m, dxil.LayoutOf(m))
		for _, s := range questions(m) {
			comment, _, _ := strings.Cut(s.Trailer(), "\n")
			want := strings.Trim(comment, "; \r")
			alone := spell(uniformity.New(m, dxil.LayoutOf(m)).Divergence(s, &s.Args[1]))
			if alone != want {
				t.Errorf("%s: %s: %s: got %s, want %s", path, m.FunctionOf(s).Name(), s.Source(s.Span), alone, want)
			}
			if varies := shared.Divergence(s, &s.Args[1]) != nil; varies != (want != "uniform") {
				t.Errorf("%s: %s: earlier questions changed the answer", path, s.Source(s.Span))
			}
		}
	}
}

func TestCallsNarrowTheQuestion(t *testing.T) {
	m := ir.Parse(`define void @helper(i32 %i) {
  call void @ask(i32 %i)
  ret void
}
define void @main() {
  %t = call i32 @llvm.dx.thread.id(i32 0)
  call void @helper(i32 1)
  call void @helper(i32 %t)
  ret void
}`)
	a, s, main := uniformity.New(m, dxil.LayoutOf(m)), questions(m)[0], m.Function("@main").Body()
	ask := func(calls ...*ir.Stmt) string { return spell(a.Divergence(s, &s.Args[1], calls...)) }
	got := fmt.Sprint(ask(main[1]), ", ", ask(main[2]), ", ", ask())
	if want := "uniform, source argument, source argument"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLongChain(t *testing.T) {
	var text strings.Builder
	text.WriteString("define void @main() {\nb0:\n  %v0 = call i32 @llvm.dx.thread.id(i32 0)\n")
	const links = 5000
	for i := range links {
		fmt.Fprintf(&text, "  %%c%d = icmp eq i32 %%v%[1]d, 0\n  br i1 %%c%[1]d, label %%t%[1]d, label %%b%d\n", i, i+1)
		fmt.Fprintf(&text, "t%d:\n  br label %%b%d\nb%[2]d:\n", i, i+1)
		fmt.Fprintf(&text, "  %%v%[2]d = phi i32 [0, %%b%[1]d], [1, %%t%[1]d]\n", i, i+1)
	}
	fmt.Fprintf(&text, "  call void @ask(i32 %%v%d)\n  ret void\n}\n", links)
	m := ir.Parse(text.String())
	a, s := uniformity.New(m, dxil.LayoutOf(m)), questions(m)[0]
	got := spell(a.Divergence(s, &s.Args[1]))
	if want := "source" + strings.Repeat(" branch", 7); got != want || a.GaveUp() {
		t.Errorf("got %s, want %s; gave up: %v", got, want, a.GaveUp())
	}
}

func TestGivesUpOnCallsThatDouble(t *testing.T) {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "define i32 @f%d(i32 %%x) {\n  %%y = call i32 @f%d(i32 %%x)\n", i, i+1)
		fmt.Fprintf(&text, "  %%z = call i32 @f%d(i32 %%y)\n  ret i32 %%z\n}\n", i+1)
	}
	text.WriteString("define i32 @f40(i32 %x) {\n  ret i32 %x\n}\n")
	text.WriteString("define void @main() {\n  %i = call i32 @f0(i32 0)\n  call void @ask(i32 %i)\n  ret void\n}\n")
	m := ir.Parse(text.String())
	a, s := uniformity.New(m, dxil.LayoutOf(m)), questions(m)[0]
	if chain := a.Divergence(s, &s.Args[1]); chain != nil || !a.GaveUp() {
		t.Errorf("got %s; gave up: %v", spell(chain), a.GaveUp())
	}
}
