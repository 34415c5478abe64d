package analysis_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/sample"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomHandleType(r *rand.Rand) string {
	typed := pick(r, "float", "<4 x float>", "<2 x i32>", "i32", "<3 x half>", "i16")
	element := pick(r, "i8", "i32", "<3 x float>", "{ float, <3 x float> }", "{ i32, double }", "[3 x <2 x half>]",
		"{ <4 x float>, i16 }")
	writeable := r.IntN(2)
	return pick(r,
		fmt.Sprintf(`target("dx.TypedBuffer", %s, %d, %d, %d)`, typed, writeable, writeable*r.IntN(2), r.IntN(2)),
		fmt.Sprintf(`target("dx.RawBuffer", %s, %d, %d)`, element, writeable, writeable*r.IntN(2)),
		fmt.Sprintf(`target("dx.Texture", %s, %d, 0, %d, %d)`, typed, writeable, r.IntN(2), pick(r, 1, 2, 4, 6, 7)),
		fmt.Sprintf(`target("dx.CBuffer", <{ float, target("dx.Padding", %d), %s }>)`, 4*r.IntN(4)+4, typed),
		fmt.Sprintf(`target("dx.Sampler", %d)`, r.IntN(2)))
}

func TestBindingTableAgreesWithLLVM(t *testing.T) {
	const fields = "Name|Record ID|Space|Lower Bound|Size|Class|Kind|IsROV|Buffer Stride|Alignment|" +
		"Element Type|Element Count|CBuffer size"
	row := regexp.MustCompile(`(?m)^ +(` + fields + `): (\S+)`)
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		var m sample.Text
		m.Line("target triple = \"dxil-pc-shadermodel6.6-library\"\ndefine void @f() {")
		for i, lower := range r.Perm(24) {
			create := fmt.Sprintf("call %s @llvm.dx.resource.handlefrombinding(i32 %d, i32 %d, i32 %d, i32 0, "+
				"ptr @n%d)", randomHandleType(r), r.IntN(3), lower, pick(r, 1, 1, 4, -1), i)
			m.Line("  %s", strings.Repeat(create+"\n  ", 1+r.IntN(2)))
		}
		m.Line("  ret void\n}")
		for i := range 24 {
			m.Line(`@n%d = constant [4 x i8] c"R%02[1]d\00"`, i)
		}
		var want, got []string
		for _, match := range row.FindAllStringSubmatch(sample.Run(t, m.String(), "opt-22", "-disable-output",
			"-passes=print<dxil-resources>"), -1) {
			want = append(want, strings.NewReplacer("CBuffer", "CBV", "TypedBuffer", "Buffer").Replace(match[2]))
		}
		for _, resource := range analyze(t, m.String()).Resources() {
			size, kind := resource.Size, strings.NewReplacer("CBuffer", "CBV", "TypedBuffer",
				"Buffer").Replace(resource.Kind.String())
			if size == dxil.Unbounded {
				size = dxil.MaxRegister
			}
			fields := []any{resource.Name, resource.ID, resource.Space, resource.Lower, size, resource.Class, kind}
			if resource.Class == dxil.UAV {
				fields = append(fields, map[bool]int{true: 1}[resource.ROV])
			}
			switch {
			case resource.Kind == dxil.StructuredBuffer:
				fields = append(fields, resource.Bytes, resource.AlignLog2)
			case resource.Kind == dxil.CBuffer:
				fields = append(fields, resource.Bytes)
			case resource.Kind.IsTyped():
				fields = append(fields, resource.Element, resource.Lanes)
			}
			got = append(got, strings.Fields(fmt.Sprintln(fields...))...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d:\nours: %v\nLLVM: %v\n%s", seed, got, want, m.String())
		}
	}
}

// A program moves handles among four cells of memory, through random control flow.
type program [][]action

type action struct {
	kind     string // set, copy, choose, swap (through a helper), memcpy, read, or a final branch to from and to
	from, to int
}

const cells = 4

func randomProgram(r *rand.Rand) program {
	p := make(program, 2+r.IntN(6))
	for b := range p {
		for range r.IntN(5) {
			p[b] = append(p[b], action{pick(r, "set", "set", "copy", "choose", "swap", "memcpy", "read"),
				r.IntN(cells), r.IntN(cells)})
		}
		p[b] = append(p[b], action{"read", r.IntN(cells), 0}, action{"branch", min(b+1, len(p)), r.IntN(len(p) + 1)})
	}
	return p
}

