package stage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// Elements, without their IDs.
const (
	pair     = `!"A", i32 9, i32 0, !{i32 0}, i32 2, i32 1, i8 2`
	array    = `!"B", i32 9, i32 0, !{i32 0, i32 1}, i32 2, i32 2, i8 1`
	integer  = `!"C", i32 5, i32 0, !{i32 0}, i32 1, i32 1, i8 1`
	full     = `!"D", i32 9, i32 0, !{ALL}, i32 2, i32 32, i8 4`
	view     = `!"SV_ViewID", i32 5, i32 27, !{i32 0}, i32 1, i32 1, i8 1`
	front    = `!"SV_IsFrontFace", i32 1, i32 13, !{i32 0}, i32 1, i32 1, i8 1`
	viewport = `!"SV_ViewportArrayIndex", i32 5, i32 5, !{i32 0}, i32 1, i32 1, i8 1`
	target   = `!"SV_Target", i32 9, i32 16, !{i32 0}, i32 0, i32 1, i8 4`
	depth    = `!"SV_Depth", i32 9, i32 17, !{i32 0}, i32 0, i32 1, i8 1`
)

var shorthand = strings.NewReplacer(
	"@load", "@llvm.dx.load.input", "@store", "@llvm.dx.store.output", "@op", "@dx.op.loadInput.f32",
)

type sample struct {
	stage           dxil.Stage
	inputs, outputs []string
	body            string
}

func (c sample) source() string {
	list := func(elements []string) string {
		var records []string
		for i, e := range elements {
			records = append(records, fmt.Sprintf("!{i32 %d, %s, i32 -1, i8 -1, i8 15, i8 15, i32 0}", i, e))
		}
		return strings.Join(records, ", ")
	}
	var indices []string
	for i := range signature.MaxRows {
		indices = append(indices, fmt.Sprint("i32 ", i))
	}
	text := fmt.Sprintf("define void @main() \"hlsl.shader\"=\"%s\" {\n%s\nret void\n}\n", c.stage, c.body)
	text += "declare float @op(i32, i32, i32, i8, i32)\n"
	if c.inputs != nil || c.outputs != nil {
		text += fmt.Sprintf("!dx.semantic.signatures = !{!{ptr @main, !{%s}, !{%s}}}", list(c.inputs), list(c.outputs))
	}
	return strings.ReplaceAll(shorthand.Replace(text), "ALL", strings.Join(indices, ", "))
}

// lower returns the finished shader, and a transcript of its operations, gaps and problems.
func (c sample) lower(t *testing.T) (*Shader, string) {
	t.Helper()
	source := ir.Parse(c.source())
	if problems := source.Problems(); len(problems) > 0 {
		t.Fatalf("%s in\n%s", problems[0].Message, c.source())
	}
	result, err := analysis.Analyze(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	m, err := module.New(t.Context(), result, module.Options{Model: dxil.SM68})
	if err != nil {
		t.Fatal(err)
	}
	emit := func(b *ssa.Builder, code dxil.Opcode, overload *ir.Type, operands ...*ssa.Value) *ssa.Value {
		return module.Builder{Builder: b, Module: m}.Op(code, overload, operands...)
	}
	f := m.Declare(source.Function("@main"))
	f.Import()
	s := New(f, c.stage, signature.NewIndex(source), Target{Model: dxil.SM68, Validator: 8})
	s.LowerAccesses(emit)
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		if in := dxil.IntrinsicOf(v.Text); in != nil {
			return emit(b, in.Op.Code, v.Type)
		}
		return v
	})
	s.Finish()
	var transcript []string
	for v := range f.Instructions {
		if op := module.OpOf(v); op != nil {
			transcript = append(transcript, op.Name+"("+spell(v.Args[1:])+")")
		} else if v.Op == ssa.Comment {
			transcript = append(transcript, v.Text)
		}
	}
	for _, problem := range s.Problems {
		transcript = append(transcript, problem.Message)
	}
	return s, strings.Join(transcript, " ")
}

func spell(args []*ssa.Value) string {
	var words []string
	for _, arg := range args {
		if arg.Kind == ssa.Unused {
			continue
		}
		if arg.Kind == ssa.Int {
			words = append(words, fmt.Sprint(arg.Int))
		} else {
			words = append(words, "_")
		}
	}
	return strings.Join(words, ",")
}

