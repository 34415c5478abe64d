package lowering_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

// checkBodies compares each lowered body, which computes %r from %x and %y, with its reference run as it is.
func checkBodies(t *testing.T, typ string, bodies, references []string, arguments [][2]string) {
	module := func(bodies []string) string {
		var m sample.Text
		for i, body := range bodies {
			m.Line("define %s @f%d(%[1]s %%x, %[1]s %%y) {\n%[3]s\nret %[1]s %%r\n}", typ, i, body)
		}
		return libraryTriple + m.String()
	}
	var calls []call
	for i := range bodies {
		for _, pair := range arguments {
			calls = append(calls, call{fmt.Sprint("@f", i), typ, pair})
		}
	}
	got := execute(t, lowerFully(t, module(bodies)), calls)
	want := execute(t, module(references), calls)
	for i := range want {
		a, _ := strconv.ParseFloat(got[i], 64)
		b, _ := strconv.ParseFloat(want[i], 64)
		isClose := typ == "float" && math.Abs(a-b) <= 1e-5*max(1, math.Abs(b))
		if got[i] != want[i] && !isClose {
			t.Errorf("%s, want %s, for %v in:\n%s", got[i], want[i], calls[i].arguments, bodies[i/len(arguments)])
		}
	}
}

var integerArguments = [][2]string{
	{"0", "0"}, {"1", "-1"}, {"-128", "127"}, {"2147483647", "33"}, {"-2147483648", "-7"},
	{"305419896", "-559038737"}, {"200", "100"},
}

// resize converts between integers of two widths, with the sign.
func resize(value string, from, to int) string {
	op := "bitcast"
	if from < to {
		op = "sext"
	} else if from > to {
		op = "trunc"
	}
	return fmt.Sprintf("%s i%d %s to i%d", op, from, value, to)
}

func TestIntegerIntrinsics(t *testing.T) {
	var bodies, references []string
	for _, width := range []int{8, 16, 32, 64} {
		typ := fmt.Sprint("i", width)
		wrap := func(code string) string {
			code = strings.NewReplacer("$a", typ+" %a", "$b", typ+" %b", "T", typ).Replace(code)
			a, b := resize("%x", 32, width), resize("%y", 32, width)
			return fmt.Sprintf("%%a = %s\n%%b = %s\n%s\n%%r = %s", a, b, code, resize("%v", width, 32))
		}
		add := func(code, reference string) {
			bodies = append(bodies, wrap(code))
			references = append(references, wrap(reference))
		}
		for _, call := range []string{
			"abs($a, i1 false)", "ctlz($a, i1 false)", "cttz($a, i1 false)", "ctpop($a)", "bitreverse($a)",
			"smax($a, $b)", "umin($a, $b)", "scmp($a, $b)", "ucmp($a, $b)", "fshl($a, $b, $b)", "fshr($a, $b, $a)",
			"uadd.sat($a, $b)", "usub.sat($a, $b)", "sadd.sat($a, $b)", "ssub.sat($a, $b)",
		} {
			add("%v = call T @llvm."+call, "%v = call T @llvm."+call)
		}
		for _, op := range []string{"uadd", "sadd", "usub", "ssub", "umul", "smul"} {
			code := "%p = call { T, i1 } @llvm." + op + ".with.overflow($a, $b)\n" + `%o = extractvalue { T, i1 } %p, 1
				%s = extractvalue { T, i1 } %p, 0
				%v = select i1 %o, T 77, T %s`
			if width < 64 || !strings.HasSuffix(op, "mul") {
				add(code, code)
			}
		}
		if width > 8 {
			add("%v = call T @llvm.bswap($a)", "%v = call T @llvm.bswap($a)")
		}
		// The model of a wave has one more lane, which holds 1.
		add("%v = call T @llvm.dx.wave.reduce.min($a)", "%v = call T @llvm.smin($a, T 1)")
		add("%v = call T @llvm.dx.wave.reduce.umin($a)", "%v = call T @llvm.umin($a, T 1)")
		add("%v = call T @llvm.dx.sclamp($a, T -5, T 5)",
			"%m = call T @llvm.smax($a, T -5)\n%v = call T @llvm.smin(T %m, T 5)")
	}
	checkBodies(t, "i32", bodies, references, integerArguments)
}