func (p program) text() string {
	var m sample.Text
	const h = sample.Buffer
	m.Line("declare i1 @coin()\ndefine internal void @swap(ptr %%p, ptr %%q) {\n  %%x = load %s, ptr %%p\n"+
		"  %%y = load %[1]s, ptr %%q", h)
	m.Line("  store %s %%y, ptr %%p\n  store %[1]s %%x, ptr %%q\n  ret void\n}\n"+
		"@g = internal global { i32, %[1]s } poison", h)
	m.Line("define void @main() \"hlsl.shader\"=\"compute\" {\n  %%c0 = alloca %s\n  %%pair = alloca [2 x %[1]s]", h)
	m.Line("  %%c1 = getelementptr i8, ptr %%pair, i32 0\n  %%c2 = getelementptr %s, ptr %%pair, i32 1\n"+
		"  %%c3 = getelementptr i8, ptr @g, i32 4\n  br label %%b0", h)
	for b, actions := range p {
		m.Line("b%d:", b)
		for i, a := range actions {
			v := fmt.Sprintf("%%v%d.%d", b, i)
			switch a.kind {
			case "set":
				m.Line("  %s = %s\n  store %s %[1]s, ptr %%c%[4]d", v, sample.Bind(0, a.from, 1, "0"), h, a.to)
			case "copy":
				m.Line("  %s = load %s, ptr %%c%d\n  store %[2]s %[1]s, ptr %%c%[4]d", v, h, a.from, a.to)
			case "choose":
				m.Line("  %s.c = call i1 @coin()\n  %[1]s.p = select i1 %[1]s.c, ptr %%c0, ptr %%c%d", v, a.from)
				m.Line("  %s = load %s, ptr %[1]s.p\n  store %[2]s %[1]s, ptr %%c%[3]d", v, h, a.to)
			case "swap":
				m.Line("  call void @swap(ptr %%c%d, ptr %%c%d)", a.from, a.to)
			case "memcpy":
				m.Line("  call void @llvm.memmove(ptr %%c%d, ptr %%c%d, i32 4, i1 false)", a.to, a.from)
			case "read":
				m.Line("  %s = load %s, ptr %%c%d", v, h, a.from)
			default:
				m.Line("  %s = call i1 @coin()\n  br i1 %[1]s, label %%b%d, label %%b%d", v, a.from, a.to)
			}
		}
	}
	m.Line("b%d:\n  ret void\n}", len(p))
	return m.String()
}

// execute tries every outcome of every coin, and returns what each read can see.
func (p program) execute() map[string]map[string]bool {
	type state struct {
		block, index int
		memory       [cells]string
	}
	seen, reads := map[state]bool{}, map[string]map[string]bool{}
	for pending := []state{{memory: [cells]string{"undef", "undef", "undef",
		"undef"}}}; len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		if seen[s] || s.block == len(p) {
			continue
		}
		a, name := p[s.block][s.index], fmt.Sprintf("%%v%d.%d", s.block, s.index)
		seen[s] = true
		s.index++
		switch other := s; a.kind {
		case "set":
			s.memory[a.to] = fmt.Sprintf("u%d,space0", a.from)
		case "choose":
			other.memory[a.to] = s.memory[0]
			pending = append(pending, other)
			fallthrough
		case "copy", "memcpy":
			s.memory[a.to] = s.memory[a.from]
		case "swap":
			s.memory[a.to], s.memory[a.from] = s.memory[a.from], s.memory[a.to]
		case "read":
			if reads[name] == nil {
				reads[name] = map[string]bool{}
			}
			reads[name][s.memory[a.from]] = true
		default:
			pending, s = append(pending, state{a.to, 0, s.memory}), state{a.from, 0, s.memory}
		}
		pending = append(pending, s)
	}
	return reads
}

func TestTargetsAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		p := randomProgram(rand.New(rand.NewPCG(seed, 3)))
		result := analyze(t, p.text())
		for name, possible := range p.execute() {
			reach, _ := result.ReachOf(result.Module.Function("@main").Lookup(name))
			if want := slices.Sorted(maps.Keys(possible)); !slices.Equal(reach.Strings(), want) {
				t.Fatalf("seed %d: %s is %v, want %v\n%s", seed, name, reach.Strings(), want, p.text())
			}
		}
	}
}
