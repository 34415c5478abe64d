package analysis_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/sample"
)

// accessed names the element that each access reaches, whatever its registers.
func accessed(result *analysis.Result) (labels []string) {
	for _, access := range result.Accesses() {
		for _, t := range access.Targets {
			labels = append(labels, t.Label())
		}
	}
	return labels
}

func overlapFixes(result *analysis.Result) (fixes []analysis.Fix) {
	for _, d := range result.Diagnostics() {
		if d.Code == "overlapping-binding" {
			fixes = append(fixes, result.Fixes(d)...)
		}
	}
	return fixes
}

// checkMended applies each overlap fix of a damaged module, which must give back the accesses of the sound one.
func checkMended(t *testing.T, sound, damaged string, wantFixes int) {
	t.Helper()
	before, want := analyze(t, damaged), accessed(analyze(t, sound))
	fixes := overlapFixes(before)
	if len(fixes) != wantFixes {
		t.Errorf("%d fixes, want %d, in:\n%s", len(fixes), wantFixes, damaged)
	}
	for _, fix := range fixes {
		after := analyze(t, analysis.Applied(before.Module, fix.Edits))
		if got := accessed(after); !slices.Equal(got, want) || len(after.Diagnostics()) > 0 {
			t.Errorf("after %q the accesses reach %v, want %v; diagnostics: %+v", fix.Title, got, want,
				after.Diagnostics())
		}
	}
}

func TestMovingOneOfTwoRecordsOfARange(t *testing.T) {
	example, err := os.ReadFile(sample.Path("examples/lighting.dxil.ll"))
	if err != nil {
		t.Fatal(err)
	}
	sound := string(example)
	recordMoved := strings.Replace(sound, `undef, !"", i32 0, i32 3, i32 1,`, `undef, !"", i32 0, i32 0, i32 1,`, 1)
	bothMoved := strings.Replace(recordMoved, "{ i32 3, i32 3, i32 0, i8 0 }, i32 3", "zeroinitializer, i32 0", 1)
	checkMended(t, sound, bothMoved, 2)

	fixes := overlapFixes(analyze(t, recordMoved))
	i := slices.IndexFunc(fixes, func(fix analysis.Fix) bool { return strings.Contains(fix.Title, "Albedo") })
	if i < 0 || analysis.Applied(analyze(t, recordMoved).Module, fixes[i].Edits) != sound {
		t.Errorf("no fix puts the record back where its code is: %+v", fixes)
	}
}

// twoBuffers is a listing with two buffers of one type, which writes A and then B.
func twoBuffers(model string, recordB, codeB int) string {
	var m sample.Text
	m.Line("%%dx.types.Handle = type { i8* }\n%%dx.types.ResBind = type { i32, i32, i32, i8 }")
	m.Line("%%dx.types.ResourceProperties = type { i32, i32 }\ndefine void @main() {")
	for id, register := range []int{0, codeB} {
		if model == "0" {
			m.Line("  %%h%d = call %%dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 %[1]d, i32 %d, "+
				"i1 false)", id, register)
		} else {
			m.Line("  %%r%d = call %%dx.types.Handle @dx.op.createHandleFromBinding(i32 217, "+
				"%%dx.types.ResBind { i32 %d, i32 %[2]d, i32 0, i8 1 }, i32 %[2]d, i1 false)", id, register)
			m.Line("  %%h%d = call %%dx.types.Handle @dx.op.annotateHandle(i32 216, %%dx.types.Handle %%r%[1]d, "+
				"%%dx.types.ResourceProperties { i32 4107, i32 0 })", id)
		}
		m.Line("  call void @dx.op.bufferStore.i32(i32 69, %%dx.types.Handle %%h%d, "+
			"i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1)", id)
	}
	m.Line("  ret void\n}\ndeclare %%dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)")
	m.Line("declare %%dx.types.Handle @dx.op.createHandleFromBinding(i32, %%dx.types.ResBind, i32, i1)")
	m.Line("declare %%dx.types.Handle @dx.op.annotateHandle(i32, %%dx.types.Handle, %%dx.types.ResourceProperties)")
	m.Line("declare void @dx.op.bufferStore.i32(i32, %%dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)")
	m.Line("!dx.resources = !{!0}\n!0 = !{null, !1, null, null}\n!1 = !{!2, !3}")
	const record = `!%d = !{i32 %d, i8* undef, !"%c", i32 0, i32 %d, i32 1, i32 11, i1 false, i1 false, i1 false, null}`
	m.Line(record, 2, 0, 'A', 0)
	m.Line(record, 3, 1, 'B', recordB)
	return m.String()
}

