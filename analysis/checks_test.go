package analysis_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/sample"
)

var update = flag.Bool("update", false, "rewrite docs/diagnostics.md from the table of checks")

func exampleModule(check analysis.Check) string {
	body, rest, _ := strings.Cut(check.Example, "\n\n")
	params := ""
	if strings.Contains(body, "%flag") {
		params = "i1 %flag"
	}
	return strings.TrimSpace("define void @main(" + params + ") {\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n  ret void\n}\n" + rest)
}

func TestEachExampleHasItsFaultAndNoOther(t *testing.T) {
	for _, check := range analysis.Checks() {
		found := analyze(t, exampleModule(check)).Diagnostics()
		if (len(found) == 0) != (check.Example == "") {
			t.Errorf("%s: %d diagnostics", check.Code, len(found))
		}
		for _, d := range found {
			if d.Code != check.Code || d.Severity != check.Severity {
				t.Errorf("%s: %s %s: %s", check.Code, d.Severity, d.Code, d.Message)
			}
		}
	}
}

func TestDiagnosticsPageIsCurrent(t *testing.T) {
	var page sample.Text
	page.Line("# Diagnostics\n\n<!-- Made from analysis/checks.go by: go test ./analysis -run DiagnosticsPage -update -->\n")
	page.Line("The editor and `dxil-lsp check` report the same codes. Only code that an entry point or an exported function reaches counts as an access.")
	for _, check := range analysis.Checks() {
		page.Line("\n## %s\n\nSeverity: %s. %s\n", check.Code, check.Severity, check.When)
		if check.Example != "" {
			page.Line("```llvm\n%s\n```\n\n> %s\n", exampleModule(check), strings.NewReplacer("<", `\<`, "[", `\[`).Replace(analyze(t, exampleModule(check)).Diagnostics()[0].Message))
		}
		page.Line("**Cure.** %s", check.Cure)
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
