package sample

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Files returns the text of every .ll file in testdata, by its path from there.
func Files(tb testing.TB) map[string]string {
	tb.Helper()
	files, root := map[string]string{}, os.DirFS(Path("testdata"))
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".ll") {
			var text []byte
			text, err = fs.ReadFile(root, path)
			files[path] = string(text)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Fatalf("no test data: %v", err)
	}
	return files
}

// Path returns the path of something in the repository.
func Path(relative string) string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(self), "..", "..", relative)
}

// Names returns the keys of Files in order, so that seeded tests repeat.
func Names(files map[string]string) []string { return slices.Sorted(maps.Keys(files)) }

// Run runs one of LLVM's tools on a text and returns all that it prints.
// It skips the test if the tool is not installed, except in CI.
func Run(tb testing.TB, input, tool string, args ...string) string {
	tb.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
		tb.Skipf("needs %s", tool)
	}
	command := exec.CommandContext(tb.Context(), tool, args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v\n%s\non:\n%s", tool, err, output, input)
	}
	return string(output)
}
