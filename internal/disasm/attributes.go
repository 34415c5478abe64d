package disasm

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/ir"
)

// attributeText spells attributes as they stand on a parameter or a result.
func attributeText(attributes []bitcode.Attribute) string { return spellAttributes(attributes, false) }

func spellAttributes(attributes []bitcode.Attribute, isInGroup bool) string {
	words := make([]string, len(attributes))
	for i, a := range attributes {
		switch {
		case a.Form == bitcode.KeywordAttribute:
			words[i] = a.Name
		case a.Form == bitcode.StringAttribute && a.Value == "":
			words[i] = ir.Quote(a.Name)
		case a.Form == bitcode.StringAttribute:
			words[i] = ir.Quote(a.Name) + "=" + ir.Quote(a.Value)
		case isInGroup:
			words[i] = fmt.Sprintf("%s=%d", a.Name, a.Number)
		case a.Name == "align":
			words[i] = fmt.Sprintf("%s %d", a.Name, a.Number)
		default:
			words[i] = fmt.Sprintf("%s(%d)", a.Name, a.Number)
		}
	}
	return strings.Join(words, " ")
}

func (p *printer) paramAttributes(attributes []bitcode.Attribute) {
	if len(attributes) > 0 {
		p.write(" ", attributeText(attributes))
	}
}

// attributeComment repeats a function's keywords above it.
func (p *printer) attributeComment(attributes []bitcode.Attribute) {
	isString := func(a bitcode.Attribute) bool { return a.Form == bitcode.StringAttribute }
	firstString := slices.IndexFunc(attributes, isString)
	if firstString >= 0 {
		attributes = attributes[:firstString]
	}
	if len(attributes) > 0 {
		p.write("; Function Attrs: ", attributeText(attributes), "\n")
	}
}

// groupNumber returns the N of "#N", or -1 if there are no attributes. Groups that read the same are one.
func (p *printer) groupNumber(attributes []bitcode.Attribute) int {
	if len(attributes) == 0 {
		return -1
	}
	number, ok := p.groupNumbers[&attributes[0]]
	if !ok {
		number, _ = p.attributeGroups.add(spellAttributes(attributes, true))
		p.groupNumbers[&attributes[0]] = number
	}
	return number
}

func (p *printer) groupReference(attributes []bitcode.Attribute) {
	if number := p.groupNumber(attributes); number >= 0 {
		p.write(" #")
		p.uint(uint64(number))
	}
}

func (p *printer) attributeGroup(text string) {
	p.write(fmt.Sprintf("attributes #%d = { %s }", p.attributeGroups.numbers[text], text))
}
