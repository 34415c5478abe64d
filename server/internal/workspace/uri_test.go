package workspace

import (
	"path/filepath"
	"testing"
)

func TestOnlyAnotherHostMakesAPathAShare(t *testing.T) {
	for uri, want := range map[URI]string{
		"file:///work/a.ll":          "/work/a.ll",
		"file://localhost/work/a.ll": "/work/a.ll",
		"file://build/work/a.ll":     "//build/work/a.ll",
	} {
		if got, _ := uri.Path(); got != filepath.FromSlash(want) {
			t.Errorf("%s names %s, want %s", uri, got, want)
		}
	}
}
