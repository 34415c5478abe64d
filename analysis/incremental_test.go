package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

var smallInteger = regexp.MustCompile(`\bi(?:32|8) (-?\d+)`)

// Retyping integers is what repairs frames in place, and what the rules see least of.
func TestRetypedIntegersEqualFreshAnalysis(t *testing.T) {
	files := sample.Files(t)
	files["optimized"], files["helper"] = sample.Optimized(200, 2), sample.ThroughHelper(200)
	files["unoptimized"], files["listing"] = sample.Unoptimized(100), sample.Listing(60)
	for seed, name := range sample.Names(files) {
		r, text := rand.New(rand.NewPCG(uint64(seed), 13)), files[name]
		result := analyze(t, text)
		for range 30 {
			integers := smallInteger.FindAllStringSubmatchIndex(text[:strings.LastIndex(text, "\n}")+1], -1)
			if len(integers) == 0 {
				break
			}
			at, typed := integers[r.IntN(len(integers))], fmt.Sprint(r.IntN(6)-1)
			result, text = edit(t, result, at[2], at[3], typed), text[:at[2]]+typed+text[at[3]:]
			if got, want := describe(result), describe(analyze(t, text)); got != want {
				t.Fatalf("%s updated:\n%s\nfresh:\n%s\nof:\n%s", name, got, want, text)
			}
		}
	}
}

func TestAnEditRunsOnlyWhatDependsOnIt(t *testing.T) {
	for _, c := range []struct {
		name, text, old, new string
		maxSteps             int
	}{
		{"a register", sample.Optimized(2000, 1), "(i32 0, i32 40,", "(i32 0, i32 41,", 4},
		{"a helper's argument", sample.ThroughHelper(2000), "@make(i32 40)", "@make(i32 41)", 10},
		{"a new access", sample.Optimized(2000, 20), "  store i32 %v1.14",
			"  store i32 1, ptr %p1\n  store i32 %v1.14", 25},
		{"unoptimised code", sample.Unoptimized(2000), "%tmp40, i32 40)", "%tmp40, i32 41)",
			1750}, // @main, and one of 200 helper frames
	} {
		before, at := analyze(t, c.text), strings.Index(c.text, c.old)
		if steps := edit(t, before, at, at+len(c.old), c.new).StepsRunSince(before); steps == 0 || steps > c.maxSteps {
			t.Errorf("%s: %d steps were run, want 1 to %d", c.name, steps, c.maxSteps)
		}
	}
}

func TestAnOldVersionStaysAsItWas(t *testing.T) {
	text := sample.ThroughHelper(400)
	first, at := analyze(t, text), strings.Index(text, "@make(i32 4)")+len("@make(i32 ")
	want := describe(first)
	for _, typed := range []string{"1", "3", "1"} { // each from the same version, as after a cancelled analysis
		got := describe(edit(t, first, at, at+1, typed))
		if got != describe(analyze(t, text[:at]+typed+text[at+1:])) || describe(first) != want {
			t.Errorf("typing %s gives another answer than a fresh analysis, or changes the old one", typed)
		}
	}
}

// While a loop's branch is missing, its phis name an edge that nothing takes.
func TestARepairIgnoresAnEdgeThatIsGone(t *testing.T) {
	text := strings.Replace(sample.Files(t)["lower/merges.ll"], "  br i1 %more, label %loop, label %done\n", "", 1)
	at := strings.LastIndex(text, "(i32 0, i32 4, i32 4") + len("(i32 0, i32 ")
	updated := edit(t, analyze(t, text), at, at+1, "1")
	if got, want := describe(updated), describe(analyze(t, text[:at]+"1"+text[at+1:])); got != want {
		t.Errorf("updated:\n%s\nfresh:\n%s", got, want)
	}
}

// Each edit changes what is said about a statement that it does not touch.
func TestAnEditReachesDistantRules(t *testing.T) {
	files := sample.Files(t)
	for _, c := range []struct{ file, old, new string }{
		{"checks/plain-code.ll", "@oneEntryWhenCalled(i1 true", "@oneEntryWhenCalled(i1 %c"},
		{"checks/plain-code.ll", "urem i32 %quotient, 0", "urem i32 %quotient, %alsoUnused"},
		{"checks/plain-code.ll", "@shared, i32 0, i32 -1", "@shared, i32 0, i32 1"},
		{"checks/run-time-operands.ll", "and i32 %read, 0", "xor i32 %read, 0"},
		{"checks/signatures.ll", "i8 0, <2 x float> %c", "i8 1, <2 x float> %c"},
		{"checks/listing-sequences.ll", "label %count, label %emit", "label %count, label %count"},
	} {
		text := files[c.file]
		before, at := analyze(t, text), strings.Index(text, c.old)
		got := describe(edit(t, before, at, at+len(c.old), c.new))
		want := analyze(t, strings.Replace(text, c.old, c.new, 1))
		if got != describe(want) || len(want.Diagnostics()) == len(before.Diagnostics()) {
			t.Errorf("%s: to type %q changes nothing, or gives another answer than a fresh analysis", c.file, c.new)
		}
	}
}
