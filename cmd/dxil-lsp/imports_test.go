package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages so that each imports only those before it. docs/architecture.md says why.
var layers = strings.Fields(`
	internal/sample internal/printable internal/parallel internal/cfg
	internal/ir internal/ssa internal/filecheck internal/bitcode
	internal/dxil internal/parts internal/layout internal/signature internal/rootsig
	internal/container internal/disasm internal/source internal/debuginfo
	analysis/internal/resource analysis/internal/plan analysis/internal/fact
	analysis/internal/uniformity analysis/internal/member analysis/internal/query
	analysis/internal/resolve analysis/internal/fix analysis/internal/check analysis
	lowering/internal lowering internal/engine
	server/internal/workspace server/internal/marked server/internal/feature server
	internal/cli cmd/dxil-lsp`)

// layerOf returns the position of a package, or of the folder that holds it, or -1.
func layerOf(path string) int {
	if i := slices.Index(layers, path); i >= 0 {
		return i
	}
	return slices.Index(layers, filepath.ToSlash(filepath.Dir(path)))
}

func forbids(importer, imported string) string {
	own, isOurs := strings.CutPrefix(imported, "dxil-lsp/")
	isPublic := !strings.HasPrefix(importer, "internal/") && !strings.HasPrefix(importer, "cmd/")
	switch {
	case isOurs && layerOf(own) > layerOf(importer):
		return "it lies in a higher layer"
	case strings.HasPrefix(imported, "go.lsp.dev") && importer != "server":
		return "protocol types stay at the edge"
	case importer == "analysis/internal/check" && own == "analysis/internal/resolve":
		return "checks read facts"
	case isPublic && (imported == "os/signal" || imported == "log"):
		return "a public package changes nothing process-wide"
	}
	return ""
}

func TestPackagesImportOnlyThoseBelow(t *testing.T) {
	const root = "../.."
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == root {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "editors" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(path, 0) // a folder without Go files has no name
		name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
		if pkg.Name != "" && layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range pkg.Imports {
			if reason := forbids(name, imported); reason != "" {
				t.Errorf("%s may not import %s: %s", name, imported, reason)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
