package filecheck

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

const test = `; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,SM-66
; CHECK-LABEL: second
; CHECK: ret float %depth
; CHECK-LABEL: define float @first(
; CHECK: entry:
; SM-66-NEXT: fadd float %depth, %depth.1, %depth{{[0-9]}} [[X:%depth]]
; NOTE: %depth
define float @first(float %depth) {
entry:
  ; CHECK: [[R:%.*]] = call float @dx.op.unary.{{.*}}(i32 24, float %depth)
  ; CHECK: @dx.op.annotateHandle(i32 216, %dx.types.Handle [[H:%[0-9]+]],
  ; CHECK-SAME: %dx.types.ResourceProperties { i32 4106, i32 1029 }) #[[#ATTR:]]
  ; CHECK-NOT: dx.op.barrier(i32 80
  ret float %depth
}
; CHECK: call float @second(float %"depth")
define float @second(float %depth) {
  ret float %depth
}`

func TestCallAt(t *testing.T) {
	m := ir.Parse(test)
	for at, want := range map[string]string{
		"24":    "1 i32 24: call void @dx.op.unary.(i32 24, float %depth)",
		"unary": "0 @dx.op.unary.{{.*}}: call void @dx.op.unary.(i32 24, float %depth)",
		"1029": "3 %dx.types.ResourceProperties { i32 4106, i32 1029 }: " +
			"call void @dx.op.annotateHandle(i32 216, i32 undef, %dx.types.ResourceProperties { i32 4106, i32 1029 })",
		"80":   "1 i32 80: call void @dx.op.barrier(i32 80)",
		"ATTR": "", "NOTE": "", "opt": "",
	} {
		got := ""
		if call, ok := CallAt(m, strings.Index(test, at)); ok {
			got = fmt.Sprintf("%d %s: %s", call.Position, test[call.Start:call.End], call.Stmt.Source(call.Stmt.Span))
		}
		if got != want {
			t.Errorf("at %s: got %q, want %q", at, got, want)
		}
	}
}

func TestMentions(t *testing.T) {
	m := ir.Parse(test)
	for _, c := range []struct{ name, function, want string }{
		{"%depth", "@first", "5:%depth 9:%depth "},
		{"%depth", "@second", `2:%depth 15:%"depth" `},
		{"%entry", "@first", "4:entry "},
		{"@second", "", "1:second 15:@second "},
	} {
		got := ""
		for _, mention := range Mentions(m, c.name, m.Function(c.function)) {
			got += fmt.Sprintf("%d:%s ", m.LineOf(mention.Start), test[mention.Start:mention.End])
		}
		if got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.name, c.function, got, c.want)
		}
	}
}

const output = `define i32 @"f[[1"(i32 %n, [1 x [1 x i32]]* %N) #0 {
  store [1 x [1 x i32]] [[1 x i32] [i32 1]], [1 x [1 x i32]]* %N  ; a comment
  br label %loop

loop:                                             ; preds = %loop, %0
  %i = phi i32 [ 0, %0 ], [ %"next i", %loop ]
  %"next i" = add i32 %i, %n
  switch i32 %i, label %loop [
    i32 7, label %1
  ], !llvm.loop !0

; <label>:1
  ret i32 %i
}
`

func TestWrite(t *testing.T) {
	const want = `; CHECK-LABEL: define i32 @"f{{\[\[}}1"(
; CHECK-SAME:  i32 %[[N:.*]], [1 x [1 x i32]]* %[[N_1:.*]]) #{{[0-9]+}} {
; CHECK-NEXT:    store [1 x [1 x i32]] {{\[\[}}1 x i32] [i32 1]], [1 x [1 x i32]]* %[[N_1]]
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK:       [[LOOP]]:
; CHECK-NEXT:    %[[I:.*]] = phi i32 [ 0, %[[TMP0:.*]] ], [ %[[NEXT_I:.*]], %[[LOOP]] ]
; CHECK-NEXT:    %[[NEXT_I]] = add i32 %[[I]], %[[N]]
; CHECK-NEXT:    switch i32 %[[I]], label %[[LOOP]] [
; CHECK-NEXT:    i32 7, label %[[TMP1:.*]]
; CHECK-NEXT:    ], !llvm.loop !{{[0-9]+}}
; CHECK:         ret i32 %[[I]]
; CHECK-NEXT:  }`
	if got := strings.Join(Write(output, `@"f[[1"`), "\n"); got != want || Write(output, "@g") != nil {
		t.Errorf("got\n%s", got)
	}
}

func TestFileCheckIgnoresNamesButNotOperands(t *testing.T) {
	checks := filepath.Join(t.TempDir(), "checks")
	if err := os.WriteFile(checks, []byte(strings.Join(Write(output, `@"f[[1"`), "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	renamed := strings.NewReplacer("%i", "%index", "%loop", "%again", "loop:", "again:", "!0", "!12").Replace(output)
	sample.Run(t, output, "FileCheck-22", checks)
	sample.Run(t, renamed, "FileCheck-22", checks)
	sample.Run(t, strings.Replace(output, "ret i32 %i", "ret i32 %n", 1), "sh", "-c", `! FileCheck-22 "$0"`, checks)
}

func FuzzRead(f *testing.F) {
	f.Add(test, uint16(300))
	f.Fuzz(func(t *testing.T, text string, at uint16) {
		m, offset := ir.Parse(text), min(int(at), len(text))
		if call, ok := CallAt(m, offset); ok && (offset < call.Start || offset > call.End || call.End > len(text)) {
			t.Errorf("%+v is not at %d", call, offset)
		}
		for _, mention := range Mentions(m, "@second", nil) {
			if mention.Start >= mention.End || mention.End > len(text) {
				t.Errorf("%+v is not in the text", mention)
			}
		}
	})
}
