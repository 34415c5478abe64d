package disasm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/ir"
)

// nodeNumber returns the N of "!N". A node that has none yet gets it now, and then those under it, depth-first.
func (p *printer) nodeNumber(root *bitcode.Metadata) int {
	if number, ok := p.nodes.numbers[root]; ok {
		return number
	}
	for stack := []*bitcode.Metadata{root}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !node.IsNode() {
			continue
		}
		_, isNew := p.nodes.add(node)
		if isNew {
			for _, operand := range slices.Backward(node.Operands) {
				stack = append(stack, operand)
			}
		}
	}
	return p.nodes.numbers[root]
}

// metadata writes a reference.
func (p *printer) metadata(m *bitcode.Metadata) {
	switch {
	case m == nil:
		p.write("null")
	case m.Kind == bitcode.String:
		p.write("!", ir.Quote(m.Text))
	case m.Kind == bitcode.WrappedValue:
		p.typedValue(m.Value)
	default:
		p.write("!")
		p.uint(uint64(p.nodeNumber(m)))
	}
}

func (p *printer) attachments(separator string, attachments []bitcode.Attachment) {
	for _, attachment := range attachments {
		p.write(separator, metadataName(attachment.Kind), " ")
		p.metadata(attachment.Node)
	}
}

func metadataName(name string) string {
	text := []byte{'!'}
	for i, c := range []byte(name) {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || strings.IndexByte("-$._", c) >= 0
		isDigit := '0' <= c && c <= '9'
		if isLetter || isDigit && i > 0 {
			text = append(text, c)
		} else {
			text = fmt.Appendf(text, `\%02X`, c)
		}
	}
	return string(text)
}

func (p *printer) namedMetadata(named bitcode.NamedMetadata) {
	p.write(metadataName(named.Name), " = ")
	p.tuple(named.Nodes)
}

func (p *printer) tuple(operands []*bitcode.Metadata) {
	p.write("!{")
	for i, operand := range operands {
		p.separate(i)
		p.metadata(operand)
	}
	p.write("}")
}

func (p *printer) nodeDefinition(node *bitcode.Metadata) {
	p.metadata(node)
	p.write(" = ")
	p.nodeBody(node)
}

func (p *printer) nodeBody(node *bitcode.Metadata) {
	p.writeIf(node.IsDistinct, "distinct ")
	if node.Kind == bitcode.Tuple {
		p.tuple(node.Operands)
		return
	}
	p.write("!", node.Text, "(")
	for i, field := range node.Fields {
		p.separate(i)
		if field.Name != "" {
			p.write(field.Name, ": ")
		}
		p.fieldValue(field)
	}
	p.write(")")
}

func (p *printer) fieldValue(field bitcode.Field) {
	switch field.Kind {
	case bitcode.NodeField:
		p.metadata(field.Node)
	case bitcode.StringField:
		p.write(ir.Quote(field.Node.String()))
	case bitcode.NumberField:
		p.uint(field.Number)
	case bitcode.SignedField:
		p.write(strconv.FormatInt(int64(field.Number), 10))
	case bitcode.BoolField:
		p.write(strconv.FormatBool(field.Number != 0))
	case bitcode.FlagsField:
		p.write(debugFlagsText(field.Number))
	default:
		p.write(dwarfName(field.Kind, field.Number))
	}
}
