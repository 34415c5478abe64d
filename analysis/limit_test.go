package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/sample"
)

// manyContexts calls one creation with width*width different registers.
func manyContexts(width int) string {
	var m sample.Text
	m.Line("define internal void @leaf(i32 %%space, i32 %%lower) {")
	m.Line("  %%h = call %s @llvm.dx.resource.handlefrombinding(i32 %%space, i32 %%lower, i32 1, i32 0, ptr null)",
		sample.Buffer)
	m.Line("  %s\n  ret void\n}\ndefine internal void @middle(i32 %%space) {", sample.Touch("%h"))
	for i := range width {
		m.Line("  call void @leaf(i32 %%space, i32 %d)", i)
	}
	m.Line("  ret void\n}\ndefine void @main() {")
	for i := range width {
		m.Line("  call void @middle(i32 %d)", i)
	}
	m.Line("  ret void\n}")
	return m.String()
}

// filledArrays fills each of some arrays with handles in a loop, and writes through element 3.
func filledArrays(count, length int) string {
	var m sample.Text
	m.Line("define void @main() {")
	for i := range count {
		m.Line("  %%a%d = alloca [%d x %s]", i, length, sample.Buffer)
	}
	m.Line("  br label %%x0\nx0:")
	for i := range count {
		m.Line("  br label %%l%d\nl%[1]d:\n  %%i%[1]d = phi i32 [ 0, %%x%[1]d ], [ %%j%[1]d, %%l%[1]d ]", i)
		m.Line("  %%h%d = call %s @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 %d, i32 %%i%[1]d, "+
			"ptr null)", i, sample.Buffer, length)
		m.Line("  %%e%d = getelementptr %s, ptr %%a%[1]d, i32 %%i%[1]d\n  store %[2]s %%h%[1]d, ptr %%e%[1]d", i,
			sample.Buffer)
		m.Line("  %%j%d = add i32 %%i%[1]d, 1\n  %%c%[1]d = icmp ult i32 %%j%[1]d, %d", i, length)
		m.Line("  br i1 %%c%d, label %%l%[1]d, label %%x%d\nx%[2]d:", i, i+1)
		m.Line("  %%f%d = getelementptr %s, ptr %%a%[1]d, i32 3\n  %%k%[1]d = load %[2]s, ptr %%f%[1]d", i,
			sample.Buffer)
		m.Line("  %s", sample.Touch(fmt.Sprint("%k", i)))
	}
	m.Line("  ret void\n}")
	return m.String()
}

func callChain(depth int) string {
	var m sample.Text
	for i := range depth {
		m.Line("define internal void @f%d(%s %%h) {\n  call void @f%d(%[2]s %%h)\n  ret void\n}", i, sample.Buffer, i+1)
	}
	m.Line("define internal void @f%d(%s %%h) {\n  %s\n  ret void\n}", depth, sample.Buffer, sample.Touch("%h"))
	m.Line("define void @main() {\n  %%h = %s\n  call void @f0(%s %%h)\n  ret void\n}", sample.Bind(0, 0, 1, "0"),
		sample.Buffer)
	return m.String()
}

func TestEachLimitNamesItself(t *testing.T) {
	for want, text := range map[string]string{
		"more than 1024 different arguments": manyContexts(40),
		"more than 1024 handles":             filledArrays(1, 9000),
		"more than 64 candidates":            chainedSelects(100),
		"nested more than 4096 deep":         callChain(4200),
	} {
		result := analyze(t, text)
		namesLimit := func(d analysis.Diagnostic) bool {
			return d.Code == analysis.CodeLimit && strings.Contains(d.Message, want)
		}
		if !slices.ContainsFunc(result.Diagnostics(), namesLimit) {
			t.Errorf("no diagnostic says %q: %+v", want, result.Diagnostics())
		}
		if slices.ContainsFunc(result.Resources(), func(r *analysis.Resource) bool { return !r.Used }) {
			t.Errorf("%s: a resource that the analysis lost track of is called unused", want)
		}
	}
}

func TestShapesWithinTheLimitsAreFollowed(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		targets int
	}{
		"contexts":    {manyContexts(22), 22 * 22},
		"long array":  {filledArrays(1, 260), 1},
		"many arrays": {filledArrays(200, 4), 1},
		"call chain":  {callChain(1500), 1},
	} {
		result := analyze(t, c.text)
		for _, access := range result.Accesses() {
			if len(access.Targets) != c.targets || access.Unknown || access.Approximate {
				t.Fatalf("%s: an access reaches %v", name, access.Strings())
			}
		}
		if len(result.Diagnostics()) > 0 || len(result.Accesses()) == 0 {
			t.Errorf("%s: %d accesses, and %+v", name, len(result.Accesses()), result.Diagnostics())
		}
	}
}
