package disasm

import (
	"slices"
	"strconv"

	"dxil-lsp/internal/bitcode"
)

func (p *printer) structDefinitions(structs []*bitcode.Type) {
	var unnamed, named []*bitcode.Type
	for _, t := range structs {
		if t.Name == "" {
			p.structNames[t] = "%" + strconv.Itoa(len(unnamed))
			unnamed = append(unnamed, t)
		} else {
			p.structNames[t] = "%" + spell(t.Name)
			named = append(named, t)
		}
	}
	printSection(p, slices.Concat(unnamed, named), func(t *bitcode.Type) {
		p.write(p.structNames[t], " = type ")
		p.structBody(t)
	})
}

func (p *printer) typ(t *bitcode.Type) {
	p.descend()
	switch t.Kind {
	case bitcode.PointerType:
		p.typ(t.Elem)
		p.writeIf(t.AddressSpace != 0, " "+addressSpace(t))
		p.write("*")
	case bitcode.ArrayType, bitcode.VectorType:
		open, end := brackets(t)
		p.write(open)
		p.uint(t.Length)
		p.write(" x ")
		p.typ(t.Elem)
		p.write(end)
	case bitcode.FunctionType:
		p.typ(t.Elem)
		p.write(" ")
		p.parameters(t, func(int) {})
	case bitcode.StructType:
		p.structType(t)
	default:
		p.write(t.Name)
	}
	p.ascend()
}

func (p *printer) structType(t *bitcode.Type) {
	name, isDefined := p.structNames[t]
	switch {
	case isDefined:
		p.write(name)
	case t.IsIdentified: // LLVM does not look everywhere for structs to define
		p.write("%", spell(t.Name))
	default:
		p.structBody(t)
	}
}

func (p *printer) structBody(t *bitcode.Type) {
	if t.IsOpaque {
		p.write("opaque")
		return
	}
	open, end := brackets(t)
	p.write(open)
	for i, field := range t.Fields {
		p.separate(i)
		p.typ(field)
	}
	p.write(end)
}

// brackets returns what encloses the members of an aggregate type, and of its constants.
func brackets(t *bitcode.Type) (open, end string) {
	switch {
	case t.Kind == bitcode.ArrayType:
		return "[", "]"
	case t.Kind == bitcode.VectorType:
		return "<", ">"
	case len(t.Fields) == 0 && t.IsPacked:
		return "<{", "}>"
	case len(t.Fields) == 0:
		return "{", "}"
	case t.IsPacked:
		return "<{ ", " }>"
	}
	return "{ ", " }"
}

// parameters writes a function type's list, and lets after add to each.
func (p *printer) parameters(t *bitcode.Type, after func(i int)) {
	p.write("(")
	for i, param := range t.Fields {
		p.separate(i)
		p.typ(param)
		after(i)
	}
	if t.IsVariadic {
		p.separate(len(t.Fields))
		p.write("...")
	}
	p.write(")")
}

func addressSpace(pointer *bitcode.Type) string {
	if pointer.AddressSpace == 0 {
		return ""
	}
	return "addrspace(" + strconv.FormatUint(pointer.AddressSpace, 10) + ")"
}
