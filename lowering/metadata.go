package lowering

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// oldestValidator is the version whose rules for shader flags the output follows.
const oldestValidator = 8

// node returns the name of a metadata tuple, making it if it is new.
func (p *printer) node(source *ir.Stmt, operands ...string) string {
	text := "!{" + strings.Join(operands, ", ") + "}"
	if p.nodeNames[text] == "" {
		p.nodeNames[text] = "!" + strconv.Itoa(len(p.nodes))
		p.nodes = append(p.nodes, Line{Text: p.nodeNames[text] + " = " + text, Source: source})
	}
	return p.nodeNames[text]
}

// optionalNode is null where a list is empty.
func (p *printer) optionalNode(source *ir.Stmt, operands ...string) string {
	if len(operands) == 0 {
		return "null"
	}
	return p.node(source, operands...)
}

func word[T ~int | ~int64 | ~uint8 | ~uint32](n T) string { return fmt.Sprintf("i32 %d", int32(n)) }
func flag(set bool) string                                { return fmt.Sprintf("i1 %t", set) }
func text(s string) string                                { return "!" + ir.Quote(s) }

func (p *printer) metadata() (lines []Line) {
	named := func(name string, nodes ...string) {
		lines = append(lines, Line{Text: fmt.Sprintf("!%s = !{%s}", name, strings.Join(nodes, ", "))})
	}
	triple, minor := p.source.Lookup("triple"), p.Model.Minor()
	named("dx.version", p.node(triple, word(1), word(minor)))
	named("dx.valver", p.node(nil, word(1), word(max(minor, oldestValidator))))
	named("dx.shaderModel", p.node(triple, text(p.stage.Profile()), word(int(p.Model/100)), word(minor)))
	resources := p.resourceLists()
	if resources != "null" {
		named("dx.resources", resources)
	}
	named("dx.entryPoints", p.entryRecords(resources)...)
	return lines
}

func (p *printer) resourceLists() string {
	var records [dxil.ClassCount][]string
	for _, r := range p.table {
		records[r.Class] = append(records[r.Class], p.resourceRecord(r))
	}
	if len(p.table) == 0 {
		return "null"
	}
	var lists []string
	for _, class := range records {
		lists = append(lists, p.optionalNode(nil, class...))
	}
	return p.node(nil, lists...)
}

func (p *printer) resourceRecord(r *record) string {
	symbol := p.typ(ir.PointerTo(r.symbol, 0))
	switch {
	case r.global == nil:
		symbol += " undef"
	case r.global.Elem == r.symbol:
		symbol = p.typed(r.global)
	default:
		symbol += fmt.Sprintf(" bitcast (%s to %s)", p.typed(r.global), symbol)
	}
	size := int64(r.Size)
	if r.Size == dxil.Unbounded {
		size = -1
	}
	fields := []string{word(r.id.Int), symbol, text(r.Name), word(r.Space), word(r.Lower), word(size)}
	switch r.Class {
	case dxil.SRV:
		fields = append(fields, word(r.Kind), word(r.Samples))
	case dxil.UAV:
		fields = append(fields, word(r.Kind), flag(r.GloballyCoherent), flag(r.Counter), flag(r.ROV))
	case dxil.CBV:
		fields = append(fields, word(r.Bytes))
	default:
		fields = append(fields, word(r.Mode))
	}
	source := p.analysis.DeclaringCall(r.Resource)
	return p.node(source, append(fields, p.optionalNode(source, tagsOf(r)...))...)
}

func tagsOf(r *record) (tags []string) {
	switch {
	case r.Kind.IsTyped():
		tags = []string{word(dxil.TagElementType), word(r.Element.Stored())}
	case r.Kind == dxil.StructuredBuffer:
		tags = []string{word(dxil.TagStride), word(r.Bytes)}
	case r.Kind.IsFeedback():
		tags = []string{word(dxil.TagFeedbackType), word(r.Mode)}
	}
	if r.atomic64 {
		tags = append(tags, word(dxil.TagAtomic64), word(1))
	}
	return tags
}

// entryRecords starts a library with a nameless record, which holds what a shader's one record does: resources and flags.
func (p *printer) entryRecords(resources string) (records []string) {
	var shared []string
	if flags := p.shaderFlags(); flags != 0 {
		shared = []string{word(dxil.TagShaderFlags), fmt.Sprintf("i64 %d", flags)}
	}
	entries := p.entryPoints()
	if p.stage == dxil.Library || len(entries) == 0 {
		records = append(records, p.node(nil, "null", text(""), "null", resources, p.optionalNode(nil, shared...)))
		shared, resources = nil, "null"
	}
	for _, f := range entries {
		properties := slices.Concat(shared, p.entryProperties(f))
		function := fmt.Sprintf("%s* %s", p.signature(f.Func), ir.MakeName('@', f.Name))
		records = append(records, p.node(f.Header, function, text(f.Name), "null", resources, p.optionalNode(f.Header, properties...)))
	}
	return records
}

func (p *printer) entryProperties(f *function) (properties []string) {
	numbers := func(attribute string) (words []string) {
		list, _ := p.source.Attribute(f.Header, attribute)
		for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
			n, _ := strconv.Atoi(field)
			words = append(words, word(n))
		}
		return words
	}
	if p.stage == dxil.Library {
		properties = []string{word(dxil.TagShaderKind), word(f.stage)}
	}
	if threads := numbers("hlsl.numthreads"); f.stage == dxil.Compute && len(threads) == 3 {
		properties = append(properties, word(dxil.TagNumThreads), p.node(f.Header, threads...))
	} else if f.stage == dxil.Compute {
		p.caveats = append(p.caveats, `The entry point lacks "hlsl.numthreads".`)
	}
	switch sizes := numbers("hlsl.wavesize"); {
	case len(sizes) == 0:
	case p.Model >= dxil.SM68:
		properties = append(properties, word(dxil.TagWaveSizeRange), p.node(f.Header, append(sizes, word(0), word(0))[:3]...))
	case p.Model >= dxil.SM66 && (len(sizes) == 1 || sizes[1] == word(0)):
		properties = append(properties, word(dxil.TagWaveSize), p.node(f.Header, sizes[0]))
	default:
		p.caveats = append(p.caveats, "The wave size is left out: it needs shader model 6.6, or 6.8 for a range.")
	}
	return properties
}
