package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

// warned spells a module with one nonuniform-index warning for each register.
func warned(registers ...int) string {
	var t sample.Text
	t.Line("define void @main() {\n  %%id = call i32 @llvm.dx.thread.id(i32 0)")
	for i, register := range registers {
		handle := fmt.Sprint("%h", i)
		t.Line("  %s = %s\n  %s", handle, sample.Bind(0, register, 4, "%id"), sample.Touch(handle))
	}
	t.Line("  ret void\n}")
	return t.String()
}

func TestGate(t *testing.T) {
	inFolder(t, map[string]string{"w.ll": warned(0), "e.ll": "}", "blank.ll": "; nothing\n",
		"none/readme.txt": "hello"})
	runCases(t, []commandCase{
		{"check w.ll", "", 0, "[nonuniform-index]", ""},
		{"check w.ll --fail-on warning", "", 1, "[nonuniform-index]", ""},
		{"check w.ll e.ll", "", 1, "[syntax-error]", "2 files: 1 error, 1 warning\n"},
		{"check w.ll e.ll --fail-on warning --disable syntax-error,nonuniform-index", "", 0, "", "; 2 disabled"},
		{"check w.ll ./w.ll", "", 0, "[nonuniform-index]", ""},
		{"check blank.ll", "", 0, "blank.ll:1:1: warning: the file holds no module", ""},
		{"check none --fail-on warning", "", 1, "none:1:1: warning: the folder holds no shader", "0 files"},
	})
}

