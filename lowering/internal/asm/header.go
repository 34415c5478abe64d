package asm

import (
	"fmt"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/lowering/internal/module"
)

// gapMark starts the comment that stands for a statement that was not lowered.
const gapMark = "NOT LOWERED"

// maxErrorsInHeader bounds the list of errors.
const maxErrorsInHeader = 20

type comment []Line

func (c *comment) add(source *ir.Stmt, format string, args ...any) {
	text := printable.Text(fmt.Sprintf(format, args...))
	*c = append(*c, Line{Text: strings.TrimSpace("; " + text), Source: source})
}

// header returns the leading comment: what the output is, why it is not valid, what it leaves out, and its bindings.
func header(m *module.Module) []Line {
	var c comment
	c.add(nil, "DXIL for %s_%s", m.Stage.Profile(), strings.ReplaceAll(m.Model.String(), ".", "_"))
	if m.Options.PrintAfter != "" {
		c.add(nil, "This is the IR after the pass %s. It is not DXIL yet.", m.Options.PrintAfter)
	}
	if m.Options.ResourcesOnly {
		c.add(nil, "Only resource operations are lowered. The rest is still LLVM IR.")
	}
	if len(m.Gaps) > 0 {
		c.add(nil, "This is not valid DXIL: see the lines that say %q.", gapMark)
	}
	c.errors(m)
	for _, note := range m.Notes {
		c.add(nil, "%s", note)
	}
	c.bindings(m)
	return c
}

func (c *comment) errors(m *module.Module) {
	if len(m.Errors) > 0 {
		c.add(nil, "This is not valid DXIL, since its source has errors:")
	}
	shown := m.Errors[:min(len(m.Errors), maxErrorsInHeader)]
	for _, fault := range shown {
		c.add(fault.Stmt, "  line %d: %s", m.Source.StmtLine(fault.Stmt)+1, fault.Message)
	}
	if more := len(m.Errors) - len(shown); more > 0 {
		c.add(nil, "  and %d more", more)
	}
}

func (c *comment) bindings(m *module.Module) {
	const row = "%-30s %10s %7s %11s %7s %14s %6s"
	c.add(nil, "")
	c.add(nil, "Resource Bindings:")
	c.add(nil, "")
	c.add(nil, row, "Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count")
	c.add(nil, "------------------------------ ---------- ------- ----------- ------- -------------- ------")
	for _, class := range []dxil.Class{dxil.CBV, dxil.Sampler, dxil.SRV, dxil.UAV} {
		for _, r := range m.Records {
			if r.Class != class {
				continue
			}
			kind, format, dimension := r.TableColumns()
			id, source := fmt.Sprint(class.IDPrefix(), r.ID), m.Analysis.DeclaringCall(r.Resource)
			c.add(source, row, r.Name, kind, format, dimension, id, r.TableColumn(class), countOf(r))
		}
	}
	c.add(nil, "")
}

func countOf(r *module.Record) string {
	if r.Size == dxil.Unbounded {
		return "unbounded"
	}
	return strconv.FormatUint(uint64(r.Size), 10)
}
