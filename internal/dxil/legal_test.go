package dxil

import (
	"regexp"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
)

var handleWord = regexp.MustCompile(`\bH\b`)

// parseCall reads what follows "call". H stands for the handle type, and %Ret is a result of floats.
func parseCall(t *testing.T, call string) (*ir.Module, Call) {
	t.Helper()
	m := ir.Parse("%Ret = type { float, float, float, float, i32 }\ndefine void @f() {\n  call " +
		handleWord.ReplaceAllLiteralString(call, Handle.Name) + "\n  ret void\n}")
	s := m.Functions[0].Body()[0]
	if !s.Op.IsCall() {
		t.Fatalf("%s is no call: %v", call, m.Problems())
	}
	return m, CallOf(s)
}

// expect holds a violation to a part of its message. "" means none.
func expect(t *testing.T, subject any, v *Violation, want string) {
	t.Helper()
	switch {
	case v == nil && want != "":
		t.Errorf("%v\nis legal, want %q", subject, want)
	case v != nil && (want == "" || !strings.Contains(v.Message, want)):
		t.Errorf("%v\ngives %q, want %q", subject, v.Message, want)
	}
}

func TestCalls(t *testing.T) {
	var (
		image    = Properties{Kind: Texture2D, Element: F32}
		ids      = Properties{Kind: Texture2D, Element: U32}
		output   = Properties{Class: UAV, Kind: Texture2D, Element: F32, Lanes: 1}
		bytes    = Properties{Class: UAV, Kind: RawBuffer}
		items    = Properties{Class: UAV, Kind: StructuredBuffer, Bytes: 8}
		typed    = Properties{Class: UAV, Kind: TypedBuffer, Element: U32, Lanes: 4}
		frame    = Properties{Class: CBV, Kind: CBuffer, Bytes: 40}
		plain    = Properties{Class: Sampler, Kind: SamplerKind}
		comparer = Properties{Class: Sampler, Kind: SamplerKind, Mode: ComparisonSampler}
	)
	const u, fu, x = "i32 undef", "float undef", "float %x"
	call := func(head string, operands ...string) string { return head + ", " + strings.Join(operands, ", ") + ")" }
	sample := func(third, offset0, offset1 string) string {
		return call("%Ret @dx.op.sample.f32(i32 60", "H %t", "H %s", x, x, third, fu, offset0, offset1, u, fu)
	}
	texel := func(mip, offset string) string {
		return call("%Ret @dx.op.textureLoad.f32(i32 66", "H %t", mip, "i32 0", "i32 0", u, offset, offset, u)
	}
	store := func(offset, second, mask string) string {
		return call("void @dx.op.bufferStore.f32(i32 69", "H %b", "i32 0", offset, x, second, fu, fu, mask)
	}
	load := func(index, offset, alignment string) string {
		return call("%Ret @dx.op.rawBufferLoad.f32(i32 139", "H %b", index, offset, "i8 1", alignment)
	}
	atomic := func(operation string) string {
		return call("i32 @dx.op.atomicBinOp.i32(i32 78", "H %b", operation, "i32 0", u, u, "i32 1")
	}
	level := func(coordinate, offset string) string {
		return call("float @llvm.dx.resource.samplelevel(H %t", "H %s", coordinate, x, offset)
	}
	on := func(resources ...Properties) []Properties { return resources }
	for _, test := range []struct {
		call      string
		resources []Properties
		want      string
	}{
		{sample(fu, u, u), on(image, plain), ""},
		{sample(fu, u, u), on(output, plain), "must be a read-only texture"},
		{sample(fu, u, u), on(image, comparer), "use a SamplerState"},
		{sample(fu, u, u), on(ids, plain), "only from shader model 6.7"},
		{sample(x, u, u), on(image, plain), "pass undef for coord2"},
		{sample(fu, "i32 1", u), on(image, plain), "pass a value for offset1"},
		{sample(fu, "i32 -8", "i32 7"), on(image, plain), ""},
		{sample(fu, "i32 0", "i32 8"), on(image, plain), "texel offset 8 is outside"},
		{sample(fu, "i32 %i", "i32 0"), on(image, plain), "no constant needs shader model 6.7"},
		{texel("i32 0", "i32 1"), on(image), ""},
		{texel("i32 0", u), on(output), "has no mip levels"},
		{texel(u, "i32 0"), on(output), "takes no texel offsets"},
		{texel(u, u), on(Properties{Kind: Texture2DMS}), "needs the index of a sample"},
		{store(u, x, "i8 3"), on(bytes), ""},
		{store(u, x, "i8 3"), on(image), "is read-only"},
		{store(u, x, "i8 3"), on(typed), "all four components"},
		{store(u, x, "i8 2"), on(bytes), "without a gap"},
		{store(u, x, "i8 1"), on(bytes), "leaves out value1"},
		{store(u, fu, "i8 3"), on(bytes), "writes value1, which is undef"},
		{store(u, x, "i8 %m"), on(bytes), "mask of BufferStore must be a constant"},
		{load("i32 8", "i32 0", "i32 4"), on(bytes), "pass undef as the element offset"},
		{load("i32 6", u, "i32 4"), on(bytes), "byte 6 with an alignment of 4"},
		{load("i32 6", u, "i32 4"), on(items), "needs a byte offset"},
		{load("i32 6", "i32 4", "i32 4"), on(items), ""},
		{load("i32 6", "i32 8", "i32 4"), on(items), "offset 8 is outside"},
		{atomic("i32 8"), on(output), ""},
		{atomic("i32 0"), on(output), "can only exchange"},
		{atomic("i32 0"), on(typed), "has vector elements"},
		{atomic("i32 9"), on(bytes), "from 0 to 8"},
		{"i32 @dx.op.bufferUpdateCounter(i32 70, H %b, i8 1)", on(items), "without a counter"},
		{"%Ret @dx.op.cbufferLoadLegacy.f32(i32 59, H %c, i32 2)", on(frame), ""},
		{"%Ret @dx.op.cbufferLoadLegacy.f32(i32 59, H %c, i32 3)", on(frame), "row 3 is outside"},
		{"%D @dx.op.getDimensions(i32 72, H %b, i32 0)", on(bytes), "has no mip levels"},
		{"double @dx.op.unary.f64(i32 12, double %x)", nil, "no Cos for double; use half or float"},
		{"<2 x float> @dx.op.unary.v2f32(i32 12, <2 x float> %x)", nil, "needs shader model 6.9"},
		{"<2 x i32> @dx.op.unaryBits.v2i64(i32 31, <2 x i64> %x)", nil, "needs shader model 6.9"},
		{"float @dx.op.binary.f32(i32 35, float %x, half %y)", nil, "b of FMax cannot be half"},
		{"float @dx.op.binary.f32(i32 35, float %x)", nil, "takes 2 operands"},
		{"float @dx.op.binary.f32(i32 12, float %x)", nil, "is called as @dx.op.unary"},
		{"float @dx.op.unary.f32(i32 %n, float %x)", nil, "has no opcode"},
		{"float @dx.op.unary.f32(i32 9000, float %x)", nil, "not a known opcode"},
		{"i32 @dx.op.getGroupWaveIndex(i32 -2147483647)", nil, "needs shader model 6.10"},
		{"void @dx.op.barrier(i32 80, i32 1)", nil, "orders no memory"},
		{"void @dx.op.barrier(i32 80, i32 6)", nil, "keep one"},

		{level("<2 x float> %uv", "<2 x i32> %o"), on(image, plain), ""},
		{level("<3 x float> %uv", "<2 x i32> %o"), on(image, plain), "takes 2 coordinates"},
		{level("<2 x float> %uv", "<2 x i32> <i32 0, i32 -9>"), on(image, plain), "texel offset -9"},
		{level("<2 x float> %uv", "i32 1"), on(image, plain), "takes 2 texel offsets or none"},
		{level("<2 x double> %uv", "<2 x i32> %o"), on(image, plain), "of float or half"},
		{"void @llvm.dx.resource.store.rawbuffer(H %b, i32 0, i32 0, i8 %v)", on(bytes), "use whole words"},
		{"float @dx.op.unary.f32(i32 23, float 0x7FF0000000000000)", nil, "Log is given a constant infinity"},
		{level("<2 x i32> %uv", "<2 x i32> %o"), on(image, plain), "coord of llvm.dx.resource.samplelevel"},
		{"void @llvm.dx.resource.store.typedbuffer(H %b, i32 0, <3 x double> %v)", on(typed), "at most four words"},
		{"void @llvm.dx.resource.store.rawbuffer(H %b, i32 0, i32 4, <6 x i64> %v)", on(bytes), ""},
		{"{ i32, i32 } @llvm.dx.resource.load.cbufferrow.2(H %c, i32 0)", on(frame), "2 fields of 64 bits"},
		{"<2 x double> @llvm.cos.v2f64(<2 x double> %x)", nil, "no Cos for double"},
		{"i8 @llvm.smax.i8(i8 %x, i8 %y)", nil, ""},
		{"float @llvm.dx.dot3(<3 x float> %a, <3 x float> %b)", nil, ""},
		{"i64 @llvm.dx.thread.id(i32 0)", nil, "its result must be i32"},
		{"i32 @llvm.dx.thread.idd(i32 0)", nil, "not a known intrinsic"},
	} {
		m, c := parseCall(t, test.call)
		v := c.CheckSignature(m)
		if use, isUse := c.Use(m); v == nil && isUse {
			v = use.Check(SM66, nil, test.resources...)
		}
		expect(t, test.call, v, test.want)
	}
}

