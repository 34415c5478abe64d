package feature

import (
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

func (f file) renamed(pattern, name string) string {
	f.Helper()
	renaming, err := Rename(f.doc, f.find(pattern), name)
	if renaming == nil {
		f.Fatalf("%s is not renamed: %v", pattern, err)
	}
	return f.edited(slices.Concat(renaming.Code, renaming.Checks))
}

var withComdat = lines(
	"$f = comdat any",
	"@jump = global ptr blockaddress(@f, %target)",
	"@slot = global ptr blockaddress(@f, %1)",
	"define void @f() comdat {",
	"  br label %target",
	"target:",
	"  br label %1",
	"1:",
	"  ret void",
	"}",
)

func TestRename(t *testing.T) {
	language := sample.Files(t)["syntax/language.ll"]
	numbered := lines("@0 = global i8 0", "@1 = global ptr @0", "@p = global ptr @1")
	for _, c := range []struct {
		text, at, name string
		want           want
	}{
		{language, "%^old =", "new value", want{`i32 %"new value" acq_rel`}},
		{language, "%^2 = add", "%sum", want{"%2 = alloca"}},
		{language, "add nuw nsw i32 %^0", "first", want{"@all(i32 %first,"}},
		{language, "label %^5", "next", want{"next:\n  invoke"}},
		{language, "\n^pad:", "landing", want{"unwind label %landing"}},
		{language, "%^pair = ", "Pair", want{"byval(%Pair)"}},
		{language, "@^table =", "t", want{"alias i32, ptr @t"}},
		{language, "!^2 = ", "20", want{"scope: !20)"}},
		{language, "attributes #^0", "7", want{"(3) #7"}},
		{oldListing, "%^2 = add", "sum", want{"; <label>:2  ; preds = %2, %1\n", "; <label>:4  ; preds = %2\n"}},
		{oldListing, "<label>:^3", "loop", want{"\nloop:  ; preds = %loop, %1\n", "<label>:4  ; preds = %loop"}},
		{strings.Replace(oldListing, ">:3", ">:3:", 1), "label %^3", "loop", want{"\nloop: "}},
		{oldListing, "%3, %^1", "entry", want{"{\nentry:\n  %1 = add", "; preds = %2, %entry"}},
		{strings.ReplaceAll(oldListing, "\n", "\r\n"), "%3, %^1", "entry", want{"{\r\nentry:\r\n  %1 = add"}},
		{withComdat, "void @^f", "g", want{"@g() comdat($f) {", "blockaddress(@g, %target)"}},
		{withComdat, "$^f =", "c", want{"$c = comdat any", "@f() comdat($c) {"}},
		{withComdat, "\n^target:", "there", want{"blockaddress(@f, %there)"}},
		{withComdat, "(@f, %^target)", "there", want{"\nthere:"}},
		{numbered, "@^0 =", "zero", want{"@0 = global ptr @zero", "@p = global ptr @0"}},
	} {
		renamed := open(t, c.text).renamed(c.at, c.name)
		marked.Expect(t, renamed, c.want...)
		if problems := ir.Parse(renamed).Problems(); len(problems) > 0 {
			t.Errorf("after renaming %s: %s", c.at, problems[0].Message)
		}
	}
}

func TestRenumberingReachesBlockAddresses(t *testing.T) {
	text := strings.NewReplacer("  br label %target", "  %1 = add i8 0, 0\n  br label %target", "%1)", "%2)",
		"label %1", "label %2", "\n1:", "\n2:").Replace(withComdat)
	marked.Expect(t, open(t, text).renamed("%^1 = add", "x"), "blockaddress(@f, %1)", "\n1:")
}

func TestRenameRefuses(t *testing.T) {
	f := open(t, sample.Files(t)["syntax/language.ll"])
	for _, c := range []struct{ at, name, why string }{
		{"%^old =", "was", "taken"},
		{"%^old =", "7", "given out in order"},
		{"%^old =", " ", "empty"},
		{"!^2 = ", "word", "must be a number"},
		{"@^llvm.donothing", "f", "fixed meaning"},
		{"@^table =", "llvm.used", "fixed meaning"},
	} {
		_, err := Rename(f.doc, f.find(c.at), c.name)
		if err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%s to %q: %v, want %q", c.at, c.name, err, c.why)
		}
	}
}

func TestPrepareRename(t *testing.T) {
	f := open(t, oldListing+"@g = global ptr @missing\ndeclare void @llvm.trap()\n")
	for at, want := range map[string]Range{
		"[ %^2, %1 ]": {Start: f.find("[ ^%2, %1 ]"), End: f.find("[ %2^, %1 ]")},
		"<label>:^5":  {Start: f.find("<label>:^5"), End: f.find("<label>:5^")},
	} {
		if got, err := PrepareRename(f.doc, f.find(at)); got == nil || *got != want {
			t.Errorf("%s: %v, %v; want %v", at, got, err, want)
		}
	}
	if got, err := PrepareRename(f.doc, f.find("p^hi")); got != nil || err != nil {
		t.Errorf("on a keyword: %v, %v", got, err)
	}
	for _, at := range []string{"@^missing", "@^llvm.trap"} {
		if _, err := PrepareRename(f.doc, f.find(at)); err == nil {
			t.Errorf("%s can be renamed", at)
		}
	}
}
