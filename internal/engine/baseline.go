package engine

import (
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
	accepted map[baselineKey][]string // the fingerprints of those that are not yet matched
}

// A baselineKey is what two findings must share to be the same one.
type baselineKey struct{ file, code, message string }

// ReadBaseline reads an earlier output of check --format json. Its relative paths count from folder.
func ReadBaseline(r io.Reader, folder string) (*Baseline, error) {
	const advice = "a baseline is the output of: dxil-lsp check --format json"
	var report struct {
		Version     int // the first release wrote none
		Diagnostics []Finding
	}
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &report)
	switch {
	case report.Version > ReportVersion:
		return nil, fmt.Errorf("the baseline has version %d, but this release reads only up to %d; "+
			"update dxil-lsp, or write the baseline again", report.Version, ReportVersion)
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, advice)
	case report.Diagnostics == nil:
		return nil, errors.New(`it has no "diagnostics"; ` + advice)
	}
	b := &Baseline{folder, map[baselineKey][]string{}}
	for i, f := range report.Diagnostics {
		if f.File == "" || f.Code == "" || f.Message == "" {
			return nil, fmt.Errorf(`diagnostic %d lacks its "file", "code" or "message"; %s`, i+1, advice)
		}
		key := b.keyOf(f)
		b.accepted[key] = append(b.accepted[key], f.Fingerprint)
	}
	return b, nil
}

func (b *Baseline) keyOf(f Finding) baselineKey {
	file := f.File
	if relative, err := filepath.Rel(b.folder, file); err == nil && filepath.IsAbs(file) {
		file = relative
	}
	// The baseline may have been written on Windows, and be read elsewhere.
	return baselineKey{path.Clean(strings.ReplaceAll(file, `\`, "/")), f.Code, stable(f.Message)}
}

// Excuse returns the findings of one file that are new. Among findings that say the same, those whose lines read as
// they did are matched first, so that the one which is left over is the one that was added.
func (b *Baseline) Excuse(findings []Finding) []Finding {
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		return b.take(f, func(fingerprint string) bool { return fingerprint == f.Fingerprint })
	})
	return slices.DeleteFunc(findings, func(f Finding) bool {
		return b.take(f, func(string) bool { return true })
	})
}

func (b *Baseline) take(f Finding, matches func(fingerprint string) bool) bool {
	key := b.keyOf(f)
	i := slices.IndexFunc(b.accepted[key], matches)
	if i >= 0 {
		b.accepted[key] = slices.Delete(b.accepted[key], i, i+1)
	}
	return i >= 0
}

// renumbered matches what changes whenever a shader is compiled again: the numbers of values, nodes and lines,
// and the suffixes with which LLVM makes names unique.
var renumbered = regexp.MustCompile(`([%!#]|\blines? )\d+\b|(%[-\w.$]*?)[.\d]*\d\b`)

func stable(text string) string { return renumbered.ReplaceAllString(text, "$1$2") }

func fingerprint(f Finding, line string) string {
	words := strings.Join(strings.Fields(stable(line)), " ")
	sum := sha256.Sum256([]byte(f.Code + "\n" + stable(f.Message) + "\n" + words))
	return hex.EncodeToString(sum[:8])
}
