package ir

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

func TestEveryPrefixOfAnInstructionCostsOneProblem(t *testing.T) {
	const before = "declare <2 x float> @g(ptr, i32)\n!0 = !{}\ndefine void @f(ptr %p, i32 %n) {\nentry:\n  "
	const after = "\n  %next = add i32 %n, 1\n  store i32 %next, ptr %p\n  ret void\n}\n"
	for _, line := range []string{
		`%r = call fast <2 x float> @g(ptr noundef %p, i32 7) #0 [ "tag"(i32 %n) ], !dbg !0`,
		`store { i32, i8 } { i32 1, i8 2 }, ptr %p, align 4`,
		`%r = getelementptr inbounds [4 x i32], ptr %p, i32 0, i32 %n`,
		`%r = phi target("x.y", i8, 1) [ poison, %entry ]`,
	} {
		for length := range len(line) + 1 {
			m := Parse(before + line[:length] + after)
			problems := slices.DeleteFunc(m.Problems(), func(p Problem) bool { return p.Code == InvalidSSA })
			if len(problems) > 1 || len(problems) == 1 && (m.StmtLine(problems[0].Stmt) != 4 || length == len(line)) {
				t.Errorf("%q: %+v", line[:length], problems)
			}
			if next := m.Functions[0].Lookup("%next"); next == nil || next.Op != Add {
				t.Errorf("%q swallows the next instruction", line[:length])
			}
		}
	}
}

func TestClangOutputHasNoProblems(t *testing.T) {
	const program = `struct Base { virtual int f() { return 1; } virtual ~Base() {} };
		template <class T> struct Box : virtual Base { T v; int bits : 3; int f() override { return bits; } };
		thread_local int counter; void risky();
		int run(int n, ...) {
			static void *targets[] = {&&a, &&b};
			try { Box<long double> box; risky(); __atomic_fetch_add(&counter, box.f(), __ATOMIC_SEQ_CST); }
			catch (int e) { return e; }
			switch (n) { case 1: goto *targets[counter]; case 9: asm volatile("" ::: "memory"); }
			a: return 1; b: return 2;
		}`
	for _, flags := range [][]string{{"-O0"}, {"-O2"}, {"--target=x86_64-pc-windows-msvc"}} {
		flags = append(flags, "-w", "-g", "-S", "-emit-llvm", "-x", "c++", "-", "-o", "-")
		text := sample.Run(t, program, "clang-22", flags...)
		if m := Parse(text); len(m.Problems()) > 0 || len(m.Functions) == 0 {
			t.Errorf("%v: %d functions, problems %+v", flags, len(m.Functions), m.Problems())
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	for _, text := range []string{
		"%t = type " + strings.Repeat("[1 x ", 1e5),
		"%t = type i8" + strings.Repeat("*", 1e5),
		"!0 = " + strings.Repeat("!{", 1e5),
	} {
		problems := Parse(text).Problems()
		if len(problems) != 1 || !strings.Contains(problems[0].Message, "the limit") {
			t.Errorf("%.20s: %+v", text, problems)
		}
	}
}

func TestNamesHaveOneSpelling(t *testing.T) {
	for written, want := range map[string]string{
		`%"x"`: "%x", `@"\78.y"`: "@x.y", `%"1"`: `%"1"`, `@"\01?a b"`: `@"\01?a b"`, `%"a\\b"`: `%"a\5Cb"`,
	} {
		if got := canonicalName(written); got != want {
			t.Errorf("%s is %s, want %s", written, got, want)
		}
	}
}

func TestLayout(t *testing.T) {
	const base, vectors = "e-p:32:32-i1:32-i64:64", "-v48:16:16-v96:32:32-v192:64:64"
	for _, c := range []struct {
		layout, typ string
		size, align int64
	}{
		{base, "<3 x float>", 16, 16},
		{base, "{ float, <3 x float> }", 32, 16},
		{base + vectors, "{ float, <3 x float> }", 16, 4},
		{base + vectors, "{ <4 x float>, <4 x i32> }", 32, 16},
		{base + "-ve", "{ <4 x float>, <4 x i32> }", 32, 4},
		{base, "{ i32, double }", 16, 8},
		{base, "<{ i8, ptr, [3 x i16] }>", 11, 1},
		{base + "-i8:32", "[3 x i8]", 12, 4},
		{base, "{ i1, i24 }", 8, 4},
		{base, "{ %t }", 0, 1},
	} {
		m := Parse(`target datalayout = "` + c.layout + "\"\n%t = type " + c.typ)
		layout := m.Layout(m.DataLayout(), nil)
		size, align := layout.Size(NamedType("%t")), layout.Align(NamedType("%t"))
		if size != c.size || align != c.align {
			t.Errorf("%s under %s: size %d, alignment %d; want %d, %d", c.typ, c.layout, size, align, c.size, c.align)
		}
	}
}

func TestLinesEndAsEditorsEndThem(t *testing.T) {
	m := Parse("; a\r\n@x = global i8 0\r@y = global i8 1\n\n")
	for line, want := range []string{"; a", "@x = global i8 0", "@y = global i8 1", "", ""} {
		if got := m.Line(line); got != want || m.LineOf(m.LineStart(line)) != line {
			t.Errorf("line %d is %q, want %q", line, got, want)
		}
	}
}

// The parser remembers how recent instructions began, which must change nothing.
func TestARepeatedInstructionReadsAsTheFirst(t *testing.T) {
	for _, line := range []string{
		"%r = fmul fast <4 x float> %a, %b, !dbg !1",
		"%r = add nuw nsw  i32\t%a, 1",
		"%r = add i32 %a,",
		"%r = add i32 %",
		"%r = add %Alias %a, %b",
		"%r = sub <2 x i8*> %a, %b",
	} {
		p := newParser(strings.Repeat("  "+line+"\n", 2)+"ret void", 0)
		first, second := p.statement(), p.statement()
		if !reflect.DeepEqual(first, second) {
			t.Errorf("%s\n first: %+v\nsecond: %+v", line, first, second)
		}
	}
}