func TestPointerUses(t *testing.T) {
	buffer := Properties{Class: UAV, Kind: StructuredBuffer, Bytes: 8}
	for _, test := range []struct {
		instruction ir.Op
		data        *ir.Type
		model       Model
		want        string
	}{
		{ir.Load, ir.Double, SM60, ""},
		{ir.Store, ir.Half, SM60, "16-bit data only from shader model 6.2"},
		{ir.Store, ir.Half, SM62, ""},
		{ir.AtomicRMW, ir.I64, SM65, "needs shader model 6.6"},
		{ir.CmpXchg, ir.I64, SM66, ""},
		{ir.CmpXchg, ir.I16, SM66, "no atomic operation on i16"},
	} {
		use := PointerUse(test.instruction, test.data, buffer.Kind)
		expect(t, test, use.Check(test.model, nil, buffer), test.want)
	}
}

func TestNarrowLanesThroughAPointerAreCountedInElements(t *testing.T) {
	for _, test := range []struct {
		element ElementType
		lanes   int64
		want    string
	}{{I32, 8, ""}, {I32, 10, "at most four words"}, {I16, 4, ""}, {I16, 8, "at most four words"}} {
		buffer := Properties{Class: SRV, Kind: TypedBuffer, Element: test.element, Lanes: 4}
		use := PointerUse(ir.Load, ir.VectorOf(test.lanes, ir.I16), buffer.Kind)
		expect(t, test, use.Check(SM66, nil, buffer), test.want)
	}
}

