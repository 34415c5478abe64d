package lowering_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

// These tests run lowered code under LLVM's interpreter, with each DXIL operation defined by its plain meaning.

const libraryTriple = "target triple = \"dxil-pc-shadermodel6.6-library\"\n"

func lower(tb testing.TB, text string, options lowering.Options) (*lowering.Output, error) {
	result, err := analysis.Analyze(tb.Context(), ir.Parse(text))
	if err != nil {
		tb.Fatal(err)
	}
	output, err := lowering.LowerVerified(tb.Context(), result, options)
	if errors.Is(err, lowering.ErrBrokenIR) {
		tb.Fatalf("%v\nfrom:\n%s", err, text)
	}
	return output, err
}

var (
	carryDeclaration = regexp.MustCompile(`(?m)^declare .*binaryWithCarry.*$`)
	opDeclaration    = regexp.MustCompile(`(?m)^declare (\S+) @dx\.op\.(\w+)\.(\w+)\(i32, (.*)\) #\d+$`)
	meanings         = map[string]map[int]string{
		"unary":     {6: "fabs", 17: "atan", 21: "exp2", 23: "log2", 24: "sqrt", 29: "trunc", 30: "bitreverse"},
		"unaryBits": {31: "ctpop", 32: "cttz", 33: "ctlz"},
		"binary":    {35: "maxnum", 36: "minnum", 37: "smax", 38: "smin", 39: "umax", 40: "umin"},
	}
	illegal = regexp.MustCompile(`(?m)^  .*(\b(i8|i16|i24|i40|ptr|poison|freeze|fneg|shufflevector)\b|<\d+ x |@llvm\.)`)
)

const addWithCarry = `define %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 %op, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %carry = icmp ult i32 %sum, %a
  %half = insertvalue %dx.types.i32c poison, i32 %sum, 0
  %both = insertvalue %dx.types.i32c %half, i1 %carry, 1
  ret %dx.types.i32c %both
}`

func defineOp(declaration string) string {
	match := opDeclaration.FindStringSubmatch(declaration)
	result, class, types := match[1], match[2], strings.Split(match[4], ", ")
	t, isFloat, operands := types[0], match[3][0] == 'f', []string{}
	for i := range types {
		operands = append(operands, fmt.Sprintf("%s %%a%d", t, i))
	}
	var body sample.Text
	prefix := map[bool]string{true: "f"}[isFloat]
	switch half := len(types) / 2; {
	case class == "tertiary":
		body.Line("%%p = %smul %s %%a0, %%a1\n%%r = %[1]sadd %[2]s %%p, %%a2\nret %[2]s %%r", prefix, t)
	case class == "isSpecialFloat":
		body.Line("%%nan = fcmp uno float %%a0, 0.0\n%%inf = call i1 @llvm.is.fpclass(float %%a0, i32 516)\n%%c = icmp eq i32 %%op, 8\n%%r = select i1 %%c, i1 %%nan, i1 %%inf\nret i1 %%r")
	case strings.HasPrefix(class, "dot"):
		body.Line("%%s0 = fadd float 0.0, 0.0")
		for i := range half {
			body.Line("%%s%d = call float @llvm.fma(float %%a%d, float %%a%d, float %%s%[2]d)", i+1, i, i+half)
		}
		body.Line("ret float %%s%d", half)
	default:
		for code, name := range meanings[class] {
			if isFloat != (code < 30 || code == 35 || code == 36) {
				continue
			}
			body.Line("%%is%d = icmp eq i32 %%op, %[1]d\nbr i1 %%is%[1]d, label %%do%[1]d, label %%not%[1]d\ndo%[1]d:", code)
			if code == 32 || code == 33 {
				body.Line("%%z%d = icmp eq %s %%a0, 0\n%%n%[1]d = call %[2]s @llvm.%[3]s(%[2]s %%a0, i1 false)\n%%r%[1]d = select i1 %%z%[1]d, %[2]s -1, %[2]s %%n%[1]d", code, t, name)
			} else {
				body.Line("%%r%d = call %s @llvm.%s(%s)", code, t, name, strings.Join(operands, ", "))
			}
			body.Line("%%c%d = %s %s %%r%[1]d to %[4]s\nret %[4]s %%c%[1]d\nnot%[1]d:", code, map[bool]string{true: "bitcast", false: "trunc"}[t == result], t, result)
		}
		if class == "unary" && isFloat {
			body.Line("%%root = call float @llvm.sqrt(float %%a0)\n%%rsqrt = fdiv float 1.0, %%root\nret float %%rsqrt")
		} else {
			body.Line("unreachable")
		}
	}
	return fmt.Sprintf("define %s @dx.op.%s.%s(i32 %%op, %s) {\n%s}", result, class, match[3], strings.Join(operands, ", "), body.String())
}

