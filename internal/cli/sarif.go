package cli

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/engine"
)

// The part of SARIF 2.1.0 that code scanning services read. Fields have the standard's names.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool               sarifTool                `json:"tool"`
		ColumnKind         string                   `json:"columnKind"`
		OriginalURIBaseIDs map[string]sarifArtifact `json:"originalUriBaseIds"`
		Results            []sarifResult            `json:"results"`
		Invocations        []sarifInvocation        `json:"invocations"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name            string      `json:"name"`
		Version         string      `json:"version"`
		SemanticVersion string      `json:"semanticVersion"`
		Rules           []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID                   string             `json:"id"`
		ShortDescription     sarifText          `json:"shortDescription"`
		FullDescription      sarifText          `json:"fullDescription"`
		Help                 sarifText          `json:"help"`
		DefaultConfiguration sarifConfiguration `json:"defaultConfiguration"`
	}
	sarifConfiguration struct {
		Level string `json:"level"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool `json:"executionSuccessful"`
	}
	sarifResult struct {
		RuleID              string            `json:"ruleId"`
		Level               string            `json:"level"`
		Message             sarifText         `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		RelatedLocations    []sarifLocation   `json:"relatedLocations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		ID               *int                  `json:"id,omitempty"`
		PhysicalLocation sarifPhysicalLocation `json:"physicalLocation"`
		Message          sarifText             `json:"message,omitzero"`
	}
	sarifPhysicalLocation struct {
		ArtifactLocation sarifArtifact `json:"artifactLocation"`
		Region           sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI       string `json:"uri"`
		URIBaseID string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
)

const (
	sarifSchema = "https://json.schemastore.org/sarif-2.1.0.json"
	// sarifRoot stands for the folder in which the command ran, which in a CI job is the repository's root.
	sarifRoot = "%SRCROOT%"
	// sarifLineHash is the one fingerprint that GitHub reads.
	sarifLineHash = "primaryLocationLineHash"
)

type sarifPrinter struct {
	list   *jsonList
	folder string
}

func newSARIFPrinter(w io.Writer) *sarifPrinter {
	p := &sarifPrinter{folder: absolute(".")}
	p.list = openList(w, p.log(engine.Summary{}), "results")
	return p
}

func (p *sarifPrinter) close(summary engine.Summary) { p.list.close(p.log(summary)) }

func (p *sarifPrinter) log(summary engine.Summary) sarifLog {
	driver := sarifDriver{Name: "dxil-lsp", Version: Version, SemanticVersion: Version}
	for _, check := range analysis.Checks() {
		firstSentence, _, _ := strings.Cut(check.When, ". ")
		driver.Rules = append(driver.Rules, sarifRule{
			ID:                   check.Code,
			ShortDescription:     sarifProse(strings.TrimSuffix(firstSentence, ".") + "."),
			FullDescription:      sarifProse(check.When),
			Help:                 sarifProse(check.Cure),
			DefaultConfiguration: sarifConfiguration{sarifLevel(check.Severity)},
		})
	}
	root := strings.TrimSuffix(fileURI(p.folder), "/") + "/"
	return sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{{
		Tool:               sarifTool{driver},
		ColumnKind:         "unicodeCodePoints",
		OriginalURIBaseIDs: map[string]sarifArtifact{sarifRoot: {URI: root}},
		Results:            []sarifResult{},
		Invocations:        []sarifInvocation{{ExecutionSuccessful: summary.Unreadable == 0}},
	}}}
}

func (p *sarifPrinter) print(findings []engine.Finding) {
	occurrences := map[string]int{}
	for _, f := range findings {
		occurrences[f.Fingerprint]++
		result := p.result(f)
		hash := fmt.Sprintf("%s:%d", f.Fingerprint, occurrences[f.Fingerprint])
		result.PartialFingerprints = map[string]string{sarifLineHash: hash}
		p.list.add(result)
	}
}

func (p *sarifPrinter) result(f engine.Finding) sarifResult {
	result := sarifResult{
		RuleID:           f.Code,
		Level:            sarifLevel(f.Severity),
		Message:          sarifMessage(f.Message),
		Locations:        []sarifLocation{{PhysicalLocation: p.location(f.Place)}},
		RelatedLocations: []sarifLocation{},
	}
	for id, note := range slices.Concat(f.Related, originsOf(f.Place)) {
		related := sarifLocation{&id, p.location(note.Place), sarifMessage(note.Message)}
		result.RelatedLocations = append(result.RelatedLocations, related)
		// GitHub shows a related location only if the message links to it.
		result.Message.Text += fmt.Sprintf("\n[%s](%d)", related.Message.Text, id)
	}
	return result
}

// originsOf returns how the HLSL that stands for a place came to be there.
func originsOf(at engine.Place) (notes []engine.Note) {
	if at.HLSL == nil {
		return nil
	}
	for _, call := range at.HLSL.InlinedAt {
		notes = append(notes, engine.Note{Place: call, Message: inlinedNote})
	}
	at.HLSL = nil
	return append(notes, engine.Note{Place: at, Message: compiledNote})
}

// location prefers HLSL, so that a finding lands on a pull request's own line.
func (p *sarifPrinter) location(at engine.Place) sarifPhysicalLocation {
	if at.HLSL != nil {
		at = at.HLSL.Place
	}
	return sarifPhysicalLocation{p.artifact(at.File), sarifRegion{at.Line, at.Column, at.EndLine, at.EndColumn}}
}

var onWindowsDrive = regexp.MustCompile(`^[A-Za-z]:/`)

// artifact names a file from the root if it lies under that, since only then can a service find it in the repository.
func (p *sarifPrinter) artifact(path string) sarifArtifact {
	path = strings.ReplaceAll(path, `\`, "/") // the compiler may have run on Windows
	if !onWindowsDrive.MatchString(path) {
		path = absolute(path)
	}
	relative, err := filepath.Rel(p.folder, path)
	if err != nil || !filepath.IsLocal(relative) {
		return sarifArtifact{URI: fileURI(path)}
	}
	uri := url.URL{Path: filepath.ToSlash(relative)}
	return sarifArtifact{URI: uri.String(), URIBaseID: sarifRoot}
}

func fileURI(path string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return uri.String()
}

func sarifLevel(severity analysis.Severity) string {
	if severity == analysis.Info {
		return "note"
	}
	return string(severity)
}

var (
	braceEscaper = strings.NewReplacer("{", "{{", "}", "}}")
	linkEscaper  = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifProse doubles braces, which would otherwise be placeholders.
func sarifProse(text string) sarifText { return sarifText{braceEscaper.Replace(text)} }

// sarifMessage also escapes brackets, with which a resource's name could pose as a link.
func sarifMessage(text string) sarifText { return sarifProse(linkEscaper.Replace(text)) }