func TestStages(t *testing.T) {
	const (
		derivative = "float @llvm.dx.ddx.fine(float %x)"
		sync       = "void @llvm.dx.group.memory.barrier.with.group.sync()"
		threadID   = "i32 @dx.op.threadId.i32(i32 93, i32 0)"
	)
	compute := func(x, y uint32) Entry { return Entry{Stage: Compute, Threads: [3]uint32{x, y, 1}, HasThreads: true} }
	for _, test := range []struct {
		call  string
		model Model
		entry Entry
		want  string
	}{
		{derivative, SM60, Entry{Stage: Pixel}, ""},
		{derivative, SM66, Entry{Stage: Vertex}, "is a vertex shader"},
		{derivative, SM65, compute(4, 1), "needs shader model 6.6"},
		{derivative, SM66, compute(4, 1), ""},
		{derivative, SM66, compute(2, 2), ""},
		{derivative, SM66, compute(2, 1), "form no quads"},
		{derivative, SM66, compute(4, 3), "form no quads"},
		{sync, SM66, compute(1, 1), ""},
		{sync, SM66, Entry{Stage: Pixel}, "a barrier with these flags"},
		{sync, SM68, Entry{Stage: Node, Launch: ThreadLaunch}, "thread launch"},
		{"void @llvm.dx.device.memory.barrier()", SM66, Entry{Stage: Pixel}, ""},
		{"void @dx.op.barrierByMemoryType(i32 244, i32 15, i32 4)", SM68, Entry{Stage: Pixel}, ""},
		{"void @dx.op.barrierByMemoryType(i32 244, i32 4, i32 4)", SM68, compute(1, 1), "only in node shaders"},
		{threadID, SM68, Entry{Stage: Node, Launch: BroadcastingLaunch}, ""},
		{threadID, SM68, Entry{Stage: Node, Launch: CoalescingLaunch}, "coalescing launch"},
	} {
		m, c := parseCall(t, test.call)
		use, _ := c.Use(m)
		expect(t, test, use.Check(test.model, &test.entry), test.want)
	}
}

