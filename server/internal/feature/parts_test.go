package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

// kernel is a module of six lines that writes to a register.
func kernel(register int) string {
	return lines(
		`target triple = "dxil-pc-shadermodel6.6-compute"`,
		`define void @kernel() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {`,
		"  %h = "+sample.Bind(0, register, 1, "0"),
		"  "+sample.Touch("%h"),
		"  ret void",
		"}",
	)
}

var splitFile = "; RUN: split-file %s %t\n;--- a.ll\n" + kernel(1) + ";--- notes.txt\nnot IR }\n;--- b.ll\n" + kernel(2)

func TestFeaturesKeepToTheirPart(t *testing.T) {
	f := open(t, splitFile)
	second := sample.Bind(0, 2, 1, "0") + "\n  " + sample.Touch("%^h")
	if found := f.diagnostics(); len(found) > 0 {
		t.Errorf("%+v", found)
	}
	if got := f.references(second); !slices.Equal(got, []int{14, 15}) {
		t.Errorf("references on lines %v", got)
	}
	marked.Expect(t, f.hover(second), "register(u2", "[line 14]")

	want := strings.TrimSuffix(splitFile, kernel(2)) + strings.ReplaceAll(kernel(2), "%h", "%out")
	if got := f.renamed(second, "out"); got != want {
		t.Errorf("renamed:\n%s", got)
	}

	marked.Expect(t, f.outline(), "a.ll 2-8\n  @kernel 4-8\n", "notes.txt 9-10\n", "b.ll 11-17\n  @kernel 13-17\n")
	marked.Expect(t, fmt.Sprint(Folds(f.doc)), "{1 7 false}", "{10 16 false}")
	for at, want := range map[*Position]string{nil: "u1", new(f.find(second)): "u2", new(f.find("^not IR")): "u1"} {
		registers, _ := Registers(t.Context(), f.doc, at)
		if len(registers.Resources) != 1 || registers.Resources[0].Registers != want+", space0" {
			t.Errorf("at %v: %+v", at, registers)
		}
	}
}

func TestDiagnosticsHaveTheLinesOfTheFile(t *testing.T) {
	found := open(t, splitFile+"@g = global ptr @missing\n").diagnostics()
	if len(found) != 1 || found[0].Range.Start.Line != 17 {
		t.Errorf("%+v", found)
	}
}

func TestManyFaultyPartsReachTheLimit(t *testing.T) {
	part := ";--- a.ll\n@a = global [600 x ptr] [" + strings.Repeat("ptr @missing, ", 599) + "ptr null]\n"
	found := open(t, "; RUN: split-file %s %t\n"+strings.Repeat(part, 3)).diagnostics()
	if last := found[len(found)-1]; last.Code != "limit-reached" || last.Range.Start.Line != 5 {
		t.Errorf("the last of %d is %+v", len(found), last)
	}
}

func TestFragmentLeadsToWhatItBorrows(t *testing.T) {
	function := lines("define i8 @f() {", "  %v = load i8, ptr @g", "  ret i8 %v", "}")
	f := open(t, "; *** IR Dump After A on [module] ***\n"+
		lines("; ModuleID = 'a'", `source_filename = "a"`, "@g = global i8 0")+function+
		"; *** IR Dump After B on f ***\n"+strings.Replace(function, "@g", "@g ; late", 1))
	if got := f.definition("@^g ; late"); !slices.Equal(got, []int{4}) {
		t.Errorf("the definition is on lines %v", got)
	}
	if _, err := Rename(f.doc, f.find("@^g ; late"), "h"); err == nil {
		t.Error("a name of another part is renamed")
	}
}

func TestStrayOutputBeforeADump(t *testing.T) {
	f := open(t, "opt: WARNING: no target machine for 'dxil'\n; *** IR Dump After A on [module] ***\n"+kernel(0))
	actions, err := Actions(t.Context(), f.doc, Range{})
	if found := f.diagnostics(); len(found) > 0 || err != nil {
		t.Errorf("%+v, %+v, %v", found, actions, err)
	}
}

func TestIgnoreComments(t *testing.T) {
	const fault = "@a = global ptr @missing"
	for text, want := range map[string]int{
		fault + " ; dxil-lsp: ignore undefined-name":       0,
		fault + "\n; dxil-lsp: ignore undefined-name":      1,
		fault + "\n; dxil-lsp: ignore-file undefined-name": 0,
	} {
		if found := open(t, text).diagnostics(); len(found) != want {
			t.Errorf("%s: %+v", text, found)
		}
	}
}

var litTest = lines(
	"; RUN: opt -S -dxil-op-lower -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s",
	"define float @root(float %depth) {",
	"  ; CHECK: call float @dx.op.unary.f32(i32 24, float %depth)",
	"  %r = call float @llvm.sqrt.f32(float %depth)",
	"  ret float %r",
	"}",
	"; CHECK: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 6, i32 2, i8 1 }, {{.*}})",
	"; CHECK: @dx.op.annotateHandle(i32 216, %dx.types.Handle [[H]], %dx.types.ResourceProperties { i32 2, i32 1033 })",
)

func TestCheckLinesAreDecodedAndRenamed(t *testing.T) {
	f := open(t, litTest)
	marked.Expect(t, f.hover("i32 ^24"), "Sqrt(value)")
	marked.Expect(t, f.hover("i32 ^6, i32 2"), "u3-u6, space2")
	marked.Expect(t, f.hover("i32 ^1033"), "Texture2D<float4>")
	marked.Expect(t, f.renamed("(float %^depth) {", "z"), "(i32 24, float %z)", "not depth")
	if registers, _ := Registers(t.Context(), f.doc, nil); registers.AssumedTriple != "dxil-pc-shadermodel6.3-library" {
		t.Errorf("%+v", registers)
	}
}
