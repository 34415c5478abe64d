package ir

import (
	"regexp"
	"slices"
	"strings"
)

// A TripleOrigin says where a module's target triple comes from.
type TripleOrigin uint8

const (
	NoTriple           TripleOrigin = iota
	TripleFromOverride              // [Context.Triple]
	TripleFromModule                // target triple = "...", its own or borrowed
	TripleFromRunLine               // ; RUN: opt -mtriple=...
)

// Triple returns the target triple, or "": the override, else the module's own, else that of its RUN lines.
func (m *Module) Triple() string {
	triple, _ := m.TripleWithOrigin()
	return triple
}

// TripleWithOrigin returns the target triple, and where it comes from.
func (m *Module) TripleWithOrigin() (string, TripleOrigin) {
	stated := m.directive("triple")
	switch {
	case m.context.Triple != "":
		return m.context.Triple, TripleFromOverride
	case stated != "":
		return stated, TripleFromModule
	case m.script.triple != "":
		return m.script.triple, TripleFromRunLine
	}
	return "", NoTriple
}

// IsLitTest reports whether the module has RUN lines.
func (m *Module) IsLitTest() bool { return len(m.script.commands) > 0 }

// RunLines returns the commands that a lit test runs on the module, with continued lines joined.
func (m *Module) RunLines() []string { return m.script.commands }

// A script is what a lit test's RUN lines say.
type script struct {
	commands []string
	triple   string
}

// scriptStmts is how many statements at the start of a module have their comments searched for RUN lines.
const scriptStmts = 8

func (m *Module) readScript() script {
	var lines []string
	for _, s := range m.text.slice(0, min(scriptStmts, m.text.count())) {
		lines = append(lines, runLinesIn(s.Trailer())...)
	}
	commands := slices.Concat(m.context.RunLines, joinContinued(lines))
	return script{commands, tripleOf(commands)}
}

func runLinesIn(comments string) []string {
	var lines []string
	for {
		before, after, found := strings.Cut(comments, "RUN:")
		if !found {
			return lines
		}
		end := lineEnd(after, 0)
		lead := before[strings.LastIndexAny(before, "\r\n")+1:]
		if strings.Trim(lead, ";#/ \t"+byteOrderMark) == "" {
			lines = append(lines, strings.TrimSpace(after[:end]))
		}
		comments = after[end:]
	}
}

// joinContinued joins each line that ends in a backslash to the next.
func joinContinued(lines []string) []string {
	var commands, pending []string
	for i, line := range lines {
		line, continues := strings.CutSuffix(line, `\`)
		pending = append(pending, strings.TrimSpace(line))
		if !continues || i == len(lines)-1 {
			commands = append(commands, strings.Join(pending, " "))
			pending = nil
		}
	}
	return commands
}

var tripleOption = regexp.MustCompile(`\s--?(?:mtriple|triple|target)(?:=|\s+)["']?(\w[\w.-]*)(?:["'\s]|$)`)

// tripleOf returns the triple of the first command that is expected to succeed, or else of the first that has one.
func tripleOf(commands []string) string {
	failing := ""
	for _, command := range commands {
		match := tripleOption.FindStringSubmatch(command)
		switch {
		case match == nil:
		case !strings.HasPrefix(command, "not "):
			return match[1]
		case failing == "":
			failing = match[1]
		}
	}
	return failing
}
