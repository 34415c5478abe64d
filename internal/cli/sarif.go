package cli

import (
	"net/url"
	"path/filepath"
	"strings"

	"dxil-lsp/analysis"
)

// sarifLog returns the findings in SARIF 2.1.0, which code scanning services read.
type object = map[string]any

func newSARIFLog(found []diagnostic) object {
	var rules []object
	for _, check := range analysis.Checks {
		rules = append(rules, object{
			"id": check.Code, "shortDescription": object{"text": check.When}, "help": object{"text": check.Cure},
			"defaultConfiguration": object{"level": sarifLevel(check.Severity)},
		})
	}
	results := []object{}
	for _, d := range found {
		related := []object{}
		for i, n := range d.Related {
			related = append(related, object{"id": i, "physicalLocation": sarifLocation(n.place), "message": sarifMessage(n.Message)})
		}
		results = append(results, object{
			"ruleId": d.Code, "level": sarifLevel(d.Severity), "message": sarifMessage(d.Message),
			"locations": []object{{"physicalLocation": sarifLocation(d.place)}}, "relatedLocations": related,
		})
	}
	driver := object{"name": "dxil-lsp", "version": Version, "rules": rules}
	return object{"version": "2.1.0", "runs": []object{{"tool": object{"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}}}
}

func sarifLevel(severity analysis.Severity) string {
	if severity == analysis.Info {
		return "note"
	}
	return string(severity)
}

// sarifMessage escapes brackets, with which a resource's name could pose as a link.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)}
}

func sarifLocation(p place) object {
	file := url.URL{Path: filepath.ToSlash(p.File)}
	if filepath.IsAbs(p.File) {
		file.Scheme, file.Path = "file", "/"+strings.TrimPrefix(file.Path, "/")
	}
	return object{
		"artifactLocation": object{"uri": file.String()},
		"region":           object{"startLine": p.Line, "startColumn": p.Column, "endLine": p.EndLine, "endColumn": p.EndColumn},
	}
}
