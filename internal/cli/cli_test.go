package cli

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

func run(stdin string, args ...string) (stdout, stderr string, status int) {
	var out, log strings.Builder
	status = Run(args, strings.NewReader(stdin), &out, &log)
	return out.String(), log.String(), status
}

func TestCommands(t *testing.T) {
	files, folder := sample.Files(t), t.TempDir()
	huge, _ := os.Create(filepath.Join(t.TempDir(), "huge.ll"))
	if err := errors.Join(os.WriteFile(filepath.Join(folder, "é a.ll"), []byte("}"), 0o644), huge.Truncate(ir.MaxSize+1), huge.Close()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, stdin string
		status      int
		want        string
	}{
		{"--version", "", 0, "dxil-lsp " + Version},
		{"--help", "", 0, "Usage:"},
		{"lower -h", "", 0, "Usage:"},
		{"frobnicate", "", 2, `unknown command "frobnicate"`},
		{"check", "", 2, "needs a file"},
		{"check - --format xml", "", 2, "must be text or json or sarif"},
		{"check missing.ll", "", 2, "missing.ll"},
		{"check " + huge.Name(), "", 2, "larger than 256 MiB"},
		{"check " + folder, "", 1, "é a.ll:1:1: error: this '}' closes no function [syntax-error]"},
		{"check --format sarif " + folder, "", 1, "/%C3%A9%20a.ll"},
		{"check -", "\t@a = global ptr @b", 1, "<stdin>:1:18: error: @b is not defined [undefined-name]\n\t@a = global ptr @b\n\t                ^~\n"},
		{"check -", "BC\xC0\xDE\x35\x14", 2, "llvm-dis"},
		{"check -", "DXBC\x00\x01", 2, "damaged"},
		{"check -", "\x1b[34m@a = global i32 0", 1, "colour code"},
		{"check -", "@a =\u00A0global i32 0", 1, "non-breaking space"},
		{"check --format json -", "", 0, "empty-input"},
		{"check -", files["resolve/library.ll"], 0, "warning: the index into Grid"},
		{"handles a b", "", 2, "takes one file"},
		{"resources -", files["checks/listing.ll"], 1, "CB0  Frame  ConstantBuffer"},
		{"resources --format json -", files["resolve/library.ll"], 0, `"lowerBound": null`},
		{"handles -", files["resolve/calls.ll"], 0, "u1,space2"},
		{"handles --format json -", files["resolve/exports.ll"], 0, `"key": null`},
		{"lower --shader-model 6.7 -", files["lower/merges.ll"], 0, "DXIL for cs_6_7"},
		{"lower --stage resources -", files["lower/buffers.ll"], 0, "@llvm.dx.thread.id"},
		{"lower --shader-model 5.0 -", "", 2, "not one of 6.0 to 6.9"},
		{"lower -", files["checks/gaps.ll"], 1, "error: not lowered: DXIL has no operation for llvm.dx.invented"},
		{"lower -", files["checks/listing.ll"], 2, "DXIL already"},
		{"--stdio", "", 1, ""},
	} {
		if stdout, stderr, status := run(c.stdin, strings.Split(c.args, " ")...); status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s%s", c.args, status, c.status, c.want, stdout, stderr)
		}
	}
}

func TestSARIFNamesItsRules(t *testing.T) {
	stdout, _, _ := run(sample.Files(t)["checks/accesses.ll"], "check", "--format", "sarif", "-")
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level    string
				RelatedLocations []struct{ Message struct{ Text string } }
			}
		}
	}
	if err := json.Unmarshal([]byte(stdout), &log); err != nil {
		t.Fatal(err)
	}
	first := log.Runs[0].Results[0]
	isListed := slices.ContainsFunc(log.Runs[0].Tool.Driver.Rules, func(rule struct{ ID string }) bool { return rule.ID == first.RuleID })
	if !isListed || first.Level != "error" || len(first.RelatedLocations) != 3 || first.RelatedLocations[0].Message.Text != "the resources merge here" {
		t.Errorf("%+v", first)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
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
		for _, command := range [][]string{{"check", "--format", "json", "-"}, {"resources", "--format", "json", "-"}, {"handles", "-"}, {"lower", "-"}} {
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
	text := "@n = constant [4 x i8] c\"\\1B[2J\"\ndefine void @\"\x1b[1m\"() {\n  %\"\x1b[3m\" = " + strings.Replace(sample.Bind(0, 0, 1, "5"), "null", "@n", 1) + "\n  ret void\n}"
	for _, command := range []string{"check", "resources", "handles", "lower"} {
		if stdout, stderr, _ := run(text, command, "-"); strings.Contains(stdout+stderr, "\x1b") || !strings.Contains(stdout, `\x1b[2J`) {
			t.Errorf("%s printed %q", command, stdout+stderr)
		}
	}
}