// run prints @f0, @f1, ... of a module, each for every pair of arguments.
func run(t *testing.T, module, typ string, count int, arguments [][2]string) []string {
	var driver sample.Text
	driver.Line("@format = constant [7 x i8] c\"%%.10g\\0A\\00\"\ndeclare i32 @printf(ptr, ...)\ndefine i32 @main() {")
	for f := range count {
		for i, pair := range arguments {
			driver.Line("%%r%d.%d = call %s @f%[1]d(%[3]s %[4]s, %[3]s %[5]s)", f, i, typ, pair[0], pair[1])
			driver.Line("%%d%d.%d = %s %s %%r%[1]d.%[2]d to double", f, i, map[string]string{"float": "fpext", "i32": "sitofp"}[typ], typ)
			driver.Line("call i32 (ptr, ...) @printf(ptr @format, double %%d%d.%d)", f, i)
		}
	}
	module = carryDeclaration.ReplaceAllLiteralString(module, addWithCarry)
	module = opDeclaration.ReplaceAllStringFunc(regexp.MustCompile(`(?m)^target .*`).ReplaceAllString(module, ""), defineOp)
	return strings.Fields(sample.Run(t, module+driver.String()+"ret i32 0\n}\n", "lli-22", "-O0"))
}

// checkBodies compares each lowered body, which computes %r from %x and %y, with its reference run as it is.
func checkBodies(t *testing.T, typ string, bodies, references []string, arguments [][2]string) {
	module := func(bodies []string) string {
		var m sample.Text
		for i, body := range bodies {
			m.Line("define %s @f%d(%[1]s %%x, %[1]s %%y) {\n%[3]s\nret %[1]s %%r\n}", typ, i, body)
		}
		return libraryTriple + m.String()
	}
	output, err := lower(t, module(bodies), lowering.Options{})
	if err != nil || len(output.Gaps) > 0 {
		t.Fatalf("%v %+v", err, output.Gaps)
	} else if line := illegal.FindString(output.Text()); line != "" {
		t.Fatalf("not DXIL: %s", line)
	}
	got, want := run(t, output.Text(), typ, len(bodies), arguments), run(t, module(references), typ, len(bodies), arguments)
	for i := range want {
		a, _ := strconv.ParseFloat(got[i], 64)
		b, _ := strconv.ParseFloat(want[i], 64)
		if got[i] != want[i] && (typ == "i32" || !(math.Abs(a-b) <= 1e-5*max(1, math.Abs(b)))) {
			t.Errorf("%s, want %s, for %v in:\n%s", got[i], want[i], arguments[i%len(arguments)], bodies[i/len(arguments)])
		}
	}
}

var integerArguments = [][2]string{{"0", "0"}, {"1", "-1"}, {"-128", "127"}, {"2147483647", "33"}, {"-2147483648", "-7"}, {"305419896", "-559038737"}, {"200", "100"}}

func TestIntegerIntrinsics(t *testing.T) {
	var bodies []string
	for _, typ := range []string{"i8", "i16", "i32", "i64"} {
		resize := func(from, value, to string) string {
			return fmt.Sprintf("%s %s %s to %s", map[int]string{-1: "sext", 0: "bitcast", 1: "trunc"}[max(-1, min(1, bits(from)-bits(to)))], from, value, to)
		}
		add := func(code string) {
			code = strings.NewReplacer("$a", typ+" %a", "$b", typ+" %b", "T", typ).Replace(code)
			bodies = append(bodies, fmt.Sprintf("%%a = %s\n%%b = %s\n%s\n%%r = %s", resize("i32", "%x", typ), resize("i32", "%y", typ), code, resize(typ, "%v", "i32")))
		}
		for _, call := range strings.Split("abs($a, i1 false);ctlz($a, i1 false);cttz($a, i1 false);ctpop($a);bitreverse($a);smax($a, $b);umin($a, $b);scmp($a, $b);"+
			"ucmp($a, $b);fshl($a, $b, $b);fshr($a, $b, $a);uadd.sat($a, $b);usub.sat($a, $b);sadd.sat($a, $b);ssub.sat($a, $b)", ";") {
			add("%v = call T @llvm." + call)
		}
		for _, op := range []string{"uadd", "sadd", "usub", "ssub", "umul", "smul"} {
			if typ != "i64" || op[1:] != "mul" {
				add("%p = call { T, i1 } @llvm." + op + ".with.overflow($a, $b)\n%o = extractvalue { T, i1 } %p, 1\n%s = extractvalue { T, i1 } %p, 0\n%v = select i1 %o, T 77, T %s")
			}
		}
		if typ != "i8" {
			add("%v = call T @llvm.bswap($a)")
		}
	}
	checkBodies(t, "i32", bodies, bodies, integerArguments)
}