func TestAccesses(t *testing.T) {
	for body, want := range map[string]string{
		"call <2 x float> @load(i32 1, i32 0, i8 0, i32 poison)":   "LoadInput(0,0,0) LoadInput(0,0,1)",
		"call float @load(i32 4, i32 1, i32 0, i8 1, i32 0)":       "LoadInput(0,0,1)",
		"call i32 @load(i32 0, i32 0, i8 0, i32 poison)":           "ViewID()",
		"call i1 @load(i32 2, i32 poison, i8 0, i32 poison)":       "LoadInput(1,0,0)",
		"call void @store(i32 0, i32 0, i8 2, <2 x float> poison)": "StoreOutput(0,0,2,_) StoreOutput(0,0,3,_)",
		"call float @load(i32 3, i32 0, i8 0, i32 poison)":         "the pixel shader input signature has no element 3",
		"call i32 @load(i32 1, i32 0, i8 0, i32 poison)":           "linear float2 : A is accessed as i32",
		"call <2 x float> @load(i32 1, i32 0, i8 1, i32 poison)":   "linear float2 : A has no <2 x float> at column 1",
		"call float @load(i32 1, i32 1, i8 0, i32 poison)":         "LoadInput(0,1,0) linear float2 : A has no row 1",
		"call float @load(i32 undef, i32 0, i8 0, i32 poison)":     "the signature element and column must be",
		"call float @op(i32 4, i32 1, i32 0, i8 1, i32 0)":         "LoadInput(0,0,1)",
		"call float @load(i32 1)":                                  "the call needs 4 operands, and has 1",
	} {
		_, got := sample{dxil.Pixel, []string{view, pair, front}, []string{target}, body}.lower(t)
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got: %s\nwant: %s", body, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	const bothCoverages = "call i32 @llvm.dx.coverage()\ncall i32 @llvm.dx.inner.coverage()"
	for want, c := range map[string]sample{
		"does not declare them":   {dxil.Vertex, nil, nil, "call float @load(i32 0, i32 0, i8 0, i32 poison)"},
		"nothing writes its x":    {dxil.Pixel, nil, []string{depth}, ""},
		"is not allowed there":    {dxil.Compute, []string{pair}, nil, ""},
		"does not fit":            {dxil.Pixel, []string{full, pair}, nil, ""},
		"no component free":       {dxil.Pixel, []string{full}, nil, "call i32 @llvm.dx.view.id()"},
		"cannot read both":        {dxil.Pixel, nil, nil, bothCoverages},
		"patch-constant function": {dxil.Hull, nil, nil, ""},
	} {
		if s, got := c.lower(t); len(s.Problems) != 1 || !strings.Contains(got, want) || s.ViewIDState() != nil {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFlags(t *testing.T) {
	for want, c := range map[dxil.ShaderFlags]sample{
		0:                            {dxil.Pixel, []string{viewport, view}, nil, ""},
		dxil.FlagViewportIndex:       {dxil.Vertex, nil, []string{viewport}, ""},
		dxil.FlagViewID:              {dxil.Vertex, nil, nil, "call i32 @llvm.dx.view.id()"},
		dxil.FlagInnerCoverage:       {dxil.Pixel, nil, nil, "call i32 @llvm.dx.inner.coverage()"},
		dxil.FlagExtendedCommandInfo: {dxil.Vertex, nil, nil, "call i32 @llvm.dx.start.vertex.location()"},
	} {
		if s, _ := c.lower(t); s.Flags() != want {
			t.Errorf("got %v, want %v", s.Flags().Names(), want.Names())
		}
	}
}

func TestSampleIndexIsDeclared(t *testing.T) {
	s, _ := sample{dxil.Pixel, []string{pair}, nil, "call i32 @llvm.dx.sample.index()"}.lower(t)
	if e := s.Input.WithID(1); e == nil || e.String() != "nointerpolation uint : SV_SampleIndex" || e.IsPlaced() {
		t.Errorf("the inputs are %v", s.Input)
	}
}

// The inputs lie at A = 0 and 1, B = 2 and 6, and C = 8. Each output depends on them in another way.
const dependences = `
  %slots = alloca [2 x float]
  %x = call float @load(i32 0, i32 0, i8 0, i32 poison)
  %y = call float @load(i32 0, i32 0, i8 1, i32 poison)
  %c = call i32 @load(i32 2, i32 0, i8 0, i32 poison)
  %view = call i32 @llvm.dx.view.id()
  %picked = call float @load(i32 1, i32 %view, i8 0, i32 poison)
  call void @store(i32 0, i32 0, i8 0, float %picked)
  %slot = getelementptr float, ptr %slots, i32 %c
  store float %x, ptr %slot
  %isSet = fcmp one float %y, 0.0
  br i1 %isSet, label %then, label %join
then:
  br label %join
join:
  %chosen = phi float [1.0, %then], [2.0, %0]
  call void @store(i32 0, i32 0, i8 1, float %chosen)
  br label %loop
loop:
  %sum = phi float [0.0, %join], [%next, %loop]
  %next = fadd float %sum, 1.0
  %more = fcmp olt float %next, %x
  br i1 %more, label %loop, label %exit
exit:
  call void @store(i32 0, i32 0, i8 2, float %next)
  %kept = load float, ptr %slots
  call void @store(i32 0, i32 0, i8 3, float %kept)`

func TestViewIDStateAndMasks(t *testing.T) {
	s, transcript := sample{dxil.Pixel, []string{pair, array, integer}, []string{target}, dependences}.lower(t)
	want := []uint32{9, 4, 0b0001, 0b1100, 0b0010, 0b0001, 0, 0, 0, 0b0001, 0, 0b1000}
	if got := s.ViewIDState(); !slices.Equal(got, want) {
		t.Errorf("got %b, want %b: %s", got, want, transcript)
	}
	var masks []string
	for _, e := range slices.Concat(s.Input, s.Output) {
		masks = append(masks, fmt.Sprint(e.Used, "/", e.Indexed))
	}
	if got := strings.Join(masks, " "); got != "xy/none x/x x/none xyzw/none" {
		t.Errorf("the masks are %s", got)
	}
}