func TestUnreadableFilesDoNotStopTheOthers(t *testing.T) {
	inFolder(t, map[string]string{"cut.cso": contents(t, "testdata/shaders/pixel.cso")[:900], "huge.ll": "",
		"w.ll": warned(0)})
	if err := os.Truncate("huge.ll", ir.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	report := decoded[checkReport](t, exitTrouble, "check", "--format", "json", "missing.ll", ".")
	var got []string
	for _, f := range report.Diagnostics {
		got = append(got, f.File+" "+f.Code)
	}
	want := []string{"missing.ll unreadable-input", "cut.cso unreadable-input", "huge.ll unreadable-input",
		"w.ll nonuniform-index"}
	if !slices.Equal(got, want) || report.Summary.Unreadable != 3 {
		t.Errorf("got %q and %+v", got, report.Summary)
	}
	log := decoded[sarifLog](t, exitTrouble, "check", "--format", "sarif", ".").Runs[0]
	if len(log.Results) != 3 || log.Invocations[0].ExecutionSuccessful {
		t.Errorf("got %+v and %+v", log.Results, log.Invocations)
	}
	resources := decoded[resourcesReport](t, exitTrouble, "resources", "--format", "json", ".")
	if len(resources.Resources) != 1 || len(resources.Unreadable) != 2 {
		t.Errorf("got %+v", resources)
	}
}

func TestBaseline(t *testing.T) {
	inFolder(t, map[string]string{"a.ll": warned(0, 4)})
	baseline, _, _ := run("", "check", "--format", "json", ".")
	fromPowerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(baseline)
	for _, stored := range []string{baseline, fromPowerShell} {
		write(t, "baseline.json", stored)
		write(t, "a.ll", "\n\n"+warned(4, 0))
		runCases(t, []commandCase{{"check a.ll --baseline baseline.json --fail-on warning", "", 0, "",
			"2 more in the baseline"}})
		write(t, "a.ll", warned(8, 0))
		runCases(t, []commandCase{{"check . --baseline baseline.json --fail-on warning", "", 1, "(u8-u11",
			"1 warning; 1 more"}})
	}
}

// Users keep baselines for years. Never write these files again: a release that fails here breaks their builds.
func TestStoredBaselinesStillHold(t *testing.T) {
	t.Chdir("testdata/baseline")
	runCases(t, []commandCase{
		{"check legacy.ll --fail-on warning", "", 1, anything, ""},
		{"check legacy.ll --fail-on warning --baseline version-1.json", "", 0, "", "2 more in the baseline"},
		{"check legacy.ll --fail-on warning --baseline unversioned.json", "", 0, "", "2 more in the baseline"},
	})
}

func TestSARIF(t *testing.T) {
	inFolder(t, map[string]string{"dir/é a.ll": "}\n@\"[x](0)\" = global i32 0\n@\"[x](0)\" = global i32 0\n}"})
	stdout, _, _ := run("", "check", "--format", "sarif", absolute("dir"))
	var log sarifLog
	if err := json.Unmarshal([]byte(stdout), &log); err != nil || log.Schema == "" || len(log.Runs[0].Results) != 3 {
		t.Fatalf("%v in %s", err, stdout)
	}
	results := log.Runs[0].Results
	brace, duplicate := results[0], results[1]
	want := sarifPhysicalLocation{sarifArtifact{"dir/%C3%A9%20a.ll", sarifRoot}, sarifRegion{1, 1, 1, 2}}
	if brace.Locations[0].PhysicalLocation != want || !strings.Contains(brace.Message.Text, "'}}'") ||
		brace.Level != "error" {
		t.Errorf("got %+v", brace)
	}
	if brace.PartialFingerprints[sarifLineHash] == results[2].PartialFingerprints[sarifLineHash] {
		t.Error("two findings have one fingerprint")
	}
	text := duplicate.Message.Text
	if !strings.Contains(text, `\[x\](0)`) || !strings.HasSuffix(text, "[first defined here](0)") ||
		duplicate.RelatedLocations[0].PhysicalLocation.Region.StartLine != 2 {
		t.Errorf("got %+v", duplicate)
	}
	isDescribed := func(r sarifRule) bool {
		return r.ID == brace.RuleID && r.FullDescription.Text != "" && r.Help.Text != ""
	}
	if !slices.ContainsFunc(log.Runs[0].Tool.Driver.Rules, isDescribed) {
		t.Errorf("no rule describes %s", brace.RuleID)
	}
}

func TestResultsKeepTheirOrderAndLargeItemsRunAlone(t *testing.T) {
	var items, got []int
	for i := range 500 {
		items = append(items, i)
	}
	isLarge := func(item int) bool { return item%50 == 0 }
	size := func(item int) int64 {
		if isLarge(item) {
			return 2 * bytesAtOnce
		}
		return 1
	}
	var running atomic.Int32
	work := func(item int) int {
		defer running.Add(-1)
		if running.Add(1) > 1 && isLarge(item) {
			t.Errorf("item %d does not run alone", item)
		}
		time.Sleep(time.Duration(item%3) * 50 * time.Microsecond)
		return item
	}
	inOrder(items, size, work, func(item int) { got = append(got, item) })
	if !slices.Equal(got, items) {
		t.Errorf("got %v", got)
	}
}

func TestProgressIsWipedBeforeOtherOutput(t *testing.T) {
	for isTerminal, want := range map[bool]string{true: "\r1 of 2\r      \rfinding\n", false: "finding\n"} {
		var screen strings.Builder
		line := &statusLine{out: &screen, isTerminal: isTerminal}
		line.show("1 of 2")
		fmt.Fprintln(wipingWriter{&screen, line}, "finding")
		if screen.String() != want {
			t.Errorf("got %q, want %q", &screen, want)
		}
	}
}

func TestSARIFNamesFilesOfOtherMachines(t *testing.T) {
	p := &sarifPrinter{folder: absolute(".")}
	for path, want := range map[string]sarifArtifact{
		`Q:\build\a b.hlsl`: {URI: "file:///Q:/build/a%20b.hlsl"},
		`.\shaders\a.hlsl`:  {URI: "shaders/a.hlsl", URIBaseID: sarifRoot},
	} {
		if got := p.artifact(path); got != want {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}
