package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
)

// A tablePrinter prints binding tables in one format, a module at a time.
type tablePrinter interface {
	print(t engine.Table)
	close(unreadable []engine.Finding)
}

type resourcesReport struct {
	Resources []engine.Resource  `json:"resources"`
	Heaps     []engine.HeapEntry `json:"heaps"`
	// Unreadable keeps a report with a file missing from reading as complete.
	Unreadable []engine.Finding `json:"diagnostics,omitempty"`
}

type jsonTables struct {
	list   *jsonList
	report resourcesReport
}

func newJSONTables(w io.Writer) *jsonTables {
	report := resourcesReport{Resources: []engine.Resource{}, Heaps: []engine.HeapEntry{}}
	return &jsonTables{openList(w, report, "resources"), report}
}

func (p *jsonTables) print(t engine.Table) {
	for _, r := range t.Resources {
		p.list.add(r)
	}
	p.report.Heaps = append(p.report.Heaps, t.Heaps...)
}

func (p *jsonTables) close(unreadable []engine.Finding) {
	p.report.Unreadable = unreadable
	p.list.close(p.report)
}

// textTables prints each module's table by itself.
type textTables struct {
	w         io.Writer
	manyFiles bool
	hasBegun  bool
}

func (p *textTables) print(t engine.Table) {
	if p.hasBegun {
		fmt.Fprintln(p.w)
	}
	p.hasBegun = true
	if p.manyFiles || t.Part != "" {
		fmt.Fprintf(p.w, "%s:\n", printable.Text(moduleName(t.Origin)))
	}
	var rows table
	rows.add("ID", "Name", "Type", "Registers", "Root", "Line", "Notes")
	for _, r := range t.Resources {
		name := cmp.Or(r.Name, "-")
		notes := strings.Join(r.Traits, ", ")
		rows.add(r.RecordName, name, r.Type, r.Registers, r.Root.String(), fmt.Sprint(r.Line), notes)
	}
	for _, h := range t.Heaps {
		rows.add("-", "-", h.Declaration, h.Target, "", fmt.Sprint(h.Line), "")
	}
	rows.dropIfBlank("Root")
	rows.print(p.w)
	for _, r := range t.Resources {
		printMembers(p.w, r)
	}
}

func (*textTables) close([]engine.Finding) {}

func moduleName(o engine.Origin) string {
	if o.Part == "" {
		return o.File
	}
	return fmt.Sprintf("%s (%s)", o.File, o.Part)
}

func printMembers(w io.Writer, r engine.Resource) {
	if len(r.Members) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s\n", r.Declaration)
	var rows table
	rows.add("", "Offset", "Size", "Member", "Type", "Used")
	addMembers(&rows, r.Members, "")
	rows.print(w)
}

func addMembers(rows *table, members []engine.Member, indent string) {
	for _, m := range members {
		used := "no"
		if m.Used {
			used = "yes"
		}
		rows.add("", fmt.Sprint(m.Offset), fmt.Sprint(m.Size), indent+m.Name, m.Type, used)
		addMembers(rows, m.Members, indent+"  ")
	}
}

// usesTable prints the answer to --uses, as one table for all files.
type usesTable struct {
	w         io.Writer
	resources []engine.Resource
}

func (p *usesTable) print(t engine.Table) { p.resources = append(p.resources, t.Resources...) }

func (p *usesTable) close([]engine.Finding) {
	if len(p.resources) == 0 {
		return
	}
	var rows table
	rows.add("File", "Stage", "Name", "Type", "Registers", "Root", "Accesses")
	for _, r := range p.resources {
		accesses := cmp.Or(strings.Join(r.Accesses, ", "), "none")
		rows.add(moduleName(r.Origin), r.Stage, cmp.Or(r.Name, "-"), r.Type, r.Registers, r.Root.String(), accesses)
	}
	rows.dropIfBlank("Root")
	rows.print(p.w)
	for _, r := range p.resources {
		r.Declaration = printable.Text(moduleName(r.Origin)) + ": " + r.Declaration
		printMembers(p.w, r)
	}
}
