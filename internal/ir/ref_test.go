package ir

import (
	"fmt"
	"iter"
	"strings"
	"testing"
)

func spell(m *Module, uses iter.Seq2[*Stmt, Ref]) string {
	var list []string
	for s, ref := range uses {
		line := m.LineOf(m.Offset(s) + int(ref.Span.Start))
		list = append(list, fmt.Sprintf("%d:%s=%s", line, s.Source(ref.Span), ref.Name))
	}
	return strings.Join(list, " ")
}

func TestNamesThatAreMentionedIndirectly(t *testing.T) {
	m := Parse(`$f = comdat any
@table = constant [2 x ptr] [ptr blockaddress(@f, %end), ptr blockaddress(@g, %end)], comdat($f)
define void @f() comdat {
  br label %1

; <label>:1                                       ; preds = %0
  ; CHECK: ; preds = %9
  br label %end
end:                                              ; preds = %1, %"a b"
  ret void
}
define ptr @g() {
  br label %end
end:
  ret ptr blockaddress(@f, %end)
}`)
	f := m.Function("@f")
	for got, want := range map[string]string{
		spell(m, m.UsesOf("$f", nil)):                "1:$f=$f 2:comdat=$f",
		spell(m, m.UsesOf("%end", f)):                "7:%end=%end 1:%end=%end 14:%end=%end",
		spell(m, m.UsesOf("%end", m.Function("@g"))): "12:%end=%end 1:%end=%end",
		spell(m, f.LabelComments()):                  `5:1=%1 5:%0=%0 8:%1=%1 8:%"a b"=%"a b"`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for s, ref := range m.BlockAddresses(f) {
		if m.Resolve(s, ref) != f.Lookup("%end") {
			t.Errorf("the address on line %d is of another block", m.StmtLine(s))
		}
	}
	if s, ref, ok := m.HeaderOf(f.Lookup("%1")); !ok || s.Source(ref.Span) != "1" || len(m.Problems()) > 0 {
		t.Errorf("the header is %+v, and the problems are %+v", ref, m.Problems())
	}
}

func TestAttachmentsAndFields(t *testing.T) {
	m := Parse(`define void @f() !dbg !1 {
  ret void, !llvm.loop !{i32 7}, !dbg !DILocation(line: 12, column: 9, scope: !1) ; !other !1
}
!1 = distinct !DISubprogram(name: "a\22b", flags: DIFlagA | DIFlagB, unit: null, function: void ()* @f)`)
	ret := m.Functions[0].Body()[0]
	attached, _ := ret.Attachment("!dbg")
	location := m.Specialized(attached)
	if location.Kind != "DILocation" || location.Int("line") != 12 || location.Int("inlinedAt") != 0 {
		t.Errorf("the location is %+v", location)
	}
	scope := m.Specialized(location.Field("scope"))
	unit := m.Specialized(scope.Field("unit"))
	if scope.Text("name") != `a"b` || scope.Field("flags").Text != "DIFlagA | DIFlagB" || unit.Kind != "" {
		t.Errorf("the scope is %+v", scope)
	}
	if function := scope.Field("function"); function.Global() != "@f" {
		t.Errorf("the function is %+v", function)
	}
	loop, _ := ret.Attachment("!llvm.loop")
	if len(m.Tuple(&loop)) != 1 || ret.HasAttachment("!other") || !m.Functions[0].Header.HasAttachment("!dbg") {
		t.Errorf("the loop is %+v", loop)
	}
}
