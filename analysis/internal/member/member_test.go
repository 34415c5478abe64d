package member_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"dxil-lsp/analysis/internal/member"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

func spell(parts ...member.Part) string {
	var words []string
	for _, part := range parts {
		switch {
		case part.IsNamed:
			words = append(words, part.Path.String())
		case part.HasOffset:
			words = append(words, fmt.Sprint("@", part.Offset))
		default:
			words = append(words, "unknown")
		}
	}
	return strings.Join(words, " ")
}

// A fixture is a module in which each function accesses one buffer. The function has the name of a record, or
// the buffer's handle as its first parameter.
type fixture struct {
	*ir.Module
	*member.Reader
}

func open(t *testing.T, path string) fixture {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	m := ir.Parse(string(text))
	return fixture{m, member.NewReader(m, dxil.LayoutOf(m))}
}

func (f fixture) access(s *ir.Stmt) member.Access {
	fn := f.FunctionOf(s)
	access := member.Access{Stmt: s, Operand: dxil.CallOf(s).Position("handle")}
	if s.Op == ir.Store {
		access.Operand = 1
	}
	if source := dxil.CallOf(s).Position("source"); source != 0 {
		access.Operand = source
	}
	for _, record := range dxil.Records(f.Module) {
		if "@"+record.Name == fn.Name() {
			access.Kind, access.Layout = record.Kind, f.LayoutOfRecord(record.Class, record.Node)
			return access
		}
	}
	handleType := f.TypeOf(fn.Header.Params()[0])
	properties, _ := dxil.PropertiesOf(handleType, f.Module, dxil.LayoutOf(f.Module))
	access.Kind, access.Layout = properties.Kind, f.LayoutOfHandle(handleType)
	return access
}

func (f fixture) answer(question string, s *ir.Stmt) string {
	access := f.access(f.Origin(s))
	switch question {
	case "scalars":
		return spell(f.Scalars(access)...)
	case "row":
		return spell(f.Row(access)...)
	case "uses":
		return strings.Join(usedFields(access.Layout, f.UsageBy([]member.Access{access}), ""), " ")
	}
	part, _ := f.PartOf(access, s)
	return spell(part)
}

func usedFields(t *layout.Type, usage *member.Usage, prefix string) (names []string) {
	for i, field := range t.Innermost().Fields {
		if inner := usage.Field(i); inner != nil && field.Type.Innermost().Kind == layout.Struct {
			names = append(names, usedFields(field.Type, inner, prefix+field.Name+".")...)
		} else if inner != nil {
			names = append(names, prefix+field.Name)
		}
	}
	return names
}

// A comment such as "; part: tint.y" asks about its line. The questions are part, scalars, row and uses.
func TestAnswers(t *testing.T) {
	for _, path := range []string{"testdata/dxil.ll", "testdata/llvm.ll"} {
		f, asked := open(t, path), 0
		for _, fn := range f.Functions {
			for _, s := range fn.Body() {
				comments, _, _ := strings.Cut(s.Trailer(), "\n")
				for _, comment := range strings.Split(comments, "; ")[1:] {
					question, want, _ := strings.Cut(strings.TrimSpace(comment), ": ")
					asked++
					if got := f.answer(question, s); got != want {
						t.Errorf("%s: %s: %s: got %q, want %q", path, s.Source(s.Span), question, got, want)
					}
				}
			}
		}
		if asked == 0 {
			t.Errorf("%s asks nothing", path)
		}
	}
}
