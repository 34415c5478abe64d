package workspace

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
)

const testURI = "file:///a.ll"

// A session is a workspace whose background work waits until the test runs it.
type session struct {
	*Workspace
	t         *testing.T
	tasks     []func() error
	refreshed []URI
}

func start(t *testing.T, virtual bool, text string) *session {
	s := &session{t: t}
	folder := new(TempFolder)
	t.Cleanup(folder.Remove)
	s.Workspace = New(t.Context(), s, Options{VirtualDocuments: virtual, TempFolder: folder})
	s.tasks = nil // watching files never ends
	s.Open(testURI, 1, text)
	return s
}

func (s *session) Go(_ string, work func() error)            { s.tasks = append(s.tasks, work) }
func (s *session) Diagnose(context.Context, *Document) error { return nil }

func (s *session) Refresh(_ context.Context, uri URI) error {
	s.refreshed = append(s.refreshed, uri)
	return nil
}

func (s *session) settle() {
	for _, task := range s.tasks {
		if err := task(); err != nil && !errors.Is(err, context.Canceled) {
			s.t.Error(err)
		}
	}
	s.tasks = nil
}

func (s *session) doc() *Document { return s.Snapshot().documents[URI(testURI).key()] }

func (s *session) insert(line, character int, text string) {
	at := Position{line, character}
	if err := s.Change(testURI, 2, []Change{{&Range{at, at}, text}}); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) preview() URI {
	uri, _, err := s.Show(s.t.Context(), Recipe{Kind: Preview, Source: testURI})
	if err != nil {
		s.t.Fatal(err)
	}
	return uri
}

var shader = sample.Optimized(40, 1)

func TestOnlyTheLastOfABurstOfEditsRefreshes(t *testing.T) {
	s := start(t, true, shader)
	s.preview()
	for range 5 {
		s.insert(1, 0, "\n")
	}
	if s.doc().lowerer.kept.output != nil {
		t.Error("the output of an old version is kept")
	}
	s.settle()
	if len(s.refreshed) != 1 || s.doc().lowerer.kept.output != nil {
		t.Errorf("%d refreshes, and lowered unasked: %v", len(s.refreshed), s.doc().lowerer.kept.output != nil)
	}
}

func TestHiddenPreviewWaitsUntilItIsSeen(t *testing.T) {
	s := start(t, true, shader)
	uri := s.preview()
	s.SetVisible(nil)
	if s.doc().lowerer.kept.output != nil {
		t.Error("the output of a hidden preview is kept")
	}
	s.insert(1, 0, "\n")
	s.settle()
	whileHidden := len(s.refreshed)
	s.SetVisible([]URI{uri})
	s.settle()
	if whileHidden != 0 || len(s.refreshed) != 1 {
		t.Errorf("%d refreshes while hidden, and %d in all", whileHidden, len(s.refreshed))
	}
}

func TestShowingAHiddenPreviewAgainRefreshesIt(t *testing.T) {
	s := start(t, true, shader)
	s.preview()
	s.SetVisible(nil)
	s.insert(1, 0, "\n")
	s.preview()
	s.settle()
	if len(s.refreshed) != 1 {
		t.Errorf("%d refreshes", len(s.refreshed))
	}
}

func TestClosedPreviewFileSaysThatItIsOutOfDate(t *testing.T) {
	s := start(t, false, shader)
	uri := s.preview()
	read := func() string {
		s.settle()
		path, _ := uri.Path()
		text, _ := os.ReadFile(path)
		return string(text)
	}
	s.Open(uri, 1, read())
	_, _ = s.Close(uri)
	s.insert(1, 0, "\n")
	if got := read(); got != outOfDate {
		t.Errorf("closed, it holds %s", got)
	}
	s.Open(uri, 1, outOfDate)
	if got := read(); !strings.Contains(got, "@dx.op.") {
		t.Errorf("opened again, it holds %s", got)
	}
}

func TestOneLoweringRunsAtATimeAndEndsWithItsVersion(t *testing.T) {
	s := start(t, true, shader)
	old := s.doc()
	old.lowerer.running <- struct{}{} // as if another were running
	done := make(chan error)
	go func() {
		_, err := old.Lower(t.Context(), old.Parts[0])
		done <- err
	}()
	s.insert(1, 0, "\n")
	if err := <-done; !errors.Is(err, context.Canceled) || s.doc().lowerer != old.lowerer {
		t.Errorf("the lowering of an old version gave %v", err)
	}
}

