package sample

import (
	"regexp"
	"slices"
	"strings"
)

// A Marker is an expectation in a comment of a file in testdata, whose README describes the kinds.
type Marker struct {
	Line       int // from 0
	Kind, Text string
}

var markerStart = regexp.MustCompile(
	`(?:^| ); (error|warning|info|says|resolves|key|accesses|member|declares|fix|lowers|output|lacks): `)

// Markers returns those markers of a text that are of some kinds.
func Markers(text string, kinds ...string) (markers []Marker) {
	for n, line := range strings.Split(text, "\n") {
		found := markerStart.FindAllStringSubmatchIndex(line, -1)
		for i, at := range found {
			end := len(line)
			if i+1 < len(found) {
				end = found[i+1][0]
			}
			if kind := line[at[2]:at[3]]; slices.Contains(kinds, kind) {
				markers = append(markers, Marker{n, kind, line[at[1]:end]})
			}
		}
	}
	return markers
}