func bits(typ string) int {
	n, _ := strconv.Atoi(typ[1:])
	return n
}

func TestFloatIntrinsics(t *testing.T) {
	const vectors = "%u0 = insertelement <3 x float> splat (float 2.0), float %x, i32 0\n%u = insertelement <3 x float> %u0, float %y, i32 2\n"
	var bodies, references []string
	add := func(body, reference string) {
		expand := strings.NewReplacer("$x", "float %x", "$y", "float %y", "$u", "<3 x float> %u", "call ", "call float @llvm.").Replace
		bodies, references = append(bodies, vectors+expand(body)), append(references, vectors+expand(reference))
	}
	for _, call := range strings.Split("exp($x);exp10($x);round($x);copysign($x, $y);atan2($x, $y);maximum($x, $y);powi($x, i32 -3);ldexp($x, i32 3);"+
		"vector.reduce.fadd($y, $u);vector.reduce.fmin($u)", ";") {
		add("%r = call "+call, "%r = call "+call)
	}
	for _, call := range []string{"log(float %m)", "log10(float %m)", "pow(float %m, $y)"} {
		add("%m = call fabs($x)\n%r = call "+call, "%m = call fabs($x)\n%r = call "+call)
	}
	for _, mask := range []int{3, 516, 96, 32, 8, 960} {
		test := fmt.Sprintf("%%q = fmul $x, 0.0\n%%z = select i1 true, float %%q, $y\n%%c = call\ti1 @llvm.is.fpclass(float %%z, i32 %d)\n%%r = uitofp i1 %%c to float", mask)
		add(test, test)
	}
	const squares = "%xx = fmul $x, %x\n%yy = call fma($y, $y, float %xx)\n%sum = fadd float %yy, 4.0\n"
	add("%r = call dx.fdot($u, $u)", squares+"%r = fadd float %sum, 0.0")
	add("%n = call\t<3 x float> @llvm.dx.normalize($u)\n%r = extractelement <3 x float> %n, i32 2", squares+"%l = call sqrt(float %sum)\n%r = fdiv $y, %l")
	add("%n = call\t<3 x float> @llvm.dx.cross($u, <3 x float> <float 1.0, float 0.0, float 0.0>)\n%r = extractelement <3 x float> %n, i32 1", "%r = fadd $y, 0.0")
	add("%r = call dx.lerp($x, $y, float 0.25)", "%p = fmul $x, 0.75\n%r = call fma($y, float 0.25, float %p)")
	add("%r = call dx.step($x, $y)", "%c = fcmp oge $y, %x\n%r = uitofp i1 %c to float")
	add("%r = call dx.nclamp($x, float -1.0, float 2.0)", "%m = call minnum($x, float 2.0)\n%r = call maxnum(float %m, float -1.0)")
	add("%d = call dx.degrees($x)\n%r = call dx.radians(float %d)", "%r = fadd $x, 0.0")
	add("%s = call\ti32 @llvm.dx.sign($x)\n%r = sitofp i32 %s to float", "%r = call copysign(float 1.0, $x)")
	add("%m = call\t<9 x float> @llvm.matrix.multiply($u, $u, i32 3, i32 1, i32 3)\n%t = call\t<9 x float> @llvm.matrix.transpose(<9 x float> %m, i32 3, i32 3)\n"+
		"%r = extractelement <9 x float> %t, i32 6", "%r = fmul $x, %y")
	checkBodies(t, "float", bodies, references, [][2]string{{"1.5", "2.0"}, {"-2.5", "0.5"}, {"0.25", "-3.0"}, {"-0.75", "-0.125"}, {"3.0", "0.0"}})
}

