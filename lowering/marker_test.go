package lowering_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/sample"
	"dxil-lsp/lowering"
)

// testdata/README.md describes the markers.
func TestMarkers(t *testing.T) {
	for name, text := range sample.Files(t) {
		markers := sample.Markers(text, "lowers", "output", "lacks")
		if len(markers) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			source := markedSource{t, text}
			m, output := source.analyze().Module, source.lower(lowering.Options{})
			for _, marker := range markers {
				found := slices.ContainsFunc(output.Lines, func(line lowering.Line) bool {
					isFromHere := line.Source != nil && m.StmtLine(line.Source) == marker.Line
					return strings.Contains(line.Text, marker.Text) && (marker.Kind != "lowers" || isFromHere)
				})
				if found == (marker.Kind == "lacks") {
					t.Errorf("line %d: %s: %s\nin:\n%s", marker.Line+1, marker.Kind, marker.Text, output.Text())
				}
			}
		})
	}
}

func TestOutputReadsBackWithTheSameRegisters(t *testing.T) {
	for name, text := range sample.Files(t) {
		if strings.HasPrefix(name, "lower/") {
			t.Run(name, func(t *testing.T) {
				markedSource{t, text}.checkRoundTrip(lowering.Options{})
				markedSource{t, text}.checkRoundTrip(lowering.Options{ResourcesOnly: true})
			})
		}
	}
}

type markedSource struct {
	*testing.T
	text string
}

func (s markedSource) analyze() *analysis.Result {
	result, err := analysis.AnalyzeText(s.Context(), s.text)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

func (s markedSource) lower(options lowering.Options) *lowering.Output {
	output, err := lower(s, s.text, options)
	if err != nil {
		s.Fatal(err)
	}
	return output
}

func (s markedSource) registers() (list []string) {
	const alignmentBits = 0xF00 // a record does not state them
	for _, r := range s.analyze().Resources() {
		first, second := r.Words()
		list = append(list, fmt.Sprint(r.Name, r.ID, r.Registers(), first&^alignmentBits, second))
	}
	return list
}

func (s markedSource) checkRoundTrip(options lowering.Options) {
	output := s.lower(options)
	back := markedSource{s.T, output.Text()}
	diagnostics := back.analyze().Diagnostics()
	if len(output.Gaps) > 0 || len(diagnostics) > 0 || strings.Contains(back.text, "llvm.dx.resource") {
		s.Errorf("%+v: gaps %v, diagnostics %v in:\n%s", options, output.Gaps, diagnostics, back.text)
	}
	if !slices.Equal(back.registers(), s.registers()) {
		s.Errorf("%+v: the output binds %v, the source %v", options, back.registers(), s.registers())
	}
	if s.lower(options).Text() != back.text {
		s.Errorf("%+v: two runs differ", options)
	}
}
