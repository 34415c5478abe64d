package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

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

type handlesReport struct {
	Accesses []access `json:"accesses"`
	Handles  []handle `json:"handles"`
}

type handlesCommand struct{ format format }

func (c *handlesCommand) declare(flags *pflag.FlagSet) { c.format.declare(flags) }

func (c *handlesCommand) run(p *process, operands []string) error {
	in, err := p.loadOnly("handles", operands)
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
	if c.format == formatJSON {
		return printJSON(p.stdout, handlesReport{accesses, handles})
	}
	slices.SortStableFunc(sites, func(a, b site) int { return a.Line - b.Line })
	var rows table
	for _, s := range sites {
		var names []string
		for _, t := range s.reach.Targets {
			names = append(names, t.Label())
		}
		at := fmt.Sprintf("%s:%d:", in.name, s.Line)
		rows.add(at, s.label, strings.Join(s.Targets, " | "), strings.Join(slices.Compact(names), " | "))
	}
	rows.print(p.stdout)
	return nil
}
