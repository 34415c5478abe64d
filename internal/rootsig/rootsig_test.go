package rootsig

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func parsed(t *testing.T, text string) *Signature {
	t.Helper()
	s, problem := Parse(text, "")
	if problem != nil {
		t.Fatalf("%s: %s", text, problem.Message)
	}
	return s
}

// everyField gives each field a value that no neighbour has, so that a swap shows.
const everyField = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | SAMPLER_HEAP_DIRECTLY_INDEXED), " +
	"RootConstants(b1, num32BitConstants = 3, space = 2, visibility = SHADER_VISIBILITY_PIXEL), " +
	"UAV(u6, space = 7, flags = DATA_STATIC, visibility = SHADER_VISIBILITY_VERTEX), " +
	"DescriptorTable(SRV(t10, numDescriptors = 11, space = 12, offset = 13, flags = DATA_VOLATILE), " +
	"CBV(b0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_MESH), " +
	"StaticSampler(s20, space = 21, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, " +
	"addressU = TEXTURE_ADDRESS_MIRROR, " +
	"addressV = TEXTURE_ADDRESS_CLAMP, addressW = TEXTURE_ADDRESS_BORDER, mipLODBias = -1.5, maxAnisotropy = 9, " +
	"comparisonFunc = COMPARISON_ALWAYS, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK, minLOD = 0.5, maxLOD = 4, " +
	"flags = NON_NORMALIZED_COORDINATES, visibility = SHADER_VISIBILITY_AMPLIFICATION)"

func serialized(words ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	return data
}

var everyFieldSerialized = serialized(
	3, 3, 24, 1, 140, 0x801,
	1, 5, 60, 4, 1, 72, 0, 7, 84,
	1, 2, 3,
	6, 7, 8,
	2, 92, 0, 11, 10, 12, 2, 13, 2, Unbounded, 0, 0, 0, Append,
	0x95, 2, 3, 4, math.Float32bits(-1.5), 9, 8, 1, math.Float32bits(0.5), math.Float32bits(4), 20, 21, 6, 2,
)

const everyFieldMetadata = `!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 3}
!1 = !{!2, !3, !4, !5, !8}
!2 = !{!"RootFlags", i32 2049}
!3 = !{!"RootConstants", i32 5, i32 1, i32 2, i32 3}
!4 = !{!"RootUAV", i32 1, i32 6, i32 7, i32 8}
!5 = !{!"DescriptorTable", i32 7, !6, !{!"CBV", i32 -1, i32 0, i32 0, i32 -1, i32 0}}
!6 = !{!"SRV", i32 11, i32 10, i32 12, i32 13, i32 2}
!8 = !{!"StaticSampler", i32 149, i32 2, i32 3, i32 4, float -1.5, i32 9, i32 8, i32 1, float 0.5, float 4.0,
       i32 20, i32 21, i32 6, i32 2}
`

func TestEveryFormGivesOneModel(t *testing.T) {
	decoded, err := Decode(everyFieldSerialized)
	if err != nil {
		t.Fatal(err)
	}
	var escaped strings.Builder
	for _, b := range everyFieldSerialized {
		fmt.Fprintf(&escaped, `\%02X`, b)
	}
	inDXIL := fmt.Sprintf("!dx.rootSignature = !{!0}\n!0 = !{[%d x i8] c\"%s\"}", len(everyFieldSerialized), &escaped)
	fromLLVM, _ := FromModule(ir.Parse(everyFieldMetadata))
	fromDXC, _ := FromModule(ir.Parse(inDXIL))
	for form, s := range map[string]*Signature{
		"text":       parsed(t, everyField),
		"macro":      parsed(t, decoded.Define("RS")),
		"serialised": decoded,
		"LLVM":       fromLLVM[0].Signature,
		"DXC":        fromDXC[0].Signature,
	} {
		if s.String() != everyField || s.Version != Version12 || len(s.Check()) > 0 {
			t.Errorf("%s gave version %s, %v:\n%s", form, s.Version, s.Check(), s)
		}
	}
}

