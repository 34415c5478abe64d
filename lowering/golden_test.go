package lowering_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dxil-lsp/lowering"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/golden")

var printAfterOption = regexp.MustCompile(`(?m)^; options: print-after=(\S+)`)

func optionsIn(source string) (options lowering.Options) {
	options.KeepAll = strings.Contains(source, "; options: keep-all")
	if match := printAfterOption.FindStringSubmatch(source); match != nil {
		options.PrintAfter = match[1]
	}
	return options
}

func readFile(t *testing.T, path string) string {
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(contents), "\r\n", "\n")
}

// TestGolden compares the whole output for each NAME.ll with NAME.golden.
func TestGolden(t *testing.T) {
	paths, _ := filepath.Glob("testdata/golden/*.ll")
	if len(paths) == 0 {
		t.Fatal("there are no golden files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, golden := readFile(t, path), strings.TrimSuffix(path, ".ll")+".golden"
			output, err := lower(t, source, optionsIn(source))
			if err != nil {
				t.Fatal(err)
			}
			if *update {
				if err := os.WriteFile(golden, []byte(output.Text()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got := output.Text(); got != readFile(t, golden) {
				t.Errorf("the output differs from %s; go test -update rewrites that. It is:\n%s", golden, got)
			}
		})
	}
}
