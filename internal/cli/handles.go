package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/ir"
)

// A site is a handle or an access.
type site struct {
	Function string   `json:"function"`
	Line     int      `json:"line"`
	Targets  []string `json:"targets"`

	label string
	reach analysis.Reach
}

type handle struct {
	site
	Value string  `json:"value"`
	Key   *string `json:"key"`
}

type access struct {
	site
	Kind string `json:"kind"`
}

func (in *input) siteOf(s *ir.Stmt, label string, reach analysis.Reach) site {
	header := in.Module.FunctionOf(s).Header
	function := strings.Trim(strings.TrimPrefix(header.Source(header.NameSpan), "@"), `"`)
	return site{function, in.Module.StmtLine(s) + 1, reach.Strings(), label, reach}
}

func (c *command) handles() error {
	format := c.choice("format", "text", "json")
	in, err := c.loadOnly()
	if err != nil {
		return err
	}
	handles, accesses := []handle{}, []access{}
	var sites []site
	for _, h := range in.Handles() {
		value := h.Function.NameOf(h.Stmt)
		if h.Stmt.Name != "" {
			value = h.Stmt.Source(h.Stmt.NameSpan)
		}
		described := handle{site: in.siteOf(h.Stmt, value, h.Reach), Value: value}
		if h.Key != "" {
			described.Key = &h.Key
		}
		handles, sites = append(handles, described), append(sites, described.site)
	}
	for _, a := range in.Accesses() {
		described := access{in.siteOf(a.Stmt, a.Kind.String(), a.Reach), a.Kind.String()}
		accesses, sites = append(accesses, described), append(sites, described.site)
	}
	if *format == "json" {
		return c.printJSON(object{"handles": handles, "accesses": accesses})
	}
	slices.SortStableFunc(sites, func(a, b site) int { return a.Line - b.Line })
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	for _, s := range sites {
		var names []string
		for _, t := range s.reach.Targets {
			names = append(names, t.Label())
		}
		fmt.Fprintf(table, "%s:%d:\t%s\t%s\t%s\n", analysis.Printable(in.name), s.Line, analysis.Printable(s.label),
			analysis.Printable(strings.Join(s.Targets, " | ")), strings.Join(slices.Compact(names), " | "))
	}
	return table.Flush()
}