func TestClosingEverythingLeavesNothing(t *testing.T) {
	s := start(t, true, shader)
	uri := s.preview()
	s.Open(uri, 1, "")
	_, _ = s.Close(testURI)
	_, _ = s.Close(uri)
	if len(s.snapshot.documents) > 0 || len(s.tabs) > 0 {
		t.Errorf("left: %v and %v", s.snapshot.documents, s.tabs)
	}
}

func TestHiddenPreviewKeepsNoClosedSource(t *testing.T) {
	s := start(t, true, shader)
	uri := s.preview()
	s.SetVisible(nil)
	_, _ = s.Close(testURI)
	if s.doc() != nil {
		t.Error("the source is kept")
	}
	s.SetVisible([]URI{uri})
	s.settle()
	if len(s.refreshed) == 0 {
		t.Error("the preview comes back as it was")
	}
}

func TestAnEditAnalysesItsOwnPartOnly(t *testing.T) {
	s := start(t, true, "; RUN: split-file %s %t\n;--- a.ll\n"+shader+";--- b.ll\n"+shader)
	analyses := func() (all []any) {
		for _, part := range s.doc().Parts[1:] {
			result, _ := part.analyze(t.Context())
			all = append(all, result)
		}
		return all
	}
	before := analyses()
	s.insert(5, 0, "  %new = add i32 1, 1\n")
	if after := analyses(); after[0] == before[0] || after[1] != before[1] {
		t.Errorf("reused: %v and %v", after[0] == before[0], after[1] == before[1])
	}
}

func TestAnIgnoreCommentIsSeenHoweverItIsTyped(t *testing.T) {
	const comment = "; dxil-lsp: ignore-file shader-model"
	for gap := range len(comment) {
		s := start(t, true, comment[:gap]+comment[gap+1:])
		s.insert(0, gap, comment[gap:gap+1])
		if !s.doc().Ignores("shader-model", 0) {
			t.Errorf("not after typing character %d last", gap)
		}
	}
}

func TestPositionsOnALongLine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var line strings.Builder
	for line.Len() < 3*longLine {
		line.WriteString([]string{`@"é"`, `@"𝄞"`, `@"€"`, "@a"}[r.IntN(4)] + " = global i8 0 ")
	}
	const first = "; é\n"
	part := start(t, true, first+line.String()).doc().Parts[0]
	for column := range line.String() {
		want := Position{1, UTF16.Width(line.String()[:column])}
		if got := part.Position(len(first) + column); got != want {
			t.Fatalf("byte %d is at %v, want %v", column, got, want)
		}
	}
}

func TestSelectionFollowsEdits(t *testing.T) {
	for _, c := range []struct {
		edit edit
		want selection
	}{
		{edit{0, 0, "abc"}, selection{{13, 23}}},
		{edit{10, 10, "a\n"}, selection{{12, 22}}},
		{edit{12, 15, ""}, selection{{10, 17}}},
		{edit{20, 20, "\nnew"}, selection{{10, 20}}},
		{edit{5, 15, "a"}, selection{{6, 11}}},
		{edit{15, 25, ""}, selection{{10, 14}}},
		{edit{10, 21, ""}, nil},
	} {
		if got := (selection{{10, 20}}).after(c.edit); !slices.Equal(got, c.want) {
			t.Errorf("%+v: %v, want %v", c.edit, got, c.want)
		}
	}
}

func TestURIsAndPaths(t *testing.T) {
	for uri, want := range map[URI]string{
		"file:///home/a%20b/caf%e9.ll": "/home/a b/caf\xe9.ll",
		"file:///C%3A/shaders/a.ll":    "c:/shaders/a.ll",
		"file://server/share/a.ll":     "//server/share/a.ll",
		"file:///Users/e%CC%81/%23.ll": "/Users/e\u0301/#.ll",
	} {
		path, _ := uri.Path()
		if filepath.ToSlash(path) != want || !FileURI(path).Is(uri) {
			t.Errorf("%s is %q, which is %s", uri, path, FileURI(path))
		}
		recipe := Recipe{Kind: Preview, Source: uri, Part: PartID{"After A on f", 2}}
		if decoded, _ := decodeRecipe(recipe.virtualURI()); decoded != recipe {
			t.Errorf("%s holds %+v", recipe.virtualURI(), decoded)
		}
		if name := recipe.fileName(); !filepath.IsLocal(name) || strings.Contains(name, ":") {
			t.Errorf("its temporary file is %s", name)
		}
	}
}
