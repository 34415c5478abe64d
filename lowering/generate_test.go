package lowering_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"dxil-lsp/internal/sample"
)

// A generator writes a library whose functions share variables, and access them at every width. Each step takes the
// running word, and gives the next.
//
// The library has three exports, @P.0 to @P.2, and an entry point, @P.entry. That one calls @P.out, which has no body.
type generator struct {
	*rand.Rand
	sample.Text
	prefix    string
	variables []variable // those in sight
	words     []string   // the values in sight, the running one last
	block     string
	names     int
}

// A variable has variableSize bytes and no padding: an array of elements of one layout.
type variable struct {
	name, pointer string
	layout
}

type layout struct {
	element string
	size    int
	fields  []string
}

const variableSize = 64

var layouts = []layout{
	{"{ i32 }", 4, []string{"i32"}},
	{"{ float, float }", 8, []string{"float", "float"}},
	{"{ i32, i16, i16 }", 8, []string{"i32", "i16", "i16"}},
	{"{ double, float, i32 }", 16, []string{"double", "float", "i32"}},
	{"{ i64, i8, i8, i16, i32 }", 16, []string{"i64", "i8", "i8", "i16", "i32"}},
	{"{ <2 x i32>, i64 }", 16, []string{"<2 x i32>", "i64"}},
}

func (l layout) typ() string { return fmt.Sprintf("[%d x %s]", variableSize/l.size, l.element) }

var sizes = map[string]int{
	"i8": 1, "i16": 2, "i24": 3, "i32": 4, "float": 4, "i64": 8, "double": 8,
	"<2 x i32>": 8, "<4 x i16>": 8, "<32 x i1>": 4,
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// let adds an instruction, and returns the name of its result.
func (g *generator) let(format string, args ...any) string {
	name := g.newName("%v")
	g.Line("  %s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) newName(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

func (g *generator) running() string { return g.words[len(g.words)-1] }
func (g *generator) anyWord() string { return pick(g, g.words...) }

func (g *generator) mixIn(word string) {
	g.words = append(g.words, g.let("add i32 %s, %s", g.let("mul i32 %s, 31", g.running()), word))
}

func generateLibrary(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 12)), prefix: fmt.Sprint("@p", seed)}
	for i := range 2 {
		v := variable{fmt.Sprint(g.prefix, ".static", i), "ptr", pick(g, layouts...)}
		g.Line("%s = internal global %s %s, align 16", v.name, v.typ(), g.initializer(v.layout))
		g.variables = append(g.variables, v)
	}
	shared := variable{g.prefix + ".shared", "ptr addrspace(3)", pick(g, layouts...)}
	g.Line("%s = internal addrspace(3) global %s undef, align 16", shared.name, shared.typ())
	g.Line("declare i32 %s.out(i32)", g.prefix)
	globals := g.variables

	g.begin("define internal i32 %s.helper(i32 %%x, i32 %%y, ptr %%p)")
	g.variables = append(globals[:2:2], variable{"%p", "ptr", pick(g, layouts...)})
	g.steps(2, false)
	g.Line("  ret i32 %s\n}", g.running())
	for i := range 3 {
		g.begin(fmt.Sprintf("define i32 %%s.%d(i32 %%%%x, i32 %%%%y)", i))
		g.variables = append(globals[:2:2], g.newLocal(), g.filled(shared))
		g.steps(5, true)
		g.Line("  ret i32 %s\n}", g.running())
	}
	g.entry(globals)
	return g.String()
}

func (g *generator) begin(header string) {
	g.Line(header+" {\nstart:", g.prefix)
	g.words = []string{"%y", "%x"}
	g.block = "%start"
}

func (g *generator) entry(globals []variable) {
	g.begin(`define void %s.entry() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1"`)
	g.words = []string{"7", "-9"}
	g.variables = globals
	for range 2 {
		g.steps(2, true)
		g.mixIn(g.let("call i32 %s.out(i32 %s)", g.prefix, g.running()))
	}
	g.Line("  ret void\n}")
}