func TestFloatIntrinsics(t *testing.T) {
	const vectors = `%u0 = insertelement <3 x float> splat (float 2.0), float %x, i32 0
		%u = insertelement <3 x float> %u0, float %y, i32 2
		`
	var bodies, references []string
	expand := strings.NewReplacer(
		"$x", "float %x", "$y", "float %y", "$u", "<3 x float> %u", "CALL ", "call float @llvm.",
	)
	add := func(body, reference string) {
		bodies = append(bodies, vectors+expand.Replace(body))
		references = append(references, vectors+expand.Replace(reference))
	}
	same := func(body string) { add(body, body) }
	for _, call := range []string{
		"exp($x)", "exp10($x)", "round($x)", "copysign($x, $y)", "atan2($x, $y)", "maximum($x, $y)", "powi($x, i32 -3)",
		"ldexp($x, i32 3)", "vector.reduce.fadd($y, $u)", "vector.reduce.fmin($u)",
	} {
		same("%r = CALL " + call)
	}
	for _, call := range []string{"log(float %m)", "log10(float %m)", "pow(float %m, $y)"} {
		same("%m = CALL fabs($x)\n%r = CALL " + call)
	}
	for _, mask := range []string{"3", "516", "96", "32", "8", "960"} {
		same("%z = fmul $x, 0.0\n%c = call i1 @llvm.is.fpclass(float %z, i32 " + mask + ")\n%r = uitofp i1 %c to float")
	}
	const squares = "%xx = fmul $x, %x\n%yy = CALL fma($y, $y, float %xx)\n%sum = fadd float %yy, 4.0\n"
	const lane = "\n%r = extractelement <3 x float> %n, i32 "
	add("%r = CALL dx.fdot($u, $u)", squares+"%r = fadd float %sum, 0.0")
	add("%r = CALL dx.dot3($u, $u)", squares+"%r = fadd float %sum, 0.0")
	add("%n = call <3 x float> @llvm.dx.normalize($u)"+lane+"2", squares+"%l = CALL sqrt(float %sum)\n%r = fdiv $y, %l")
	add("%n = call <3 x float> @llvm.dx.cross($u, <3 x float> <float 1.0, float 0.0, float 0.0>)"+lane+"1",
		"%r = fadd $y, 0.0")
	add("%r = CALL dx.lerp($x, $y, float 0.25)", "%p = fmul $x, 0.75\n%r = CALL fma($y, float 0.25, float %p)")
	add("%r = CALL dx.step($x, $y)", "%c = fcmp oge $y, %x\n%r = uitofp i1 %c to float")
	add("%r = CALL dx.nclamp($x, float -1.0, float 2.0)",
		"%m = CALL minnum($x, float 2.0)\n%r = CALL maxnum(float %m, float -1.0)")
	add("%r = CALL dx.rcp($x)", "%r = fdiv float 1.0, %x")
	add("%d = CALL dx.degrees($x)\n%r = CALL dx.radians(float %d)", "%r = fadd $x, 0.0")
	add("%s = call i32 @llvm.dx.sign($x)\n%r = sitofp i32 %s to float", "%r = CALL copysign(float 1.0, $x)")
	add(`%m = call <9 x float> @llvm.matrix.multiply($u, $u, i32 3, i32 1, i32 3)
		%t = call <9 x float> @llvm.matrix.transpose(<9 x float> %m, i32 3, i32 3)
		%r = extractelement <9 x float> %t, i32 6`, "%r = fmul $x, %y")
	arguments := [][2]string{{"1.5", "2.0"}, {"-2.5", "0.5"}, {"0.25", "-3.0"}, {"-0.75", "-0.125"}, {"3.0", "0.0"}}
	checkBodies(t, "float", bodies, references, arguments)
}
