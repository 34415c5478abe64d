package lowering_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

// This file runs code under lli, with each DXIL operation defined by its plain meaning.

const libraryTriple = "target triple = \"dxil-pc-shadermodel6.6-library\"\n"

func analyze(tb testing.TB, text string) *analysis.Result {
	result, err := analysis.Analyze(tb.Context(), ir.Parse(text))
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// lower verifies the IR after each pass.
func lower(tb testing.TB, text string, options lowering.Options) (*lowering.Output, error) {
	output, err := lowering.LowerVerified(tb.Context(), analyze(tb, text), options)
	if errors.Is(err, lowering.ErrBrokenIR) {
		tb.Fatalf("%v\nfrom:\n%s", err, text)
	}
	return output, err
}

var notDXIL = regexp.MustCompile(
	`(?m)^  (.*(\b(i24|i96|ptr|poison|freeze|fneg|shufflevector)\b|<\d+ x |@llvm\.)|[^@\n]*\bi8\b)`,
)

// lowerFully returns the text of an output that must be valid DXIL.
func lowerFully(tb testing.TB, text string) string {
	tb.Helper()
	output, err := lower(tb, text, lowering.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	if !output.OK() {
		tb.Fatalf("gaps %+v, errors %+v, from:\n%s", output.Gaps, output.Errors, text)
	}
	if line := notDXIL.FindString(output.Text()); line != "" {
		tb.Fatalf("not DXIL: %s", line)
	}
	return output.Text()
}

// meanings holds the bodies of the operations, by class.
// They compute %r of type $R from %op and %a0, %a1... of type $T.
var meanings = map[string]string{
	"tertiary.f": "%p = fmul $T %a0, %a1\n%r = fadd $T %p, %a2",
	"tertiary.i": "%p = mul $T %a0, %a1\n%r = add $T %p, %a2",
	"dot3.f": `%x = fmul $T %a0, %a3
		%y = call $T @llvm.fma($T %a1, $T %a4, $T %x)
		%r = call $T @llvm.fma($T %a2, $T %a5, $T %y)`,
	"unary.f": byOpcode(map[int]string{
		6: "fabs($T %a0)", 17: "atan($T %a0)", 21: "exp2($T %a0)", 23: "log2($T %a0)", 24: "sqrt($T %a0)",
		25: "pow($T %a0, $T -0.5)", 29: "trunc($T %a0)",
	}),
	"unary.i":  byOpcode(map[int]string{30: "bitreverse($T %a0)"}),
	"binary.f": byOpcode(map[int]string{35: "maxnum($T %a0, $T %a1)", 36: "minnum($T %a0, $T %a1)"}),
	"binary.i": byOpcode(map[int]string{
		37: "smax($T %a0, $T %a1)", 38: "smin($T %a0, $T %a1)", 39: "umax($T %a0, $T %a1)", 40: "umin($T %a0, $T %a1)",
	}),
	"unaryBits.i": strings.ReplaceAll(byOpcode(map[int]string{
		31: "ctpop($T %a0)", 32: "cttz($T %a0, i1 false)", 33: "ctlz($T %a0, i1 false)",
	}), "%r =", "%count =") + `
		%low = trunc $T %count to i8
		%word = zext i8 %low to i32
		%isZero = icmp eq $T %a0, 0
		%isSearch = icmp ne i32 %op, 31
		%isMissing = and i1 %isZero, %isSearch
		%r = select i1 %isMissing, i32 -1, i32 %word`,
	"isSpecialFloat.f": `%nan = fcmp uno $T %a0, 0.0
		%inf = call i1 @llvm.is.fpclass($T %a0, i32 516)
		%asksNaN = icmp eq i32 %op, 8
		%r = select i1 %asksNaN, i1 %nan, i1 %inf`,
	"waveActiveOp.i": `%signed = call $T @llvm.smin($T %a0, $T 1)
		%unsigned = call $T @llvm.umin($T %a0, $T 1)
		%isUnsigned = trunc i8 %a2 to i1
		%r = select i1 %isUnsigned, $T %unsigned, $T %signed`,
	"binaryWithCarryOrBorrow.i": `%sum = add i32 %a0, %a1
		%carry = icmp ult i32 %sum, %a0
		%half = insertvalue $R poison, i32 %sum, 0
		%r = insertvalue $R %half, i1 %carry, 1`,
	"makeDouble.f": `%half = insertelement <2 x i32> poison, i32 %a0, i32 0
		%words = insertelement <2 x i32> %half, i32 %a1, i32 1
		%r = bitcast <2 x i32> %words to double`,
	"splitDouble.f": "%slot = alloca double\nstore double %a0, ptr %slot\n%r = load $R, ptr %slot",
}

// byOpcode computes each of some intrinsics, and picks the one of the opcode.
func byOpcode(intrinsics map[int]string) string {
	var body sample.Text
	picked := "poison"
	for code, intrinsic := range intrinsics {
		body.Line("%%value%d = call $T @llvm.%s\n%%is%[1]d = icmp eq i32 %%op, %[1]d", code, intrinsic)
		body.Line("%%picked%d = select i1 %%is%[1]d, $T %%value%[1]d, $T %s", code, picked)
		picked = fmt.Sprintf("%%picked%d", code)
	}
	return body.String() + "%r = freeze $T " + picked
}

var (
	opDeclaration = regexp.MustCompile(`(?m)^declare (\S+) (@dx\.op\.(\w+\.[if])\d+)\(i32, (.*)\) #\d+$`)
	targetLine    = regexp.MustCompile(`(?m)^target .*`)
)

func defineOperation(declaration string) string {
	match := opDeclaration.FindStringSubmatch(declaration)
	result, name, class, types := match[1], match[2], match[3], strings.Split(match[4], ", ")
	params := "i32 %op"
	for i, t := range types {
		params += fmt.Sprintf(", %s %%a%d", t, i)
	}
	body := strings.NewReplacer("$T", types[0], "$R", result).Replace(meanings[class])
	return fmt.Sprintf("define %s %s(%s) {\n%s\nret %[1]s %%r\n}", result, name, params, body)
}

// A call passes two arguments of one type, which is also that of the result.
type call struct {
	function, typ string
	arguments     [2]string
}

// execute makes calls in order, and returns their results.
func execute(t *testing.T, module string, calls []call) []string {
	toDouble := map[string]string{"float": "fpext", "i32": "sitofp"}
	var driver sample.Text
	driver.Line(`@format = constant [7 x i8] c"%%.10g\0A\00"`)
	driver.Line("declare i32 @printf(ptr, ...)\ndefine i32 @main() {")
	for i, c := range calls {
		x, y := c.arguments[0], c.arguments[1]
		driver.Line("%%r%d = call %s %s(%[2]s %[4]s, %[2]s %[5]s)", i, c.typ, c.function, x, y)
		driver.Line("%%d%d = %s %s %%r%[1]d to double", i, toDouble[c.typ], c.typ)
		driver.Line("call i32 (ptr, ...) @printf(ptr @format, double %%d%d)", i)
	}
	driver.Line("ret i32 0\n}")
	module = opDeclaration.ReplaceAllStringFunc(targetLine.ReplaceAllString(module, ""), defineOperation)
	return strings.Fields(sample.Run(t, module+driver.String(), "lli-22", "-O0"))
}
