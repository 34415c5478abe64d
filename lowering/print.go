package lowering

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A printer writes LLVM 3.7 assembly, as DXC does. Types, globals, declarations and metadata are gathered as the code mentions them.
type printer struct {
	*lowerer
	gaps []Gap

	typeLines, globalLines, declarations, nodes []Line

	spellings   map[*ir.Type]string
	globalNames map[*ssa.Value]string
	takenGlobal map[string]bool
	declared    map[string]string // the signature of each callee
	nodeNames   map[string]string
	groups      []string

	locals map[any]string // the names of the values and blocks of the function at hand
}

const (
	nativeLayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
	legacyLayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
)

func (l *lowerer) print() *Output {
	p := &printer{
		lowerer: l, spellings: map[*ir.Type]string{}, globalNames: map[*ssa.Value]string{}, takenGlobal: map[string]bool{},
		declared: map[string]string{}, nodeNames: map[string]string{},
	}
	for _, f := range l.functions {
		p.takenGlobal[f.Name] = true
	}
	var code [][]Line
	for _, f := range l.functions {
		code = append(code, p.function(f.Func))
	}
	named := p.metadata()
	var groups []Line
	for i, attributes := range p.groups {
		groups = append(groups, Line{Text: fmt.Sprintf("attributes #%d = { %s }", i, attributes)})
	}
	layout := legacyLayout
	if l.native16 || l.ResourcesOnly {
		layout = nativeLayout
	}
	target := []Line{
		{Text: `target datalayout = "` + layout + `"`, Source: l.source.Lookup("datalayout")},
		{Text: `target triple = "dxil-ms-dx"`, Source: l.source.Lookup("triple")},
	}
	output := &Output{Model: l.Model, Gaps: p.gaps}
	opening := [][]Line{append(p.header(), target...), p.typeLines, p.globalLines}
	for _, section := range slices.Concat(opening, code, [][]Line{p.declarations, groups, named, p.nodes}) {
		if len(section) > 0 && len(output.Lines) > 0 {
			output.Lines = append(output.Lines, Line{})
		}
		output.Lines = append(output.Lines, section...)
	}
	return output
}

// maxErrorsInHeader bounds the list of errors; each is also marked where it lies.
const maxErrorsInHeader = 20

func (p *printer) header() (lines []Line) {
	comment := func(source *ir.Stmt, format string, args ...any) {
		lines = append(lines, Line{Text: strings.TrimSpace("; " + analysis.Printable(fmt.Sprintf(format, args...))), Source: source})
	}
	comment(nil, "DXIL for %s_%d_%d", p.stage.Profile(), p.Model/100, p.Model.Minor())
	if p.ResourcesOnly {
		comment(nil, "Only resource operations are lowered. The rest is still LLVM IR.")
	}
	for _, caveat := range p.caveats {
		comment(nil, "%s", caveat)
	}
	if len(p.gaps) > 0 || len(p.errors) > 0 {
		comment(nil, "This is not valid DXIL: see the lines that say %q.", strings.TrimSuffix(gapPrefix, ": "))
	}
	for _, d := range p.errors[:min(len(p.errors), maxErrorsInHeader)] {
		comment(d.Stmt, "%sline %d: %s", gapPrefix, p.source.StmtLine(d.Stmt)+1, d.Message)
	}
	const row = "%-30s %10s %7s %11s %7s %14s %6s"
	for _, heading := range []string{"", "Resource Bindings:", "", fmt.Sprintf(row, "Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count")} {
		comment(nil, "%s", heading)
	}
	comment(nil, "------------------------------ ---------- ------- ----------- ------- -------------- ------")
	for _, class := range []dxil.Class{dxil.CBV, dxil.Sampler, dxil.SRV, dxil.UAV} {
		for _, r := range p.table {
			kind, format, dim := r.TableColumns()
			count := fmt.Sprint(r.Size)
			if r.Size == dxil.Unbounded {
				count = "unbounded"
			}
			if r.Class == class {
				comment(p.analysis.DeclaringCall(r.Resource), row, r.Name, kind, format,
					dim, fmt.Sprint(class.IDPrefix(), r.id.Int), r.TableColumn(class), count)
			}
		}
	}
	comment(nil, "")
	return lines
}

