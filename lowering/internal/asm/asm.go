// Package asm prints a module as `dxc -Fc` would: LLVM 3.7 assembly, under a comment that lists the bindings.
// It decides nothing but spelling and numbering.
package asm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// A Line is one line of output.
type Line struct {
	Text   string
	Source *ir.Stmt // what it was made from, or nil
	InBody bool     // it is an instruction or a label
}

// A Printer defines types, globals, declarations and metadata nodes in the order in which they are first mentioned.
type Printer struct {
	m *module.Module

	code                                listing
	types, globals, declarations, nodes []Line
	attributeGroups                     []string

	spellings    map[*ir.Type]string
	isDefined    map[*ir.Type]bool
	globalNames  map[*ssa.Value]string
	takenGlobals ssa.Namespace
	isDeclared   map[string]bool
	nodeNames    map[*ssa.Tuple]string
	nodesByText  map[string]string
	callComments map[callCommentKey]string
}

// NewPrinter returns a printer with no function yet.
func NewPrinter(m *module.Module) *Printer {
	p := &Printer{
		m: m, spellings: map[*ir.Type]string{}, isDefined: map[*ir.Type]bool{}, globalNames: map[*ssa.Value]string{},
		takenGlobals: ssa.Namespace{}, isDeclared: map[string]bool{}, nodeNames: map[*ssa.Tuple]string{},
		nodesByText: map[string]string{}, callComments: map[callCommentKey]string{},
	}
	p.code.Printer = p
	for s := range m.Source.TopLevel() {
		if s.Op == ir.Define || s.Op == ir.Declare {
			p.takenGlobals.Unique(ir.NameText(s.Name))
		}
	}
	return p
}

// Lines returns the whole module, with the functions that were added.
func (p *Printer) Lines() []Line {
	named := p.namedMetadata()
	var groups []Line
	for i, attributes := range p.attributeGroups {
		groups = append(groups, Line{Text: fmt.Sprintf("attributes #%d = { %s }", i, attributes)})
	}
	before := slices.Concat(header(p.m), p.target(), paragraphs(p.types, p.globals))
	after := paragraphs(p.declarations, groups, named, p.nodes)
	lines := append(make([]Line, 0, len(before)+p.code.count+len(after)), before...)
	return append(p.code.appendTo(lines), after...)
}

// paragraphs puts a blank line before each section that has something in it.
func paragraphs(sections ...[]Line) (lines []Line) {
	for _, section := range sections {
		if len(section) > 0 {
			lines = append(append(lines, Line{}), section...)
		}
	}
	return lines
}

const (
	nativeLayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
	legacyLayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
)

func (p *Printer) target() []Line {
	layout := legacyLayout
	if p.m.Native16 || p.m.IsPartlyLowered() {
		layout = nativeLayout
	}
	return []Line{
		{Text: `target datalayout = "` + layout + `"`, Source: p.m.Source.Lookup("datalayout")},
		{Text: `target triple = "dxil-ms-dx"`, Source: p.m.Source.Lookup("triple")},
	}
}

// spell returns the text of a type, and defines the named types in it.
func (p *Printer) spell(t *ir.Type) string {
	if t.Bits > 0 {
		return t.String()
	}
	spelling, isKnown := p.spellings[t]
	if !isKnown {
		output := p.m.OutputType(t)
		p.defineTypesIn(output, 0)
		spelling = output.String()
		p.spellings[t] = spelling
	}
	return spelling
}

// defineTypesIn defines each named type after those that it contains.
func (p *Printer) defineTypesIn(t *ir.Type, depth int) {
	if t == nil || p.isDefined[t] {
		return
	}
	p.isDefined[t] = true
	if t.Kind != ir.KindNamed {
		p.defineTypesIn(t.Elem, depth+1)
		for _, field := range t.Fields {
			p.defineTypesIn(field, depth+1)
		}
		return
	}
	body := ir.Opaque
	if depth < 4*ir.MaxNesting {
		body = p.m.OutputType(p.m.BodyOf(t))
	}
	p.defineTypesIn(body, depth+1)
	p.types = append(p.types, Line{Text: fmt.Sprintf("%s = type %s", t, body), Source: p.m.Source.Lookup(t.Name)})
}

// global returns the name of a variable, and defines it.
func (p *Printer) global(v *ssa.Value) string {
	if name := p.globalNames[v]; name != "" {
		return name
	}
	name := ir.MakeName('@', p.takenGlobals.Unique(cmp.Or(v.Name, "global")))
	p.globalNames[v] = name
	line := writer{Printer: p}
	line.text(name, " = ")
	if len(v.Args) == 0 {
		line.text("external ")
	} else {
		line.text("internal ")
	}
	if space := v.Type.AddrSpace; space != 0 {
		line.text(fmt.Sprintf("addrspace(%d) ", space))
	}
	if v.Flags&ir.Constant != 0 {
		line.text("constant ")
	} else {
		line.text("global ")
	}
	line.typ(v.Elem)
	for _, initializer := range v.Args {
		line.text(" ")
		line.value(initializer)
	}
	line.alignment(v)
	p.globals = append(p.globals, Line{Text: string(line.buffer), Source: v.Source})
	return name
}

var attributesByMemory = map[string]string{
	"none": "nounwind readnone", "read": "nounwind readonly", "write": "nounwind",
	"nodup": "noduplicate nounwind", "noreturn": "noreturn nounwind",
}

// declare declares a callee as its first call has it. LLVM declares its own intrinsics.
func (p *Printer) declare(call *ssa.Value) {
	if p.isDeclared[call.Text] {
		return
	}
	p.isDeclared[call.Text] = true
	params := p.typesOf(call.Args)
	text := fmt.Sprintf("declare %s %s(%s)", p.spell(call.Type), call.Text, params)
	if p.m.CallOf(call).IntrinsicName != "" {
		return
	}
	if op := module.OpOf(call); op != nil {
		text += fmt.Sprintf(" #%d", p.attributeGroup(attributesByMemory[op.Memory]))
	}
	p.declarations = append(p.declarations, Line{Text: text, Source: call.Source})
}

func (p *Printer) typesOf(values []*ssa.Value) string {
	spellings := make([]string, len(values))
	for i, v := range values {
		spellings[i] = p.spell(v.Type)
	}
	return strings.Join(spellings, ", ")
}

func (p *Printer) attributeGroup(attributes string) int {
	if !slices.Contains(p.attributeGroups, attributes) {
		p.attributeGroups = append(p.attributeGroups, attributes)
	}
	return slices.Index(p.attributeGroups, attributes)
}
