package lowering_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

func TestShaderModelChoosesTheOperations(t *testing.T) {
	text := sample.Files(t)["lower/buffers.ll"]
	for model, want := range map[dxil.Model][]string{
		dxil.SM60: {"createHandle(", "bufferStore.i32"},
		dxil.SM62: {"createHandle(", "rawBufferLoad.i32"},
		dxil.SM63: {"createHandle(", "rawBufferLoad.i64"},
		dxil.SM66: {"createHandleFromBinding(", "annotateHandle("},
	} {
		output, err := lower(t, text, lowering.Options{Model: model})
		for _, op := range want {
			if err != nil || !strings.Contains(output.Text(), "@dx.op."+op) {
				t.Errorf("%s lacks %s: %v", model, op, err)
			}
		}
	}
}

func TestTooOldAModelLeavesGaps(t *testing.T) {
	output, err := lower(t, sample.Files(t)["lower/textures.ll"], lowering.Options{Model: dxil.SM65})
	if err != nil || len(output.Gaps) == 0 || !strings.Contains(output.Gaps[0].Reason, "needs shader model 6.6") {
		t.Errorf("%v, %+v", err, output.Gaps)
	}
}

func TestWritableMultisampledTexturesNeedModel67(t *testing.T) {
	const texture = `"dx.MSTexture", <4 x float>, `
	text := strings.ReplaceAll(sample.Files(t)["lower/textures.ll"], texture+"0", texture+"1")
	for model, wanted := range map[dxil.Model]bool{dxil.SM66: true, dxil.SM68: false} {
		output, err := lower(t, text, lowering.Options{Model: model})
		if err != nil || output.OK() == wanted || strings.Contains(output.Text(), "shader model 6.7") != wanted {
			t.Errorf("%s: %v, %+v", model, err, output.Errors)
		}
	}
}

func TestResourcesOnlyKeepsTheRest(t *testing.T) {
	output, _ := lower(t, sample.Files(t)["lower/textures.ll"], lowering.Options{ResourcesOnly: true})
	text := output.Text()
	if !strings.Contains(text, "%ab = fadd <4 x float> %a, %b") || !strings.Contains(text, "@dx.op.sampleBias.f32") {
		t.Error(text)
	}
}

// usesTrunk reports whether an output keeps an intrinsic that is newer than LLVM 22.
func usesTrunk(output *lowering.Output) bool {
	return strings.Contains(output.Text(), "@llvm.dx.load.input")
}

func TestOutputIsValidLLVM(t *testing.T) {
	files := sample.Files(t)
	for _, name := range sample.Names(files) {
		for _, options := range []lowering.Options{{}, {ResourcesOnly: true}} {
			output, err := lower(t, files[name], options)
			if err != nil || !strings.HasPrefix(name, "lower/") || usesTrunk(output) {
				continue
			}
			_, code, _ := strings.Cut(output.Text(), "target triple") // newer LLVMs refuse DXC's data layout
			if complaint := sample.Run(t, "target triple"+code, "llvm-as-22", "--disable-output"); complaint != "" {
				t.Errorf("%s: %s", name, complaint)
			}
		}
	}
}

func TestPrintAfterEachPass(t *testing.T) {
	text := sample.Files(t)["lower/textures.ll"]
	whole := lowerFully(t, text)
	for _, name := range lowering.PassNames() {
		checkReadsBack(t, text, lowering.Options{PrintAfter: name})
	}
	for name, want := range map[string]string{"inline": "@llvm.dx.resource.sample", "resources": "fadd <4 x float>"} {
		output, err := lower(t, text, lowering.Options{PrintAfter: name})
		if err != nil || !strings.Contains(output.Text(), want) || strings.Contains(whole, want) {
			t.Errorf("after %s: %v, or no %q", name, err, want)
		}
	}
	if _, err := lowering.Lower(t.Context(), analyze(t, text), lowering.Options{PrintAfter: "none"}); err == nil {
		t.Error("a pass that does not exist is accepted")
	}
}

// checkReadsBack holds for any input: the output is LLVM assembly, and says so if it is not DXIL.
func checkReadsBack(t *testing.T, text string, options lowering.Options) {
	output, err := lower(t, text, options)
	if err != nil {
		return
	}
	for _, problem := range ir.Parse(output.Text()).Problems() {
		if problem.Code == ir.SyntaxError || len(output.Gaps) == 0 && len(ir.Parse(text).Problems()) == 0 {
			at := problem.Stmt.Source(problem.Stmt.Span)
			t.Fatalf("%s, at: %s\nin:\n%s\nfrom:\n%s", problem.Message, at, output.Text(), text)
		}
	}
}

func variedOptions(n uint64) lowering.Options {
	models := []dxil.Model{0, dxil.SM60, dxil.SM68}
	return lowering.Options{Model: models[n%3], ResourcesOnly: n%4 == 0, KeepAll: n%4 == 1}
}

func TestDamagedInputStillReadsBack(t *testing.T) {
	files := sample.Files(t)
	for seed, name := range sample.Names(files) {
		r := rand.New(rand.NewPCG(uint64(seed), 7))
		for i := range 24 {
			start, end, replacement := sample.RandomEdit(r, files[name])
			checkReadsBack(t, files[name][:start]+replacement+files[name][end:], variedOptions(uint64(i)))
		}
	}
}

func FuzzLower(f *testing.F) {
	for _, text := range sample.Files(f) {
		f.Add(text, uint64(len(text)))
	}
	f.Add(libraryTriple+generateLibrary(1), uint64(0))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		start, end, replacement := sample.RandomEdit(rand.New(rand.NewPCG(seed, 8)), text)
		checkReadsBack(t, text[:start]+replacement+text[end:], variedOptions(seed))
	})
}
