package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/debuginfo"
	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/ir"
)

type handlesReport struct {
	Accesses []access `json:"accesses"`
	Handles  []handle `json:"handles"`
}

// A site is what a handle and an access have in common.
type site struct {
	Part     string           `json:"part,omitempty"`
	Function string           `json:"function"`
	Line     int              `json:"line"`
	Targets  []string         `json:"targets"`
	Source   *debuginfo.Place `json:"source,omitempty"`

	reach analysis.Reach
}

type handle struct {
	site
	Value string  `json:"value"`
	Key   *string `json:"key"`
}

type access struct {
	site
	Kind    string   `json:"kind"`
	Members []string `json:"members,omitempty"`
}

type handlesCommand struct {
	format format
	input  inputFlags
}

func (c *handlesCommand) declare(flags *pflag.FlagSet) {
	c.format.declare(flags)
	c.input.declare(flags)
}

func (c *handlesCommand) run(p *process, operands []string) error {
	file, err := p.readOnly("handles", c.input, operands)
	if err != nil {
		return err
	}
	report := handlesReport{Accesses: []access{}, Handles: []handle{}}
	for _, u := range file.Units {
		for _, h := range u.Handles() {
			report.Handles = append(report.Handles, describeHandle(u, h))
		}
		for _, a := range u.Accesses() {
			report.Accesses = append(report.Accesses, describeAccess(u, a))
		}
	}
	if c.format == formatJSON {
		printJSON(p.stdout, report)
	} else {
		report.table(file.Name).print(p.stdout)
	}
	return nil
}

func siteOf(u *engine.Unit, s *ir.Stmt, reach analysis.Reach) site {
	header := u.Module.FunctionOf(s).Header
	function := strings.Trim(strings.TrimPrefix(header.Source(header.NameSpan), "@"), `"`)
	return site{
		Part:     u.Part.Name,
		Function: function,
		Line:     u.LineOf(s),
		Targets:  reach.Strings(),
		Source:   u.SourceOf(s),
		reach:    reach,
	}
}

func describeHandle(u *engine.Unit, h analysis.Handle) handle {
	described := handle{site: siteOf(u, h.Stmt, h.Reach), Value: h.Function.NameOf(h.Stmt)}
	if h.Stmt.Name != "" {
		described.Value = h.Stmt.Source(h.Stmt.NameSpan)
	}
	if h.Key == "" {
		return described
	}
	key := h.Key
	if len(u.File.Units) > 1 { // handles of two modules are never one resource
		key = fmt.Sprint(u.Part.Line, ":", key)
	}
	described.Key = &key
	return described
}

func describeAccess(u *engine.Unit, a analysis.Access) access {
	return access{site: siteOf(u, a.Stmt, a.Reach), Kind: a.Kind.String(), Members: u.MembersTouched(a)}
}

// table merges handles and accesses in the order of their lines.
func (r handlesReport) table(file string) *table {
	type row struct {
		site
		label   string
		members []string
	}
	var rows []row
	for _, h := range r.Handles {
		rows = append(rows, row{h.site, h.Value, nil})
	}
	for _, a := range r.Accesses {
		rows = append(rows, row{a.site, a.Kind, a.Members})
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.Line, b.Line) })
	t := &table{}
	for _, r := range rows {
		names, source := r.names(), ""
		if len(r.members) > 0 {
			names += ": " + strings.Join(r.members, ", ")
		}
		if r.Source != nil {
			source = r.Source.String()
		}
		t.add(fmt.Sprintf("%s:%d:", file, r.Line), r.label, strings.Join(r.Targets, " | "), names, source)
	}
	return t
}

func (s site) names() string {
	var names []string
	for _, t := range s.reach.Targets {
		names = append(names, t.Label())
	}
	return strings.Join(slices.Compact(names), " | ")
}