func TestResources(t *testing.T) {
	for p, want := range map[Properties]string{
		{Class: CBV, Kind: CBuffer, Bytes: 65536}:    "",
		{Class: CBV, Kind: CBuffer, Bytes: 65537}:    "at most 65536",
		{Class: Sampler, Kind: SamplerKind, Mode: 3}: "unknown sampler type",
		{Kind: CBuffer}: "which is no SRV",
		{Class: UAV, Kind: TextureCube, Element: F32}:                               "writeable cube",
		{Kind: Texture2D, Element: F32, Samples: 2}:                                 "is not multisampled",
		{Kind: Texture2D, Element: UNormF16}:                                        "no valid element type",
		{Kind: TypedBuffer, Element: F64, Lanes: 3}:                                 "more than four words",
		{Kind: StructuredBuffer, Bytes: 2048}:                                       "",
		{Kind: StructuredBuffer, Bytes: 2052}:                                       "the most is 2048",
		{Kind: StructuredBuffer, Bytes: 6}:                                          "a multiple of 4",
		{Class: UAV, Kind: RawBuffer, ROV: true}:                                    "a compute shader does not allow",
		{Class: UAV, Kind: RawBuffer, Counter: true}:                                "only an RWStructuredBuffer",
		{Class: UAV, Kind: RawBuffer, ReorderCoherent: true}:                        "shader model 6.9",
		{Class: UAV, Kind: Texture2DMS, Element: F32}:                               "shader model 6.7",
		{Class: UAV, Kind: FeedbackTexture2D, Mode: 2}:                              "unknown feedback type",
		{Class: UAV, Kind: StructuredBuffer, Counter: true, GloballyCoherent: true}: "exclude each other",
	} {
		expect(t, p, p.Check(Profile{Model: SM66, Stage: Compute, Words: true}), want)
	}
}

func TestEntries(t *testing.T) {
	for attributes, want := range map[string]string{
		`"compute" "hlsl.numthreads"="16,16,4"`: "",
		`"compute" "hlsl.numthreads"="16,16,5"`: "1280 threads in a group",
		`"compute" "hlsl.numthreads"="1,1,65"`:  "65 threads along Z",
		`"compute" "hlsl.numthreads"="1,0,1"`:   "0 threads along Y",
		`"mesh" "hlsl.numthreads"="129,1,1"`:    "use 1 to 128",
		`"node"`:                                "needs shader model 6.8",
		`"compute" "hlsl.wavesize"="32,0,0"`:    "",
		`"compute" "hlsl.wavesize"="24,0,0"`:    "a power of two",
		`"compute" "hlsl.wavesize"="32,16,0"`:   "out of order",
		`"compute" "hlsl.wavesize"="16,32,0"`:   "needs shader model 6.8",
		`"pixel" "hlsl.wavesize"="32,0,0"`:      "only compute and node",
	} {
		entry := Entries(ir.Parse(`define void @f() "hlsl.shader"=` + attributes + " { ret void }"))[0]
		expect(t, attributes, entry.Check(SM66, Library), want)
	}
	mesh := Entry{Stage: Mesh}
	expect(t, "a mesh entry", mesh.Check(SM66, Compute), "the target is compute")
	expect(t, "28 KiB", mesh.CheckGroupShared(28<<10), "")
	expect(t, "more", mesh.CheckGroupShared(28<<10+1), "may use 28672")
}

func TestALegalUseAllocatesNothing(t *testing.T) {
	m, c := parseCall(t, "%Ret @dx.op.rawBufferLoad.f32(i32 139, H %b, i32 0, i32 undef, i8 1, i32 4)")
	entry := &Entry{Stage: Compute}
	allocations := testing.AllocsPerRun(10, func() {
		use, _ := CallOf(c.Stmt).Use(m)
		expect(t, "the signature", c.CheckSignature(m), "")
		expect(t, "the use", use.Check(SM66, entry, Properties{Kind: RawBuffer}), "")
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