func TestRecordsThatCodeCannotTellApartAreNotMoved(t *testing.T) {
	checkMended(t, twoBuffers("6", 3, 3), twoBuffers("6", 0, 0), 0)
}

func TestCreateHandleMovesWithItsRecord(t *testing.T) {
	checkMended(t, twoBuffers("0", 3, 3), twoBuffers("0", 0, 0), 2)

	before := analyze(t, twoBuffers("0", 0, 3))
	fixes := overlapFixes(before)
	if len(fixes) != 2 || analysis.Applied(before.Module, fixes[1].Edits) != twoBuffers("0", 3, 3) {
		t.Errorf("the record of B does not go back to its code: %+v", fixes)
	}
}

// throughHelpers binds named resources by calls of two helpers. The second gives its register to two resources.
func throughHelpers(registers []int, isShared []bool) string {
	var m sample.Text
	create := "call %s @llvm.dx.resource.handlefrombinding(i32 %d, i32 %%lower, i32 1, i32 0, ptr %s)"
	m.Line("define linkonce_odr void @one(i32 %%lower, ptr %%name) {\n  %%h = "+create, sample.Buffer, 0, "%name")
	m.Line("  %s\n  ret void\n}", sample.Touch("%h"))
	m.Line("define linkonce_odr void @two(i32 %%lower, ptr %%name) {\n  call void @one(i32 %%lower, ptr %%name)")
	m.Line("  %%h = "+create+"\n  %s\n  ret void\n}", sample.Buffer, 1, "%name", sample.Touch("%h"))
	m.Line("define void @main() {")
	for i, register := range registers {
		m.Line("  call void @%s(i32 %d, ptr @R%d)", map[bool]string{false: "one", true: "two"}[isShared[i]],
			register, i)
	}
	m.Line("  ret void\n}")
	for i := range registers {
		m.Line("@R%d = constant [3 x i8] c\"R%[1]d\\00\"", i)
	}
	return m.String()
}

func TestAFixMovesOneResourceOrIsNotOffered(t *testing.T) {
	placed := func(result *analysis.Result) (list []string) {
		for _, r := range result.Resources() {
			list = append(list, r.String())
		}
		return list
	}
	r, offered := rand.New(rand.NewPCG(1, 12)), 0
	for range 60 {
		var registers []int
		var isShared []bool
		for range 4 {
			registers, isShared = append(registers, r.IntN(4)), append(isShared, r.IntN(3) == 0)
		}
		before := analyze(t, throughHelpers(registers, isShared))
		for _, fix := range overlapFixes(before) {
			offered++
			after := analyze(t, analysis.Applied(before.Module, fix.Edits))
			moved := slices.DeleteFunc(placed(before), func(r string) bool { return slices.Contains(placed(after), r) })
			want, got := slices.Sorted(slices.Values(accessed(before))), slices.Sorted(slices.Values(accessed(after)))
			if len(moved) != 1 || !slices.Equal(got, want) {
				t.Fatalf("%q moves %v, and the accesses reach %v, want %v", fix.Title, moved, got, want)
			}
		}
	}
	if offered < 30 {
		t.Errorf("only %d fixes were offered", offered)
	}
}
