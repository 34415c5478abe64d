package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

func run(stdin string, args ...string) (stdout, stderr string, status int) {
	var out, log strings.Builder
	status = Run(args, strings.NewReader(stdin), &out, &log)
	return out.String(), log.String(), status
}

// decoded runs a command that prints JSON, and wants the given exit status.
func decoded[T any](t *testing.T, wantStatus int, args ...string) (report T) {
	t.Helper()
	stdout, stderr, status := run("", args...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || status != wantStatus {
		t.Fatalf("%q: status %d, want %d; %v\n%s%s", args, status, wantStatus, err, stdout, stderr)
	}
	return report
}

// inFolder makes the test run in a new folder that holds the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		write(t, path, text)
	}
}

func write(t testing.TB, path, text string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A commandCase wants some text on each stream, or else that the stream is empty.
type commandCase struct {
	args, stdin    string
	status         int
	stdout, stderr string
}

// anything is a part of every line.
const anything = "\n"

func runCases(t *testing.T, cases []commandCase) {
	t.Helper()
	holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
	for _, c := range cases {
		stdout, stderr, status := run(c.stdin, strings.Fields(c.args)...)
		if status != c.status || !holds(stdout, c.stdout) || !holds(stderr, c.stderr) {
			t.Errorf("%s: status %d, want %d\nstdout: %s\nwant: %q\nstderr: %s\nwant: %q",
				c.args, status, c.status, stdout, c.stdout, stderr, c.stderr)
		}
	}
}

const valid = "@a = global i32 0"

func TestSpellingsOfFlags(t *testing.T) {
	inFolder(t, map[string]string{"a.ll": valid, "-format": valid, "-b.json": `{"diagnostics": []}`})
	const isJSON = `"diagnostics": []`
	runCases(t, []commandCase{
		{"check --format json a.ll", "", 0, isJSON, ""},
		{"check --format=json a.ll", "", 0, isJSON, ""},
		{"check -format json a.ll", "", 0, isJSON, ""},
		{"check -format=json a.ll", "", 0, isJSON, ""},
		{"check - -format json", valid, 0, isJSON, ""},
		{"check -baseline -b.json a.ll", "", 0, "", ""},
		{"check -- -format", "", 0, "", ""},
		{"check a.ll -- -format", "", 0, "", "2 files"},
		{"--version", "", 0, "dxil-lsp " + Version, ""},
		{"-version", "", 0, "dxil-lsp " + Version, ""},
		{"--help", "", 0, "root-signature", ""},
		{"-help", "", 0, "root-signature", ""},
		{"help", "", 0, "root-signature", ""},
		{"lower -h", "", 0, "--shader-model 6.N", ""},
		{"help check", "", 0, "--fail-on error|warning", ""},
		{"--stdio", "", 1, "", ""},
		{"serve -stdio --clientProcessId=7", "", 1, "", ""},
		{"--clientProcessId 7 --stdio", "", 1, "", ""},
	})
}

func TestWrongUsage(t *testing.T) {
	inFolder(t, map[string]string{"a.ll": valid})
	for args, want := range map[string]string{
		"frobnicate":                        `unknown command "frobnicate"`,
		"serve a.ll":                        "takes no operand",
		"check":                             "needs a file",
		"check a.ll -frob":                  "unknown flag: --frob",
		"check a.ll --format":               "needs an argument",
		"check a.ll --format xml":           "must be text or json or sarif",
		"check a.ll --fail-on info":         "must be error or warning",
		"check a.ll --disable nonuniform":   `unknown code "nonuniform"`,
		"check a.ll --baseline none.json":   "none.json: ",
		"check a.ll --baseline a.ll":        "a baseline is the output of",
		"check a.ll --root-signature none":  "none: ",
		"check a.ll --rootsig-define RS":    "needs the file",
		"check a.ll --pdb a.ll":             "not a folder",
		"resources a.ll --uses t1,space":    "unknown register",
		"resources a.ll --uses x10":         "unknown register",
		"check none.ll":                     "dxil-lsp: none.ll: ",
		"handles a b":                       "takes one file",
		"handles none.ll":                   "none.ll: ",
		"diff a.ll":                         "two files or two folders",
		"diff a.ll .":                       "a.ll is not a folder",
		"pipeline a.ll":                     "does not say which stage",
		"disassemble a.ll":                  "nothing to disassemble",
		"lower --print-after frob a.ll":     "the passes are",
		"lower --shader-model 5.0 a.ll":     "not one of 6.0 to 6.",
		"root-signature --derive a.ll b.ll": "no root signature was derived",
	} {
		runCases(t, []commandCase{{args, "", exitTrouble, "", want}})
	}
}

func TestTextOutput(t *testing.T) {
	const unusedResult = "target triple = \"dxil-pc-shadermodel6.6-compute\"\n" +
		"define void @f() {\n  %id = call i32 @llvm.dx.thread.id(i32 0)\n  ret void\n}"
	files := sample.Files(t)
	runCases(t, []commandCase{
		{"check -", "\t@a = global ptr @b", 1,
			"<stdin>:1:18: error: @b is not defined [undefined-name]\n" +
				"\t@a = global ptr @b\n\t                ^~\n", ""},
		{"check -", "BC\xC0\xDE\x35\x14", 2, "llvm-dis", "1 file could not be read"},
		{"check -", "\x1b[34m@a = global i32 0", 1, "colour code", ""},
		{"check -", "@a =\u00A0global i32 0", 1, "non-breaking space", ""},
		{"check -", files["resolve/library.ll"], 0, "warning: the index into Grid", ""},
		{"resources -", files["checks/listing.ll"], 1, "CB0  Frame  ConstantBuffer", "error: "},
		{"handles -", files["resolve/calls.ll"], 1, "u1,space2", "no recursion"},
		{"lower --shader-model 6.7 -", files["lower/merges.ll"], 0, "DXIL for cs_6_7", ""},
		{"lower --triple dxil-pc-shadermodel6.8-compute -", files["lower/merges.ll"], 0, "DXIL for cs_6_8", ""},
		{"lower - --print-after " + lowering.PassNames()[0], files["lower/buffers.ll"], 0, "@llvm.dx.res", ""},
		{"lower --keep-all -", unusedResult, 0, "@dx.op.threadId", ""},
		{"lower --stage resources -", files["lower/buffers.ll"], 0, "@llvm.dx.thread.id", ""},
		{"lower -", files["checks/gaps.ll"], 1, anything, "error: not lowered: "},
		{"lower -", files["checks/listing.ll"], 2, "", "DXIL already"},
	})
}

// accessing spells a function that stores through a handle of the given name.
func accessing(handle string, register int) string {
	return fmt.Sprintf("define void @f() {\n  %s = %s\n  %s\n  ret void\n}\n",
		handle, sample.Bind(0, register, 1, "0"), sample.Touch(handle))
}

type jsonObject = map[string]any

// wantJSON compares a whole report, so that no field changes by accident.
func wantJSON(t *testing.T, want string, args ...string) {
	t.Helper()
	var wanted jsonObject
	if err := json.Unmarshal([]byte(want), &wanted); err != nil {
		t.Fatal(err)
	}
	if got := decoded[jsonObject](t, exitOK, args...); !reflect.DeepEqual(got, wanted) {
		t.Errorf("%q gave %s", args, encodeJSON(got, ""))
	}
}

func TestJSONOutput(t *testing.T) {
	unknown := fmt.Sprintf("define void @g(ptr %%p) {\n  %%x = load %s, ptr %%p\n  ret void\n}", sample.Buffer)
	inFolder(t, map[string]string{"a.ll": accessing("%h", 3), "b.ll": unknown, "rs.txt": "CBV(b0), UAV(u3)"})
	wantJSON(t, `{"heaps": [], "resources": [{"file": "a.ll", "name": "", "class": "UAV", "kind": "StructuredBuffer",
		"id": 0, "space": 0, "lowerBound": 3, "size": 1, "stride": 4, "line": 2, "root": {"parameter": 1},
		"declaration": "RWStructuredBuffer<int> : register(u3, space0)"}]}`,
		"resources", "--format", "json", "--root-signature", "rs.txt", "a.ll")
	wantJSON(t, `{"accesses": [],
		"handles": [{"function": "g", "value": "%x", "line": 2, "targets": ["unknown"], "key": null}]}`,
		"handles", "--format", "json", "b.ll")
	wantJSON(t, `{"version": 1, "diagnostics": [],
		"summary": {"files": 1, "unreadable": 0, "errors": 0, "warnings": 0, "disabled": 0, "baselined": 0}}`,
		"check", "--format", "json", "a.ll")
}

func TestSeveralModulesInOneFile(t *testing.T) {
	const triple = "target triple = \"dxil-pc-shadermodel6.6-library\"\n"
	inFolder(t, map[string]string{
		"a.ll": "; RUN: split-file %s %t\n;--- one.ll\n" + triple + accessing("%h", 3) + ";--- two.ll\n" + triple +
			accessing("%h", 3),
	})
	handles := decoded[handlesReport](t, exitOK, "handles", "--format", "json", "a.ll").Handles
	if len(handles) != 2 || handles[0].Line != 5 || handles[1].Line != 12 || handles[1].Part != "two.ll" ||
		*handles[0].Key == *handles[1].Key {
		t.Errorf("got %+v", handles)
	}
	runCases(t, []commandCase{
		{"check a.ll", "", 0, "", ""},
		{"resources a.ll", "", 0, "\n\na.ll (two.ll):\nID ", ""},
		{"lower a.ll", "", 0, "\n;--- two.ll\n", ""},
		{"diff a.ll a.ll", "", 2, "", "holds 2 modules"},
	})
}

func TestLowerNotesAnInvalidRootSignature(t *testing.T) {
	const module = `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 2}
!1 = !{!"RootUAV", i32 0, i32 1, i32 0, i32 10}
`
	runCases(t, []commandCase{{"lower -", module, 1, "; Root signature error, line 7: ", "only one DATA flag"}})
}

func TestOneWideCellDoesNotPadEveryRow(t *testing.T) {
	wide := "%" + strings.Repeat("x", 10_000)
	stdout, _, _ := run(accessing(wide, 0), "handles", "-")
	if !strings.Contains(stdout, wide) || !strings.Contains(stdout, "write  u0,space0") {
		t.Errorf("got %q", strings.ReplaceAll(stdout, wide, "%x..."))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
			encoded, _ := encoder.String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	variants := map[string]func(string) string{
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":      func(text string) string { return "\uFEFF" + text },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
		"tabs":     strings.NewReplacer("\n  ", "\n\t\t", ", i32", ",\ti32").Replace,
		"NUL":      func(text string) string { return text + "\x00" },
		"Latin-1":  func(text string) string { return text + "; caf\xE9\n" },
	}
	for name, text := range sample.Files(t) {
		for _, args := range []string{"check --format json -", "resources --format json -", "handles -", "lower -"} {
			command := strings.Fields(args)
			want, _, wantStatus := run(text, command...)
			for variant, save := range variants {
				if got, _, status := run(save(text), command...); got != want || status != wantStatus {
					t.Errorf("%s %s with %s:\n%s\nwant:\n%s", command[0], name, variant, got, want)
				}
			}
		}
	}
}

func TestTerminalEscapesStayText(t *testing.T) {
	text := "@n = constant [4 x i8] c\"\\1B[2J\"\ndefine void @\"\x1b[1m\"() {\n  %\"\x1b[3m\" = " +
		strings.Replace(sample.Bind(0, 0, 1, "5"), "null", "@n", 1) + "\n  ret void\n}"
	for _, command := range []string{"check", "resources", "handles", "lower"} {
		stdout, stderr, _ := run(text, command, "-")
		if strings.Contains(stdout+stderr, "\x1b") || !strings.Contains(stdout, `\x1b[2J`) {
			t.Errorf("%s printed %q", command, stdout+stderr)
		}
	}
}