func (g *generator) initializer(l layout) string {
	if g.IntN(3) == 0 {
		return "zeroinitializer"
	}
	var elements []string
	for range variableSize / l.size {
		var fields []string
		for _, field := range l.fields {
			value := map[string]string{"float": "-1.5", "double": "3.25", "<2 x i32>": "<i32 5, i32 -6>"}[field]
			if value == "" {
				value = fmt.Sprint(g.IntN(200) - 100)
			}
			fields = append(fields, field+" "+value)
		}
		elements = append(elements, l.element+" { "+strings.Join(fields, ", ")+" }")
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

func (g *generator) newLocal() variable {
	l := pick(g, layouts...)
	return g.filled(variable{g.let("alloca %s, align 16", l.typ()), "ptr", l})
}

func (g *generator) filled(v variable) variable {
	g.Line("  call void @llvm.memset(%s %s, i8 %d, i32 %d, i1 false)", v.pointer, v.name, g.IntN(64), variableSize)
	return v
}

func (g *generator) steps(count int, mayNest bool) {
	simple := []func(){g.narrowArithmetic, g.vectorLanes, g.wideInteger, g.load, g.load, g.store, g.store, g.copyBytes}
	for range count {
		if mayNest && g.IntN(4) == 0 {
			pick(g, g.loop, g.callHelper)()
		} else {
			pick(g, simple...)()
		}
	}
}

func (g *generator) narrowArithmetic() {
	t := pick(g, "i8", "i16", "i24")
	a, b := g.let("trunc i32 %s to %s", g.running(), t), g.let("trunc i32 %s to %s", g.anyWord(), t)
	c := g.let("%s %s %s, %d", pick(g, "add", "mul", "ashr", "lshr", "sdiv", "srem", "urem", "shl"), t, a, 3+g.IntN(3))
	if g.IntN(2) == 0 {
		c = g.let("call %s @llvm.%s(%[1]s %[3]s, %[1]s %[4]s)", t, pick(g, "smin", "umax", "sadd.sat"), c, b)
	}
	test := g.let("icmp %s %s %s, %s", pick(g, "slt", "sge", "ugt"), t, c, b)
	chosen := g.let("select i1 %s, %s %s, %[2]s %[4]s", test, t, c, b)
	g.mixIn(g.let("%s %s %s to i32", pick(g, "sext", "zext"), t, chosen))
}

func (g *generator) vectorLanes() {
	lanes := g.let("insertelement <2 x i32> <i32 3, i32 5>, i32 %s, i32 %s", g.running(), g.index(2))
	swapped := g.let("shufflevector <2 x i32> %s, <2 x i32> poison, <2 x i32> <i32 1, i32 0>", lanes)
	wide := g.let("lshr i64 %s, %d", g.let("bitcast <2 x i32> %s to i64", swapped), g.IntN(40))
	g.mixIn(g.let("trunc i64 %s to i32", wide))
}

// wideInteger moves words as the optimiser does.
func (g *generator) wideInteger() {
	lanes := g.let("insertelement <3 x i32> <i32 3, i32 -5, i32 7>, i32 %s, i32 %d", g.running(), g.IntN(3))
	all := g.let("bitcast <3 x i32> %s to i96", lanes)
	all = g.let("and i96 %s, %s", all, pick(g, "-4294967296", "18446744073709551615", "-18446744069414584321"))
	added := g.let("shl i96 %s, %d", g.let("zext i32 %s to i96", g.anyWord()), g.IntN(70))
	all = g.let("lshr i96 %s, %d", g.let("xor i96 %s, %s", all, added), g.IntN(70))
	width := pick(g, 16, 32, 64)
	g.mixIn(g.let("%s", resize(g.let("trunc i96 %s to i%d", all, width), width, 32)))
}

// index returns a constant or a value below a power of two.
func (g *generator) index(limit int) string {
	if g.IntN(3) == 0 {
		return fmt.Sprint(g.IntN(limit))
	}
	return g.let("and i32 %s, %d", g.anyWord(), limit-1)
}

// A place is a typed pointer, written as the operands of a load: "i32, ptr %v, align 4".
type place struct {
	typ, pointer string
	align        int
}

func (g *generator) place() place {
	v := pick(g, g.variables...)
	if g.IntN(2) == 0 { // a member, as it is declared
		field := g.IntN(len(v.fields))
		index := g.index(variableSize / v.size)
		pointer := g.let("getelementptr %s, %s %s, i32 0, i32 %s, i32 %d", v.typ(), v.pointer, v.name, index, field)
		return place{v.fields[field], v.pointer + " " + pointer, sizes[v.fields[field]]}
	}
	base := v.name
	if other := pick(g, g.variables...); other.pointer == v.pointer && g.IntN(3) == 0 {
		isLess := g.let("icmp slt i32 %s, %s", g.running(), g.anyWord())
		base = g.let("select i1 %s, %s %s, %[2]s %[4]s", isLess, v.pointer, v.name, other.name)
	}
	t := pick(g, "i8", "i16", "i24", "i32", "i32", "float", "i64", "double", "<2 x i32>", "<4 x i16>", "<32 x i1>")
	align := pick(g, 1, 2, 4, 4, 4, 8, 8)
	offset := g.let("mul i32 %s, %d", g.index(variableSize/2/align), align)
	if g.IntN(4) == 0 { // only the alignment tells how it steps
		offset = g.let("and i32 %s, %d", g.anyWord(), variableSize/2-align)
	}
	pointer := g.let("getelementptr i8, %s %s, i32 %s", v.pointer, base, offset)
	pointer = g.let("getelementptr i8, %s %s, i32 %d", v.pointer, pointer, align*g.IntN(3))
	return place{t, v.pointer + " " + pointer, align}
}

func (g *generator) load() {
	p := g.place()
	width := 8 * sizes[p.typ]
	bits := g.let("bitcast %s %s to i%d", p.typ, g.let("load %s, %s, align %d", p.typ, p.pointer, p.align), width)
	if width == 64 {
		bits = g.let("xor i64 %s, %s", bits, g.let("lshr i64 %s, 29", bits))
	}
	g.mixIn(g.let("%s", resize(bits, width, 32)))
}

func (g *generator) store() {
	p := g.place()
	width := 8 * sizes[p.typ]
	bits := g.let("mul i%d %s, -77", width, g.let("%s", resize(g.running(), 32, width)))
	g.Line("  store %s %s, %s, align %d", p.typ, g.let("bitcast i%d %s to %s", width, bits, p.typ), p.pointer, p.align)
}

func (g *generator) copyBytes() {
	part := func() string {
		v := pick(g, g.variables...)
		return v.pointer + " " + g.let("getelementptr [16 x i8], %s %s, i32 %s", v.pointer, v.name, g.index(2))
	}
	g.Line("  call void @llvm.memmove(%s, %s, i32 %d, i1 false)", part(), part(), pick(g, 8, 16, 32))
}

func (g *generator) callHelper() {
	v := pick(g, g.variables...)
	if v.pointer == "ptr" {
		g.mixIn(g.let("call i32 %s.helper(i32 %s, i32 %s, ptr %s)", g.prefix, g.running(), g.anyWord(), v.name))
	}
}

// loop also swaps two pointers on each trip.
func (g *generator) loop() {
	label, statics := g.newName("%loop"), g.variables[:2]
	g.Line("  br label %s\n%s:", label, label[1:])
	g.Line("  %s.i = phi i8 [ 0, %s ], [ %[1]s.next, %[1]s ]", label, g.block)
	g.Line("  %s.word = phi i32 [ %[3]s, %[2]s ], [ %[1]s.last, %[1]s ]", label, g.block, g.running())
	g.Line("  %s.p = phi ptr [ %[3]s, %[2]s ], [ %[1]s.q, %[1]s ]", label, g.block, statics[0].name)
	g.Line("  %s.q = phi ptr [ %[3]s, %[2]s ], [ %[1]s.p, %[1]s ]", label, g.block, statics[1].name)
	g.words = append(g.words, label+".word")
	g.variables = append(slices.Clip(g.variables), variable{label + ".p", "ptr", statics[0].layout})
	g.steps(2, false)
	g.Line("  %s.last = freeze i32 %s\n  %[1]s.next = add i8 %[1]s.i, 1", label, g.running())
	g.Line("  br i1 %s, label %s, label %[2]s.done", g.let("icmp slt i8 %s.next, 3", label), label)
	g.Line("%s.done:", label[1:])
	g.block = label + ".done"
}