// typ spells a type, and defines the named types in it.
func (p *printer) typ(t *ir.Type) string {
	if spelling, ok := p.spellings[t]; ok {
		return spelling
	}
	p.spellings[t] = p.convert(t, 0).String()
	return p.spellings[t]
}

// convert replaces what LLVM 3.7 cannot spell: opaque pointers and target types.
func (p *printer) convert(t *ir.Type, depth int) *ir.Type {
	part := func(t *ir.Type) *ir.Type { return p.convert(t, depth+1) }
	switch {
	case depth > 4*ir.MaxNesting || t == ir.Unknown || t == ir.Token || t == ir.Void && depth > 0:
		return ir.I32
	case dxil.IsHandle(t) && t != dxil.Handle:
		return part(p.opType("H", nil))
	case dxil.IsPadding(t) || dxil.IsLayout(t):
		return ir.ArrayOf(p.layout.Size(t)/2, ir.I16)
	case t.Kind == ir.KindTarget: // of another backend, and laid out as a pointer
		return ir.PointerTo(ir.I8, 0)
	case t.Kind == ir.KindPointer && (t.Elem != nil || !p.ResourcesOnly):
		return ir.PointerTo(part(cmp.Or(t.Elem, ir.I8)), t.AddrSpace)
	case t.Kind == ir.KindArray:
		return ir.ArrayOf(t.Len, part(t.Elem))
	case t.Kind == ir.KindStruct:
		fields := make([]*ir.Type, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = part(field)
		}
		return ir.StructOf(t.Packed, fields...)
	case t.Kind == ir.KindNamed && p.spellings[t] == "":
		p.spellings[t] = t.String()
		body := part(cmp.Or(p.types[t], p.source.Underlying(t)))
		p.typeLines = append(p.typeLines, Line{Text: fmt.Sprintf("%s = type %s", t, body), Source: p.source.Lookup(t.Name)})
	}
	return t
}

func (p *printer) global(v *ssa.Value) string {
	if name := p.globalNames[v]; name != "" {
		return name
	}
	name := ir.MakeName('@', unique(cmp.Or(v.Name, "global"), p.takenGlobal))
	p.globalNames[v] = name
	words := []string{name, "=", "internal", "global", p.typ(v.Elem)}
	if v.Flags&ir.Constant != 0 {
		words[3] = "constant"
	}
	if space := v.Type.AddrSpace; space != 0 {
		words[3] = fmt.Sprintf("addrspace(%d) %s", space, words[3])
	}
	if len(v.Args) == 0 {
		words[2] = "external"
	} else {
		words = append(words, p.value(v.Args[0]))
	}
	p.globalLines = append(p.globalLines, Line{Text: strings.Join(words, " ") + alignment(v), Source: v.Source})
	return name
}

func unique(stem string, taken map[string]bool) string {
	name := stem
	for n := 1; taken[name]; n = max(n+1, len(taken)*(n/8)) { // past a few, jump to where names are surely free
		name = fmt.Sprintf("%s.%d", stem, n)
	}
	taken[name] = true
	return name
}

func alignment(v *ssa.Value) string {
	if v.Align == 0 {
		return ""
	}
	return fmt.Sprintf(", align %d", v.Align)
}

var attributesByMemory = map[string]string{
	"none": "nounwind readnone", "read": "nounwind readonly", "write": "nounwind", "nodup": "noduplicate nounwind",
}

// declare notes a callee. It reports whether the call agrees with the earlier ones.
func (p *printer) declare(call *ssa.Value) bool {
	var params []string
	for _, arg := range call.Args {
		params = append(params, p.typ(arg.Type))
	}
	signature := fmt.Sprintf("declare %s %s(%s)", p.typ(call.Type), call.Text, strings.Join(params, ", "))
	if known := p.declared[call.Text]; known != "" || p.intrinsicOf(call) != "" { // LLVM declares its own
		return known == "" || known == signature
	}
	p.declared[call.Text], p.takenGlobal[ir.NameText(call.Text)] = signature, true
	if op := opOf(call); op != nil {
		if !slices.Contains(p.groups, attributesByMemory[op.Memory]) {
			p.groups = append(p.groups, attributesByMemory[op.Memory])
		}
		signature += fmt.Sprintf(" #%d", slices.Index(p.groups, attributesByMemory[op.Memory]))
	}
	p.declarations = append(p.declarations, Line{Text: signature, Source: call.Source})
	return true
}
