package analysis_test

import (
	"fmt"
	"slices"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/parts"
	"dxil-lsp/internal/sample"
)

const computeEntry = `attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }`

func implicit(order, size int) string {
	const format = "call %s @llvm.dx.resource.handlefromimplicitbinding(i32 %d, i32 0, i32 %d, i32 0, ptr null)"
	return fmt.Sprintf(format, sample.Buffer, order, size)
}

func rows(result *analysis.Result) (list []string) {
	for _, r := range result.Resources() {
		list = append(list, fmt.Sprint("U", r.ID, " ", r.Registers(), " ", r.Recorded, " ", r.Overlaps()))
	}
	return list
}

func TestBindingTables(t *testing.T) {
	unusedAndImplicit := "define void @main() #0 {\n  %unused = " + sample.Bind(0, 0, 1, "0") + "\n  %h = " +
		implicit(0, 1) +
		"\n  " + sample.Touch("%h") + "\n  ret void\n}\n" + computeEntry
	twoCases := "define void @a() {\n  %h = " + sample.Bind(0, 0, 2, "0") + "\n  ret void\n}\n" +
		"define void @b() {\n  %h = " + sample.Bind(0, 1, 1, "0") + "\n  ret void\n}\n"
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"an unused resource gives way, and is numbered last": {
			unusedAndImplicit, []string{"U1 u0, space0 false false", "U0 u0, space0 true false"},
		},
		"in a lit test it keeps its register": {
			"; RUN: opt %s\n" + unusedAndImplicit, []string{"U0 u0, space0 true false", "U1 u1, space0 true false"},
		},
		"the functions of a lit test are separate cases": {
			"; RUN: opt %s\n" + twoCases, []string{"U0 u0-u1, space0 true false", "U1 u1, space0 true false"},
		},
		"unless it validates the module": {
			"; RUN: not llc %s\n" + twoCases, []string{"U0 u0-u1, space0 true true", "U1 u1, space0 true true"},
		},
		"createHandle without records": {
			"define void @f() {\n  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 3, i32 6, " +
				"i1 false)\n  ret void\n}",
			[]string{"U3 range U3, which has no record true false"},
		},
	} {
		if got := rows(analyze(t, c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestAFragmentHasTheRegistersOfItsModule(t *testing.T) {
	function := func(name string, order int) string {
		return "define void @" + name + "() {\n  %h = " + implicit(order, 2) + "\n  " + sample.Touch("%h") +
			"\n  ret void\n}\n"
	}
	dump := "; *** IR Dump After First on [module] ***\ntarget triple = \"dxil-pc-shadermodel6.6-library\"\n" +
		function("a", 0) + function("b", 1) + "; *** IR Dump After Second on b ***\n" + function("b", 1)
	all := parts.Parse(dump, "").Parts
	fragment, err := analysis.Analyze(t.Context(), all[len(all)-1].Module)
	if err != nil {
		t.Fatal(err)
	}
	if got := fragment.Handles()[0].Strings(); !slices.Equal(got, []string{"u2,space0"}) {
		t.Errorf("the handle is %v", got)
	}
}
