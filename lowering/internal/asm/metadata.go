package asm

import (
	"fmt"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

func (p *Printer) namedMetadata() (lines []Line) {
	for _, tuple := range p.m.Tuples {
		p.node(tuple)
	}
	for _, named := range p.m.Named {
		names := make([]string, len(named.Tuples))
		for i, tuple := range named.Tuples {
			names[i] = p.node(tuple)
		}
		lines = append(lines, Line{Text: fmt.Sprintf("!%s = !{%s}", named.Name, strings.Join(names, ", "))})
	}
	return lines
}

// node returns the name of a tuple, and defines it unless an equal one is defined.
func (p *Printer) node(tuple *ssa.Tuple) string {
	if name := p.nodeNames[tuple]; name != "" {
		return name
	}
	operands := make([]string, len(tuple.Operands))
	for i, operand := range tuple.Operands {
		operands[i] = p.metadata(operand)
	}
	name, list := "!"+strconv.Itoa(len(p.nodes)), strings.Join(operands, ", ")
	text := "!{" + list + "}"
	if tuple.IsDistinct {
		text = "distinct !{" + name + ", " + list + "}"
	}
	if p.nodesByText[text] == "" {
		p.nodesByText[text] = name
		p.nodes = append(p.nodes, Line{Text: name + " = " + text, Source: tuple.Source})
	}
	p.nodeNames[tuple] = p.nodesByText[text]
	return p.nodeNames[tuple]
}

func (p *Printer) metadata(operand ssa.Metadata) string {
	switch operand := operand.(type) {
	case *ssa.Tuple:
		return p.node(operand)
	case ssa.String:
		return "!" + ir.Quote(string(operand))
	case *ssa.Value:
		w := writer{Printer: p}
		w.typed(operand)
		return string(w.buffer)
	case *ssa.Func:
		name := ir.MakeName('@', operand.Name)
		return fmt.Sprintf("%s (%s)* %s", p.spell(operand.Result), p.typesOf(operand.Params), name)
	}
	return "null"
}
