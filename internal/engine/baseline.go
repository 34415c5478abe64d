package engine

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReportVersion is the version of check's JSON. It rises only if a stored report could be misread as a baseline.
const ReportVersion = 1

// A Baseline is the findings that a team has accepted for now. Each of them excuses one finding of a later run.
type Baseline struct {
	folder   string
	accepted map[baselineKey][]likeness // those that are not yet matched
}

// A baselineKey is what two findings must share to be the same one.
type baselineKey struct{ file, code string }

// A likeness is what else tells them apart.
type likeness struct{ claim, fingerprint string }

// matchings are the ways in which a finding can be an old one, from the surest down. With that order, the finding that
// is left over among several similar ones is the one that was added.
var matchings = []func(old, current likeness) bool{isUnchanged, isOnEditedLine, isReworded}

func isUnchanged(old, current likeness) bool    { return old == current }
func isOnEditedLine(old, current likeness) bool { return old.claim == current.claim }

var registers = regexp.MustCompile(`\b[tubs]\d+\b[^()]*?space\d+`)

// isReworded lets a baseline outlive the release that wrote it.
func isReworded(old, current likeness) bool {
	sameSubject := registers.FindString(old.claim) == registers.FindString(current.claim)
	return sameSubject && old.fingerprint == current.fingerprint
}

// ReadBaseline reads an earlier output of check --format json. Its relative paths count from folder.
func ReadBaseline(r io.Reader, folder string) (*Baseline, error) {
	const advice = "a baseline is the output of: dxil-lsp check --format json"
	var report struct {
		Version     int // the first release wrote none
		Diagnostics []struct{ File, Code, Message, Fingerprint string }
	}
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &report)
	if syntaxError, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", bytes.Count(data[:syntaxError.Offset], []byte("\n"))+1, err)
	}
	switch {
	case report.Version > ReportVersion:
		return nil, fmt.Errorf("the baseline has version %d, but this release reads only up to %d; "+
			"update dxil-lsp, or write the baseline again", report.Version, ReportVersion)
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, advice)
	case report.Diagnostics == nil:
		return nil, errors.New(`it has no "diagnostics"; ` + advice)
	}
	b := &Baseline{folder, map[baselineKey][]likeness{}}
	for i, f := range report.Diagnostics {
		if f.File == "" || f.Code == "" || f.Message == "" {
			return nil, fmt.Errorf(`diagnostic %d lacks its "file", "code" or "message"; %s`, i+1, advice)
		}
		key := b.keyOf(f.File, f.Code)
		b.accepted[key] = append(b.accepted[key], likeness{claimOf(f.Message), f.Fingerprint})
	}
	return b, nil
}

func (b *Baseline) keyOf(file, code string) baselineKey {
	if relative, err := filepath.Rel(b.folder, file); err == nil && filepath.IsAbs(file) {
		file = relative
	}
	// The baseline may have been written on Windows, and be read elsewhere.
	return baselineKey{path.Clean(strings.ReplaceAll(file, `\`, "/")), code}
}

// Excuse returns the findings of one file that are new.
func (b *Baseline) Excuse(findings []Finding) []Finding {
	for _, matches := range matchings {
		var unmatched []Finding
		for _, f := range findings {
			key, current := b.keyOf(f.File, f.Code), likeness{claimOf(f.Message), f.Fingerprint}
			i := slices.IndexFunc(b.accepted[key], func(old likeness) bool { return matches(old, current) })
			if i >= 0 {
				b.accepted[key] = slices.Delete(b.accepted[key], i, i+1)
			} else {
				unmatched = append(unmatched, f)
			}
		}
		findings = unmatched
	}
	return findings
}

// renumbered matches what changes whenever a shader is compiled again: the numbers of values, nodes and lines,
// and the suffixes with which LLVM makes names unique.
var renumbered = regexp.MustCompile(`([%!#]|\blines? )\d+\b|(%[-\w.$]*?)[.\d]*\d\b`)

func stable(text string) string { return renumbered.ReplaceAllString(text, "$1$2") }

// claimOf returns what a message says is wrong, without the advice that follows.
func claimOf(message string) string {
	claim, _, _ := strings.Cut(message, "; ")
	return stable(claim)
}

// fingerprint goes by the line of HLSL if there is one, since that outlasts the compiler's output.
// A finding about a whole file has only its message.
func fingerprint(f Finding) string {
	line := stable(f.Excerpt.String())
	if f.HLSL != nil {
		line = cmp.Or(f.HLSL.Excerpt.String(), line)
	}
	words := strings.Fields(cmp.Or(line, f.Message))
	sum := sha256.Sum256([]byte(f.Code + " " + strings.Join(words, " ")))
	return hex.EncodeToString(sum[:8])
}
