package engine

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/rootsig"
	"dxil-lsp/internal/source"
)

// A Root is a root signature that was read from a file, with what is wrong with it.
type Root struct {
	Signature *rootsig.Signature // nil if it is malformed; Findings then say how
	Findings  []Finding
}

var (
	// ErrNoRoot is the refusal of a shader that embeds no root signature.
	ErrNoRoot       = errors.New("this shader embeds no root signature")
	errSeveralRoots = errors.New("this module's entry points have different root signatures")
)

// moduleLine matches a line that only a module of IR has.
var moduleLine = regexp.MustCompile(`(?m)^(target triple|define |!dx\.)`)

// ReadRoot reads a root signature in any form: text, an HLSL file, serialised bytes, or a container, header or module
// that embeds one. If an HLSL file defines several, macro names the one to read.
func ReadRoot(name string, r io.Reader, macro string) (*Root, error) {
	loaded, err := new(source.Loader).Load(r, 0, "")
	switch {
	case loaded != nil && loaded.RootSignature != nil:
		return decodeRoot(name, loaded.RootSignature), nil
	case err != nil:
		return nil, err
	case loaded.Kind != source.Text || moduleLine.MatchString(loaded.Text):
		return rootOfModule(name, ir.Parse(loaded.Text))
	case rootsig.IsSerialized([]byte(loaded.Text)):
		return decodeRoot(name, []byte(loaded.Text)), nil
	}
	signature, problem := rootsig.Parse(loaded.Text, macro)
	if problem != nil {
		return newRoot(name, newPlainText(loaded.Text), nil, []rootsig.Problem{*problem}), nil
	}
	return newRoot(name, newPlainText(loaded.Text), signature, signature.Check()), nil
}

func decodeRoot(name string, data []byte) *Root {
	signature, err := rootsig.Decode(data)
	if err != nil {
		return newRoot(name, nil, nil, []rootsig.Problem{{Message: err.Error()}})
	}
	return newRoot(name, nil, signature, signature.Check())
}

func rootOfModule(name string, m *ir.Module) (*Root, error) {
	embedded, problems := rootsig.FromModule(m)
	var signature *rootsig.Signature
	for _, e := range embedded {
		if e.Signature == nil {
			return newRoot(name, m, nil, problems), nil
		}
		if signature != nil && signature.String() != e.Signature.String() {
			return nil, errSeveralRoots
		}
		signature = e.Signature
	}
	if signature == nil {
		return nil, ErrNoRoot
	}
	return newRoot(name, m, signature, problems), nil
}

func newRoot(name string, t text, signature *rootsig.Signature, problems []rootsig.Problem) *Root {
	root := &Root{Signature: signature}
	for _, p := range problems {
		at := startOf(name)
		if p.At != (rootsig.Span{}) {
			at = placeIn(t, name, p.At.Start, p.At.End)
		}
		finding := newFinding(at, analysis.Error, CodeInvalidRoot, p.Message)
		if p.Other != (rootsig.Span{}) {
			finding.Related = []Note{{placeIn(t, name, p.Other.Start, p.Other.End), overlapNote}}
		}
		root.Findings = append(root.Findings, finding)
	}
	return root
}

// A plainText is a text that is not IR.
type plainText struct {
	text   string
	starts []int // of its lines
}

func newPlainText(text string) plainText {
	t := plainText{text, []int{0}}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

func (t plainText) Slice(start, end int) string { return t.text[start:end] }

func (t plainText) LineOf(offset int) int {
	next, _ := slices.BinarySearch(t.starts, offset+1)
	return next - 1
}

func (t plainText) LineStart(line int) int {
	if line >= len(t.starts) {
		return len(t.text)
	}
	return t.starts[line]
}
