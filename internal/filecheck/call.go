package filecheck

import (
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// A Call is a call that a CHECK line expects, as far as the pattern spells it out.
type Call struct {
	// Stmt can be read like any call, but is in no module. Its result is void, and an argument that the pattern
	// leaves open is undef.
	Stmt *ir.Stmt
	// Position is the index in Stmt.Args of the operand that was asked about: 0 for the callee.
	Position int
	// Start and End are where that operand is written.
	Start, End int
}

// CallAt returns the call whose callee or argument is written at an offset in a CHECK line.
func CallAt(m *ir.Module, offset int) (Call, bool) {
	s, _ := m.StmtAt(offset)
	line := lineAt(directivesAfter(m, s, prefixesOf(m)), offset)
	operands := line.operands()
	position := slices.IndexFunc(operands, func(o operand) bool { return o.start <= offset && offset <= o.end })
	if position < 0 {
		return Call{}, false
	}
	arguments := make([]string, len(operands)-1)
	for i, argument := range operands[1:] {
		arguments[i] = argument.text
		if parseCall("@f", argument.text) == nil || argument.text == "" {
			arguments[i] = "i32 undef"
		}
	}
	callee, _, _ := strings.Cut(operands[0].text, string(wildcard))
	call := parseCall(callee, strings.Join(arguments, ", "))
	if call == nil || position >= len(call.Args) {
		return Call{}, false
	}
	return Call{Stmt: call, Position: position, Start: operands[position].start, End: operands[position].end}, true
}

func parseCall(callee, arguments string) *ir.Stmt {
	s, _ := ir.Parse("call void " + callee + "(" + arguments + ")").StmtAt(0)
	if s.Op != ir.Call {
		return nil
	}
	return s
}

// An expectedLine is a directive and the SAME directives that continue it.
type expectedLine []directive

func lineAt(directives []directive, offset int) expectedLine {
	at := slices.IndexFunc(directives, func(d directive) bool { return d.offset <= offset && offset <= d.end() })
	if at < 0 {
		return nil
	}
	prefix := directives[at].prefix
	var line expectedLine
	for i, d := range directives {
		switch {
		case d.prefix != prefix:
		case d.suffix == "SAME":
			line = append(line, d)
		case i > at:
			return line
		default:
			line = expectedLine{d}
		}
	}
	return line
}

// An operand is the text of a callee or an argument, and its offsets.
type operand struct {
	text       string
	start, end int
}

// callee also matches a name whose sigil the test's author left out.
var callee = regexp.MustCompile(`(?:@|\b(?:dx|llvm)\.)[\w.$?-]+\(?`)

// operands returns the callee of the first call in the line, and then its arguments. The line may end among them.
func (line expectedLine) operands() []operand {
	text, offsets := line.joined()
	match := callee.FindStringIndex(text)
	if match == nil {
		return nil
	}
	cut := func(start, end int) operand {
		trimmed := strings.TrimSpace(text[start:end])
		start += strings.Index(text[start:end], trimmed)
		return operand{trimmed, offsets[start], offsets[start+len(trimmed)]}
	}
	name, hasArguments := strings.CutSuffix(text[match[0]:match[1]], "(")
	operands := []operand{cut(match[0], match[0]+len(name))}
	operands[0].text = "@" + strings.TrimPrefix(name, "@")
	for start := match[1]; hasArguments; {
		end := start + argumentLength(text[start:])
		operands = append(operands, cut(start, end))
		hasArguments = strings.HasPrefix(text[end:], ",")
		start = end + 1
	}
	return operands
}

// joined returns the patterns as one text, with the offset of each byte and of the end.
func (line expectedLine) joined() (string, []int) {
	var texts []string
	var offsets []int
	for _, d := range line {
		texts = append(texts, d.text)
		for offset := d.offset; offset <= d.end(); offset++ {
			offsets = append(offsets, offset)
		}
	}
	return strings.Join(texts, " "), offsets
}

// argumentLength returns how much text precedes the first comma or closing bracket that no bracket encloses.
func argumentLength(text string) int {
	depth := 0
	for i, c := range text {
		switch {
		case strings.ContainsRune("([{<", c):
			depth++
		case depth == 0 && strings.ContainsRune(",)", c):
			return i
		case strings.ContainsRune(")]}>", c):
			depth--
		}
	}
	return len(text)
}
