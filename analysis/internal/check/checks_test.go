package check_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis/internal/check"
	"dxil-lsp/analysis/internal/resolve"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/sample"
)

var update = flag.Bool("update", false, "rewrite docs/diagnostics.md from the table of checks")

func diagnose(t *testing.T, source string) []check.Diagnostic {
	t.Helper()
	result, err := resolve.Resolve(t.Context(), ir.Parse(source))
	if err != nil {
		t.Fatal(err)
	}
	return check.Run(result.Facts).Diagnostics()
}

// withoutExample lists the codes that no small module gives by itself.
var withoutExample = []string{
	"invalid-root-signature", "root-signature-mismatch", "signature-mismatch", "stage-conflict",
	"empty-input", check.CodeUnreadable, check.CodeLimit,
}

// exampleOf returns "" for a code without one.
func exampleOf(t *testing.T, code string) string {
	t.Helper()
	if slices.Contains(withoutExample, code) {
		return ""
	}
	example, err := os.ReadFile(filepath.Join("testdata", "examples", code+".ll"))
	if err != nil {
		t.Fatal(err)
	}
	return string(example)
}

func TestEachExampleHasItsFaultAndNoOther(t *testing.T) {
	for _, c := range check.All() {
		example := exampleOf(t, c.Code)
		found := diagnose(t, example)
		if (len(found) == 0) != (example == "") {
			t.Errorf("%s: %d diagnostics", c.Code, len(found))
		}
		for _, d := range found {
			if d.Code != c.Code || d.Severity != c.Severity {
				t.Errorf("%s: %s %s: %s", c.Code, d.Severity, d.Code, d.Message)
			}
		}
	}
}

const introduction = `# Diagnostics

<!-- Made from the table of checks by: go test ./analysis/internal/check -run DiagnosticsPage -update -->

The editor and the command line report the same codes. Only code that an entry point or an exported function reaches
counts as an access.

## Left to the validator

The checks cover the rules of DXC's validator about resources, accesses, operations, entry points, signatures and
control flow, in LLVM IR and in DXIL. A module without diagnostics can still break a rule of these families:

- the container, versions, shader flags, function attributes, control flow hints and unused declarations;
- the form of metadata, such as a tag or stage that does not exist, a range of size 0, or a value of the wrong type;
- in DXIL, the plain instructions and types that lowering would have mended, such as vectors, i8, pointer casts and
  undefined operands.

A few rules are stricter than the validator, which lets some nonsense pass: an offset past a structure's stride, the
column just after an element's last, a payload larger than its record says, a value outside an enumeration, or undef
where an operation needs a value.

## Before lowering

The checks and [lowering](lowering.md) ask the same rules, so what lowering refuses as illegal has a diagnostic too.
LLVM IR is yet to be optimised, and so these limits hold:

- An instruction is not blamed if it cannot run, or if nothing uses its result.
- An operand counts as a constant where it is a literal, and as a variable where it plainly comes from an input or a
  resource. A fault that shows only after folding, such as a divisor that works out to zero, is reported by lowering.
- What lowering cannot do yet, though DXIL could, is no fault and has no diagnostic.

A lit test feeds one pass and need not be a shader. There, faults of signatures, plain instructions, pointers and
control flow have the severity info, and nothing is called incomplete.

## How they are checked

| Input | Result |
|---|---|
| 2,203 listings that DXC 1.9 made of its own tests | one has errors: it traces a ray in a scene that it never assigns |
| 196 faults that the validator's unit tests write into listings | 180 have an error |
| 660 changes of one operand, over 276 opcodes, that the validator rejects | 632 have an error |
| 1,477 changes of one number in metadata that it rejects | 860 have an error |
| 2,095 changes of either kind that it accepts | 127 have an error, by the stricter rules |
| 1,074 generated modules that lowering refuses | 950 have an error, and 119 are called incomplete |

The faults without an error are in the families left to the validator, most of them in versions and metadata.

## Limits

A module shows at most %d diagnostics. A handle is followed through at most %d candidates, %d values in one variable,
%d nested calls and, in a small module, %d calling contexts of one function.`

func TestDiagnosticsPageIsCurrent(t *testing.T) {
	var page sample.Text
	page.Line(introduction, check.MaxDiagnostics,
		resource.MaxCandidates, resource.MaxCells, resource.MaxCallDepth, resource.BaseContexts)
	escaper := strings.NewReplacer("<", `\<`, "[", `\[`)
	for _, c := range check.All() {
		page.Line("\n## %s\n\nSeverity: %s. %s\n", c.Code, c.Severity, c.When)
		if example := exampleOf(t, c.Code); example != "" {
			page.Line("```llvm\n%s```\n\n> %s\n", example, escaper.Replace(diagnose(t, example)[0].Message))
		}
		page.Line("**Cure.** %s", c.Cure)
	}
	path := sample.Path("docs/diagnostics.md")
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if have, _ := os.ReadFile(path); string(have) != page.String() {
		t.Error("docs/diagnostics.md is out of date; run this test with -update")
	}
}
