package disasm

import (
	"strconv"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/ir"
)

// A printer writes a module as LLVM 3.7's AsmWriter does.
type printer struct {
	*writer
	structNames     map[*bitcode.Type]string
	nodes           numbered[*bitcode.Metadata]
	attributeGroups numbered[string]
	groupNumbers    map[*bitcode.Attribute]int // by a list's first attribute
}

// numbered gives things numbers in the order in which they are met.
type numbered[T comparable] struct {
	list    []T
	numbers map[T]int
}

func (n *numbered[T]) add(item T) (number int, isNew bool) {
	if number, ok := n.numbers[item]; ok {
		return number, false
	}
	if n.numbers == nil {
		n.numbers = map[T]int{}
	}
	n.numbers[item] = len(n.list)
	n.list = append(n.list, item)
	return len(n.list) - 1, true
}

func printModule(w *writer, m *bitcode.Module) {
	p := &printer{writer: w, structNames: map[*bitcode.Type]string{}, groupNumbers: map[*bitcode.Attribute]int{}}
	// What the module itself refers to is numbered before anything in a function's body.
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			p.nodeNumber(node)
		}
	}
	for _, f := range m.Functions {
		p.groupNumber(f.Attributes.OfFunction())
	}

	if m.DataLayout != "" {
		p.write("target datalayout = ", ir.Quote(m.DataLayout), "\n")
	}
	if m.Triple != "" {
		p.write("target triple = ", ir.Quote(m.Triple), "\n")
	}
	p.structDefinitions(usedStructs(m))
	p.comdats(m)
	printSection(p, m.Variables, p.variable)
	for _, f := range m.Functions {
		p.function(f)
	}
	printSection(p, p.attributeGroups.list, p.attributeGroup)
	printSection(p, m.NamedMetadata, p.namedMetadata)
	printSection(p, p.nodes.list, p.nodeDefinition)
}

// printSection writes an empty line and then a line for each item, if there are any.
func printSection[T any](p *printer, items []T, line func(T)) {
	if len(items) > 0 {
		p.write("\n")
	}
	for _, item := range items {
		line(item)
		p.write("\n")
	}
}

func (p *printer) comdats(m *bitcode.Module) {
	var used numbered[*bitcode.Comdat]
	for _, f := range m.Functions {
		used.add(f.Comdat)
	}
	for _, v := range m.Variables {
		used.add(v.Comdat)
	}
	for _, comdat := range used.list {
		if comdat != nil {
			p.write("\n$", spell(comdat.Name), " = comdat ", comdat.Selection, "\n")
		}
	}
}

// keywords writes those that are not empty, each before a space.
func (p *printer) keywords(words ...string) {
	for _, word := range words {
		if word != "" {
			p.write(word, " ")
		}
	}
}

func (p *printer) writeIf(condition bool, text string) {
	if condition {
		p.write(text)
	}
}

func (p *printer) variable(v *bitcode.Variable) {
	p.value(v.Value)
	p.write(" = ")
	p.writeIf(v.Initializer == nil && v.Linkage == "", "external ")
	p.keywords(v.Linkage, v.Visibility, v.DLLStorage, v.ThreadLocal)
	p.writeIf(v.UnnamedAddr, "unnamed_addr ")
	p.keywords(addressSpace(v.Type))
	p.writeIf(v.ExternallyInitialized, "externally_initialized ")
	if v.IsConstant {
		p.write("constant ")
	} else {
		p.write("global ")
	}
	p.typ(v.Type.Elem)
	if v.Initializer != nil {
		p.write(" ")
		p.value(v.Initializer)
	}
	p.placement(&v.Global, ", ")
}

func (p *printer) placement(g *bitcode.Global, separator string) {
	if g.Section != "" {
		p.write(separator, "section ", ir.Quote(g.Section))
	}
	if g.Comdat != nil {
		p.write(separator, "comdat")
		p.writeIf(g.Comdat.Name != g.Name, "($"+spell(g.Comdat.Name)+")")
	}
	p.alignment(separator, g.Align)
}

func (p *printer) alignment(separator string, align uint64) {
	if align != 0 {
		p.write(separator, "align ")
		p.uint(align)
	}
}

func (p *printer) function(f *bitcode.Function) {
	p.write("\n")
	p.attributeComment(f.Attributes.OfFunction())
	if f.Blocks == nil {
		p.write("declare ")
	} else {
		p.write("define ")
	}
	p.keywords(f.Linkage, f.Visibility, f.DLLStorage, convention(f.Convention), attributeText(f.Attributes.OfResult()))
	p.typ(f.Type.Elem.Elem)
	p.write(" ")
	p.value(f.Value)
	p.parameters(f.Type.Elem, func(i int) {
		p.paramAttributes(f.Attributes.OfParam(i))
		if f.Blocks != nil && f.Params[i].Name != "" {
			p.write(" ")
			p.value(f.Params[i])
		}
	})
	p.writeIf(f.UnnamedAddr, " unnamed_addr")
	p.groupReference(f.Attributes.OfFunction())
	p.placement(&f.Global, " ")
	p.attachments(" ", f.Attachments)
	if f.Blocks != nil {
		p.write(" {")
		for i, block := range f.Blocks {
			p.block(block, i == 0)
		}
		p.write("}")
	}
	p.write("\n")
}

func convention(code uint64) string {
	if code == 0 {
		return ""
	}
	return nameIn([]string{8: "fastcc", 9: "coldcc"}, code, "cc"+strconv.FormatUint(code, 10))
}

func (p *printer) block(b *bitcode.Block, isEntry bool) {
	const commentColumn = 50
	label := ""
	if b.Label.Name != "" {
		label = spell(b.Label.Name) + ":"
	} else if len(b.Predecessors) > 0 {
		label = "; <label>:" + strconv.Itoa(b.Label.Number)
	}
	p.writeIf(label != "", "\n"+label)
	if !isEntry {
		p.write(spaces(max(commentColumn-len(label), 1)))
		p.predecessors(b)
	}
	p.write("\n")
	for _, in := range b.Instructions {
		p.instruction(in)
	}
}

func (p *printer) predecessors(b *bitcode.Block) {
	if len(b.Predecessors) == 0 {
		p.write("; No predecessors!")
		return
	}
	p.write("; preds = ")
	p.list(b.Predecessors, p.value)
}
