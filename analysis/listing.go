package analysis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
)

// A listing is what the leading comments of a DXC disassembly say. The metadata of a shipped shader has no names.
type listing struct {
	names   map[string]string   // by ID, such as "CB0"
	members map[string][]member // by resource name
}

var (
	// ; Out                                   UAV  struct         r/w      U0             u3     1
	bindingRow = regexp.MustCompile(`^(\S*)\s*\b(?:cbuffer|tbuffer|texture|SRV|UAV|sampler)\s.*\s((?:CB|T|U|S)\d+)`)
	// ; cbuffer Frame   or   ; Resource bind info for Out
	bufferHeading = regexp.MustCompile(`^(?:[ct]buffer|Resource bind info for) ([^\s\[]+)`)
	// ;       row_major float3x4 bones[2];                  ; Offset:   16
	memberRow = regexp.MustCompile(`^(.*?)\s*([^\s\[}]+)((?:\[\d+\])*);+\s*; Offset:\s*(\d+)(?:\s+Size:\s*(\d+))?`)
)

func readListing(comments string) listing {
	l := listing{names: map[string]string{}, members: map[string][]member{}}
	buffer, inTable := "", false
	var open [][]member // the members of each struct that is being read
	for line := range strings.FieldsFuncSeq(comments, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.Trim(line, "\uFEFF; \t")
		switch {
		case inTable:
			if row := bindingRow.FindStringSubmatch(line); row != nil {
				l.names[row[2]] = row[1]
			}
		case line == "Resource Bindings:":
			inTable = true
		case line == "{":
			open = append(open, nil)
		case len(open) == 0:
			if heading := bufferHeading.FindStringSubmatch(line); heading != nil {
				buffer = heading[1]
			}
		case line == "}":
			l.members[buffer], open = open[0], nil
		default:
			open = readMember(open, line)
		}
	}
	return l
}

func readMember(open [][]member, line string) [][]member {
	row := memberRow.FindStringSubmatch(line)
	if row == nil {
		return open
	}
	m := member{name: row[2], declaredType: row[1]}
	m.offset, _ = strconv.ParseInt(row[4], 10, 32)
	for dimension := range strings.FieldsFuncSeq(row[3], func(r rune) bool { return r == '[' || r == ']' }) {
		n, _ := strconv.ParseInt(dimension, 10, 16)
		m.dimensions = append(m.dimensions, max(n, 1))
	}
	if row[1] == "}" && len(open) > 1 {
		m.fields, open = open[len(open)-1], open[:len(open)-1]
	}
	open[len(open)-1] = append(open[len(open)-1], m)
	return open
}

func (l listing) complete(r *Resource) {
	if r.Name == "" {
		r.Name = l.names[r.Class.IDPrefix()+strconv.Itoa(r.ID)]
	}
	r.members = l.members[r.Name]
	// The whole buffer is listed as one struct, which a reader does not think of as a member.
	for len(r.members) == 1 && r.members[0].fields != nil && slices.Contains([]string{r.Name, "$Element"}, r.members[0].name) &&
		(r.members[0].dimensions == nil || r.Kind == dxil.CBuffer && r.Size != 1) {
		r.members = r.members[0].fields
	}
}