func TestVersion10KeepsItsMeaning(t *testing.T) {
	s, err := Decode(serialized(1, 2, 24, 0, 0, 0, 2, 0, 48, 0, 0, 56, 4, 5, 1, 64, 3, 2, 1, 0, 9))
	const want = "RootFlags(0), CBV(b4, space = 5, flags = DATA_VOLATILE), " +
		"DescriptorTable(Sampler(s1, numDescriptors = 2, offset = 9, flags = DESCRIPTORS_VOLATILE))"
	if err != nil || s.String() != want {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestFloatsAreSpeltAsDXCReadsThem(t *testing.T) {
	for want, value := range map[string]float64{"-0.0": math.Copysign(0, -1), "3.402823466e+38": math.Inf(1),
		"0.1": 0.1} {
		if got := Float(math.Float32bits(float32(value))).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDamagedBytesAreRefused(t *testing.T) {
	for size := range len(everyFieldSerialized) {
		if _, err := Decode(everyFieldSerialized[:size]); err == nil || !strings.Contains(err.Error(), "past the end") {
			t.Errorf("%d bytes gave %v", size, err)
		}
	}
	for want, data := range map[string][]byte{
		"version is 4": serialized(4, 0, 0, 0, 0, 0),
		"has type 9":   serialized(2, 1, 24, 0, 0, 0, 9, 0, 0),
		"past the end": serialized(2, math.MaxUint32, 24, 0, 0, 0),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTextAsPeopleKeepIt(t *testing.T) {
	for _, text := range []string{
		"cbv ( b1 ),\r\n\tSRV(t2), // both \"volatile\"\n",
		`"CBV(b1), " "SRV(t2)"`,
		"#pragma once\n#define RS \\\r\n  \"CBV(b1),\\n\" /* one */ \\\n  \"SRV(t2)\"\n#define N 4\n#define NAME \"x\"",
		"#define RS \"CBV(b1), \\\n SRV(t2)\"",
		"#define HEAD \"CBV(b1), \"\n#define T \"2\"\n#define RS HEAD \"SRV(t\" T \")\"",
		"#define A \"CBV(b9)\"\n#define B \"CBV(b1), SRV(t2)\"\n" +
			"[RootSignature(B)] void f() {}\n[RootSignature(B)] void g() {}",
		"#include \"a.h\"\n[RootSignature(\"CBV(b1),\"\n\"SRV(t2)\")]\nvoid main() {}",
	} {
		if got := parsed(t, text).String(); got != "RootFlags(0), CBV(b1), SRV(t2)" {
			t.Errorf("%q gave %s", text, got)
		}
	}
	s, problem := Parse("#define A \"CBV(b1)\"\n#define B \"CBV(b2)\"", "B")
	if problem != nil || s.Parameters[0].Ranges[0].Register != 2 {
		t.Errorf("choosing a macro gave %v, %v", s, problem)
	}
}

// Each case marks the place of its only problem with « and ».
func TestProblems(t *testing.T) {
	const pixel, hull = "visibility = SHADER_VISIBILITY_PIXEL", "visibility = SHADER_VISIBILITY_HULL"
	for _, c := range []struct{ text, want string }{
		{"«»", "holds no root signature"},
		{"CBV(«t0»)", "a register such as b0"},
		{"«CBV»(space = 1)", "needs a register"},
		{"«RootConstants»(b0)", "needs num32BitConstants"},
		{"CBV(b0, space = 1, «space» = 2)", "given twice"},
		{"RootFlags(0), «RootFlags»(0)", "given twice"},
		{"CBV(b0, space = «0x10»)", "decimal number"},
		{"CBV(b0) «SRV»(t0)", "expected ','"},
		{"CBV(«b0»", "but found the end"},
		{"«Sampler»(s0)", "expected one of"},
		{"CBV(b0, flags = «DESCRIPTORS_VOLATILE»)", "a word such as DATA_VOLATILE"},
		{"#define RS \"CBV(b0), \" \\\n \"SRV(«u0»)\"", "such as t0"},
		{"#define RS «COMMON» \"CBV(b0)\"", "not a string"},
		{"#define A \"CBV(b0)\"\n#define «B» \"CBV(b1)\"", "--rootsig-define"},
		{"#if X\n#define «A» \"CBV(b0)\"\n#else\n#define A \"CBV(b1)\"\n#endif", "several definitions"},
		{"#define A «\"CBV(b0)\"» A", "refer to themselves"},
		{"#define A «\"CBV(b0)»", "no closing quote"},
		{"CBV(b2), DescriptorTable(«CBV(b0, numDescriptors = 3)»)",
			"1 (b0-b2, space0) overlaps root parameter 0 (b2, space0)"},
		{"SRV(t0), «SRV(t0, " + pixel + ")»", "for SHADER_VISIBILITY_PIXEL"},
		{"«StaticSampler(s1)», DescriptorTable(Sampler(s0, numDescriptors = unbounded))",
			"static sampler 0 (s1, space0) overlaps"},
		{"DescriptorTable(SRV(t0), «Sampler(s0)»)", "mixes samplers"},
		{"DescriptorTable(«SRV(t0, numDescriptors = 0)»)", "no descriptors"},
		{"DescriptorTable(SRV(t0, numDescriptors = unbounded), «UAV(u0)»)", "follows an unbounded range"},
		{"DescriptorTable(«SRV(t4294967295, numDescriptors = 2)»)", "past the last register"},
		{"DescriptorTable(«SRV(t0, numDescriptors = 3, offset = 4294967294)»)", "past the last offset"},
		{"DescriptorTable(«Sampler(s0, flags = DATA_STATIC)»)", "no data"},
		{"DescriptorTable(«SRV(t0, flags = DATA_STATIC | DESCRIPTORS_VOLATILE)»)", "rules out"},
		{"«SRV(t0, flags = DATA_STATIC | DATA_VOLATILE)»", "only one DATA flag"},
		{"«UAV(u0, space = 4294967280)»", "reserved space"},
		{"«StaticSampler(s0, mipLODBias = 16)»", "mipLODBias"},
		{"«StaticSampler(s0, maxAnisotropy = 17)»", "at most 16"},
		{"«StaticSampler(s0, filter = FILTER_COMPARISON_ANISOTROPIC, comparisonFunc = COMPARISON_NONE)»",
			"no comparisonFunc"},
		{"RootConstants(b0, num32BitConstants = 63), «CBV(b1)»", "takes 65 words"},

		{"RootConstants(b0, num32BitConstants = 61), CBV(b1), DescriptorTable(SRV(t0))", ""},
		{"RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(b0, num32BitConstants = 100)", ""},
		{"SRV(t0, " + hull + "), SRV(t0, " + pixel + "), UAV(u0), SRV(t0, space = 4294967279)", ""},
		{"DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0, offset = 0))", ""},
		{"StaticSampler(s0, mipLODBias = 15.99f, maxLOD = 3.402823466e+38f)", ""},
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(c.text)
		var problems []Problem
		if s, problem := Parse(text, ""); problem != nil {
			problems = append(problems, *problem)
		} else {
			problems = s.Check()
		}
		if c.want == "" && len(problems) == 0 {
			continue
		}
		at := Span{strings.Index(c.text, "«"), strings.Index(c.text, "»") - len("«")}
		if len(problems) != 1 || problems[0].At != at || c.want == "" ||
			!strings.Contains(problems[0].Message, c.want) {
			t.Errorf("%s: got %+v, want %q at %v", text, problems, c.want, at)
		}
	}
}

func TestProblemsInMetadata(t *testing.T) {
	for _, c := range []struct{ old, new, node, want string }{
		{"!1, i32 3}", "!1, i32 4}", "!0", "version is 4"},
		{"!1, i32 3}", "!1}", "!0", "has 3 operands"},
		{"i32 2049", "i32 4096", "!2", "does not exist"},
		{`"RootConstants", i32 5`, `"RootConstants", i32 8`, "!3", "visibility cannot be 8"},
		{`"RootConstants", i32 5,`, `"RootConstants",`, "!3", "needs 4 numbers"},
		{`"RootUAV"`, `"RootView"`, "!4", "no element of the kind 'RootView'"},
		{"i32 1, i32 6,", "i32 1, i32 -1,", "!4", "last register"},
		{"i32 1, i32 6,", "i32 1, float 6.0,", "!4", "must be an integer"},
		{`"SRV"`, `"Texture"`, "!6", "not 'Texture'"},
		{"i32 13, i32 2}", "i32 13, i32 65537}", "!6", "only one of them"},
		{"i32 149", "i32 2", "!8", "filter cannot be 2"},
		{"!1, i32 3}", "!1, i32 2}", "!8", "need version 1.2"},
	} {
		text := strings.Replace(everyFieldMetadata, c.old, c.new, 1)
		_, problems := FromModule(ir.Parse(text))
		if len(problems) != 1 || !strings.HasPrefix(text[problems[0].At.Start:], c.node+" =") ||
			!strings.Contains(problems[0].Message, c.want) {
			t.Errorf("%s: got %+v, want %q at %s", c.new, problems, c.want, c.node)
		}
	}
}

func TestDescribe(t *testing.T) {
	embedded, _ := FromModule(ir.Parse(everyFieldMetadata))
	for needle, want := range map[string]string{
		`"CBV"`:       "root parameter 2, offset 24: CBV(b0, numDescriptors = unbounded)",
		`"Descriptor`: "root parameter 2: DescriptorTable(SRV(t10",
		`"RootFlags"`: "root signature flags: RootFlags(ALLOW",
		`"Static`:     "static sampler 0: StaticSampler(s20",
	} {
		d, _ := embedded[0].Signature.Describe(strings.Index(everyFieldMetadata, needle))
		if got := d.Role + ": " + d.HLSL; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", needle, got, want)
		}
	}
}

var someStages = []dxil.Stage{dxil.Pixel, dxil.Vertex, dxil.Compute}

func randomBinding(random *rand.Rand) dxil.Binding {
	return dxil.Binding{Space: random.Uint32N(2), Lower: random.Uint32N(12), Size: random.Uint32N(5)}
}

func TestOverlapsAgreeWithComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		s := &Signature{}
		for range 4 {
			b := randomBinding(random)
			r := Range{Class: dxil.Class(random.IntN(2)), Register: b.Lower, Space: b.Space, Count: b.Size + 1}
			s.Parameters = append(s.Parameters, Parameter{Visibility: Visibility(random.IntN(3)), Ranges: []Range{r}})
		}
		want := false
		slots := s.Slots()
		for i, a := range slots {
			for _, b := range slots[:i] {
				want = want || a.clashesWith(b) && b.clashesWith(a)
			}
		}
		if got := len(s.Check()) > 0; got != want {
			t.Fatalf("%s: overlap is %v, want %v", s, got, want)
		}
	}
}

func TestDerivedSignaturesAreValidAndCoverEveryNeed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 500 {
		var needs Needs
		var covers []func(Slot) bool
		for range 8 {
			stage := someStages[random.IntN(2+trial%2)]
			class := dxil.Class(random.IntN(int(dxil.ClassCount)))
			b := randomBinding(random)
			needs.AddRange(stage, class, b)
			covers = append(covers, func(s Slot) bool {
				return s.Visibility.Includes(stage) && s.Class == class && s.Space == b.Space &&
					s.Register <= b.Lower && b.Upper() <= s.Binding().Upper()
			})
		}
		s := parsed(t, needs.Derive().Define("RS"))
		isUncovered := func(covers func(Slot) bool) bool { return !slices.ContainsFunc(s.Slots(), covers) }
		if problems := s.Check(); len(problems) > 0 || slices.ContainsFunc(covers, isUncovered) {
			t.Fatalf("trial %d: %s: %v", trial, s, problems)
		}
	}
}

func TestManyUnboundedRangesShareATable(t *testing.T) {
	var needs Needs
	for space := range uint32(100) {
		needs.AddRange(dxil.Compute, dxil.SRV, dxil.Binding{Space: space, Size: dxil.Unbounded})
	}
	if s := needs.Derive(); len(s.Parameters) != 1 || len(s.Check()) > 0 {
		t.Errorf("got %d parameters and %v", len(s.Parameters), s.Check())
	}
}

// FuzzRead checks that whatever is read and valid is printed as text that reads back the same.
func FuzzRead(f *testing.F) {
	f.Add([]byte(everyField))
	f.Add([]byte("#define A \"CBV(b0),\"\n#define B A \\\n \"SRV(t0)\""))
	f.Add([]byte(everyFieldMetadata))
	f.Add(everyFieldSerialized)
	f.Fuzz(func(t *testing.T, data []byte) {
		fromText, _ := Parse(string(data), "")
		decoded, _ := Decode(data)
		all := []*Signature{fromText, decoded}
		embedded, _ := FromModule(ir.Parse(string(data)))
		for _, e := range embedded {
			all = append(all, e.Signature)
		}
		for _, s := range all {
			if s != nil && len(s.Check()) == 0 && parsed(t, s.Define("RS")).String() != s.String() {
				t.Errorf("%s changes when it is read back", s)
			}
		}
	})
}