// randomBody mixes narrow integers, vectors and punned memory in a loop, so that every pass has work.
func randomBody(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var b sample.Text
	b.Line("%%m = alloca { [2 x <2 x i32>], [4 x float] }\n%%copy = alloca [8 x i32]\ncall void @llvm.memset(ptr %%m, i8 %d, i32 32, i1 false)", r.IntN(64))
	b.Line("call void @llvm.memset(ptr %%copy, i8 1, i32 32, i1 false)\n%%half = getelementptr i32, ptr %%copy, i32 4")
	b.Line("br label %%loop\nloop:\n%%i = phi i8 [ 0, %%0 ], [ %%next, %%loop ]\n%%lanes = phi <2 x i32> [ <i32 3, i32 5>, %%0 ], [ %%swapped, %%loop ]\n%%v0 = phi i32 [ %%x, %%0 ], [ %%v8, %%loop ]")
	b.Line("%%cursor = phi ptr [ %%m, %%0 ], [ %%waiting, %%loop ]\n%%waiting = phi ptr [ %%half, %%0 ], [ %%cursor, %%loop ]")
	for n := range 8 {
		v, old, other := fmt.Sprintf("%%v%d", n+1), fmt.Sprintf("%%v%d", n), pick("%y", fmt.Sprintf("%%v%d", r.IntN(n+1)))
		switch narrow := pick("i8", "i16", "i24"); r.IntN(7) {
		case 0:
			b.Line("%s.a = trunc i32 %s to %s\n%[1]s.b = trunc i32 %[4]s to %[3]s", v, old, narrow, other)
			b.Line("%s.c = %s %s %[1]s.a, %[4]s", v, pick("add", "mul", "ashr", "lshr", "sdiv", "urem", "shl"), narrow, pick("3", "5"))
			b.Line("%s.d = icmp %s %s %[1]s.c, %[1]s.b\n%[1]s.e = select i1 %[1]s.d, %[3]s %[1]s.c, %[3]s %[1]s.b", v, pick("slt", "ugt"), narrow)
			b.Line("%s = %s %s %[1]s.e to i32", v, pick("sext", "zext"), narrow)
		case 1:
			b.Line("%s.i = and i32 %s, 1\n%[1]s.a = insertelement <2 x i32> %%lanes, i32 %[3]s, i32 %[1]s.i\n%[1]s.b = bitcast <2 x i32> %[1]s.a to i64", v, other, old)
			b.Line("%s.c = lshr i64 %[1]s.b, %d\n%[1]s = trunc i64 %[1]s.c to i32", v, r.IntN(40))
		case 2:
			b.Line("%s.p = getelementptr i32, ptr %%m, i32 %d\nstore i32 %s, ptr %[1]s.p", v, r.IntN(8), old)
			b.Line("%s.q = getelementptr i8, ptr %%m, i32 %d\n%[1]s.w = load i64, ptr %[1]s.q\n%[1]s.h = lshr i64 %[1]s.w, 16\n%[1]s = trunc i64 %[1]s.h to i32", v, 8*r.IntN(4))
		case 3:
			b.Line("call void @llvm.memcpy(ptr %%copy, ptr %%m, i32 32, i1 false)\n%s.i = and i32 %s, 7", v, pick(other, "5"))
			b.Line("%s.p = getelementptr [8 x i32], ptr %%copy, i32 0, i32 %[1]s.i\n%[1]s.l = load i32, ptr %[1]s.p\n%[1]s = xor i32 %[1]s.l, %s", v, old)
		case 4:
			b.Line("%s.c = icmp slt i32 %s, %s\n%[1]s.p = select i1 %[1]s.c, ptr %%cursor, ptr %[4]s", v, old, other, pick("%m", "%copy"))
			b.Line("%s.q = getelementptr i32, ptr %[1]s.p, i32 %d\n%[1]s = load i32, ptr %[1]s.q\nstore i32 %[3]s, ptr %[1]s.p", v, r.IntN(4), old)
		case 5:
			b.Line("%s.i = and i32 %s, 7\n%[1]s.p = getelementptr [2 x i16], ptr %[3]s, i32 %[1]s.i, i32 %[4]d", v, other, pick("%m", "%copy"), r.IntN(2))
			b.Line("%s.n = load %s, ptr %[1]s.p\n%[1]s = sext %[2]s %[1]s.n to i32", v, pick("i8", "i16"))
		default:
			b.Line("%s.i = and i8 %%i, 1\n%[1]s.p = getelementptr [2 x <2 x i32>], ptr %%m, i32 0, i8 %s\nstore <2 x i32> %%lanes, ptr %[1]s.p", v, pick("1", v+".i"))
			b.Line("%s = add i32 %s, %s", v, old, other)
		}
	}
	b.Line("%%grown = insertelement <2 x i32> %%lanes, i32 %%v4, i32 0\n%%swapped = shufflevector <2 x i32> %%grown, <2 x i32> poison, <2 x i32> <i32 1, i32 0>")
	b.Line("%%next = add i8 %%i, 1\n%%more = icmp slt i8 %%next, 3\nbr i1 %%more, label %%loop, label %%done\ndone:\n%%r = freeze i32 %%v8")
	return b.String()
}

func TestRandomCodeKeepsItsMeaning(t *testing.T) {
	var bodies []string
	for seed := range uint64(60) {
		bodies = append(bodies, randomBody(rand.New(rand.NewPCG(seed, 6))))
	}
	checkBodies(t, "i32", bodies, bodies, integerArguments)
}
