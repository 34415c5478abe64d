package feature

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

// typing opens a function in which the cursor stands after some text.
func typing(t *testing.T, preamble, typed string) (*Document, Position) {
	head := preamble + "define void @f(i32 %n) {\nentry:\n  %before = add i32 1, 1\n  " + typed
	return open(t, head+"\n  %after = add i32 1, 1\n  ret void\n}").doc, marked.PositionOf(head, len(head))
}

func TestCompletion(t *testing.T) {
	const listing = "@g = global i8* null\n"
	for _, c := range []struct {
		preamble, typed string
		want            want
	}{
		{"", "%x = add i32 %", want{"[%before %n]"}},
		{"", "%x = phi i32 [ %", want{"%after", "%entry"}},
		{"", "br label %", want{"%entry", "not %before"}},
		{"", "call void @llvm.dx.res", want{"@llvm.dx.resource.getpointer", "not @llvm.dx.thread.id"}},
		{"", "%x = call tar", want{`target("dx.Texture"`}},
		{"", `%x = call target("dx.Ty`, want{`[target("dx.TypedBuffer", <4 x float>, 1, 0, 0)]`}},
		{"", `%x = call target("`, want{"dx.Sampler"}},
		{"", "%x = ext", want{"extractvalue"}},
		{"", "cal", want{"[call callbr]"}},
		{"", "; %", want{"[]"}},
		{"", `call void asm "`, want{"[]"}},
		{listing, "%x = call tar", want{"[]"}},
	} {
		var texts []string
		for _, item := range Complete(typing(t, c.preamble, c.typed)).Items {
			texts = append(texts, item.Text)
		}
		marked.Expect(t, fmt.Sprint(texts), c.want...)
	}
}

func TestSignatures(t *testing.T) {
	for typed, want := range map[string]string{
		"call i32 @f(":                  "@f(i32 %n) 0",
		"call @dx.op.unary.f32(i32 13,": "Sin(opcode, value) 1",
		"call @llvm.dx.resource.getpointer(" + sample.Buffer + " %h,": "llvm.dx.resource.getpointer(handle, index) 1",
	} {
		s := SignatureAt(typing(t, "", typed))
		if s == nil || fmt.Sprint(signatureText(s.Name, s.Parameters), " ", s.Active) != want {
			t.Errorf("%s: %+v, want %s", typed, s, want)
		}
	}
}

func TestHintsAndLenses(t *testing.T) {
	f := open(t, sample.Files(t)["checks/listing.ll"])
	hints, _ := Hints(t.Context(), f.doc, f.whole())
	var labels []string
	for _, hint := range hints {
		labels = append(labels, hint.Label)
	}
	marked.Expect(t, strings.Join(labels, "|"), "|Frame b0|", "|regIndex:|", "|t5-t6, space0|", "|turn._m01|")
	lenses, _ := Lenses(t.Context(), f.doc)
	marked.Expect(t, fmt.Sprint(lenses), "Frame: 3 reads")
}

func TestQuickFixClearsItsDiagnostic(t *testing.T) {
	f := open(t, sample.Files(t)["checks/bindings.ll"])
	here := f.find("%^edge")
	actions, _ := Actions(t.Context(), f.doc, Range{Start: here, End: here})
	if len(actions) != 2 || actions[0].Kind != QuickFix || actions[1].Kind != Lower {
		t.Fatalf("%+v", actions)
	}
	marked.Expect(t, fmt.Sprint(f.diagnostics()), "at u3")
	marked.Expect(t, fmt.Sprint(open(t, f.edited(actions[0].Edits)).diagnostics()), "not at u3")
}
