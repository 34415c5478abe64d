package disasm

import (
	"slices"

	"dxil-lsp/internal/bitcode"
)

func (p *printer) instruction(in *bitcode.Instruction) {
	p.write("  ")
	if in.Result != nil {
		p.value(in.Result)
		p.write(" = ")
	}
	p.keywords(in.Tail)
	p.write(in.Opcode, in.Keywords)
	p.instructionOperands(in)
	for _, index := range in.Indices {
		p.write(", ")
		p.uint(index)
	}
	p.write(in.Ordering)
	p.alignment(", ", in.Align)
	if in.Location != nil {
		p.write(", !dbg ")
		p.metadata(in.Location)
	}
	p.attachments(", ", in.Attachments)
	p.annotate(in)
	p.write("\n")
}

func (p *printer) instructionOperands(in *bitcode.Instruction) {
	if len(in.Operands) == 0 && in.Opcode != "phi" {
		p.writeIf(in.Opcode == "ret", " void")
		return
	}
	p.write(" ")
	switch {
	case in.Opcode == "call":
		p.call(in)
	case in.Opcode == "phi":
		p.phi(in)
	case in.Opcode == "switch":
		p.switchCases(in)
	case in.Opcode == "alloca":
		p.alloca(in)
	case in.Form == bitcode.BinaryForm:
		p.typ(in.Operands[0].Type)
		p.write(" ")
		p.list(in.Operands, p.value)
	default:
		p.operands(&in.Operation, in.Type)
	}
}

func (p *printer) call(in *bitcode.Instruction) {
	p.keywords(convention(in.Convention), attributeText(in.Attributes.OfResult()))
	if in.Element.IsVariadic {
		p.typ(in.Element)
	} else {
		p.typ(in.Type)
	}
	p.write(" ")
	p.value(in.Callee())
	p.write("(")
	for i, argument := range in.Arguments() {
		p.separate(i)
		p.typ(argument.Type)
		p.paramAttributes(in.Attributes.OfParam(i))
		p.write(" ")
		p.value(argument)
	}
	p.write(")")
	p.groupReference(in.Attributes.OfFunction())
}

func (p *printer) phi(in *bitcode.Instruction) {
	p.typ(in.Type)
	separator := " "
	for incoming := range slices.Chunk(in.Operands, 2) {
		p.write(separator, "[ ")
		p.list(incoming, p.value)
		p.write(" ]")
		separator = ", "
	}
}

func (p *printer) switchCases(in *bitcode.Instruction) {
	valueAndDefault, cases := in.Operands[:2], in.Operands[2:]
	p.list(valueAndDefault, p.typedValue)
	p.write(" [")
	for constantAndTarget := range slices.Chunk(cases, 2) {
		p.write("\n    ")
		p.list(constantAndTarget, p.typedValue)
	}
	p.write("\n  ]")
}

func (p *printer) alloca(in *bitcode.Instruction) {
	p.typ(in.Element)
	count := in.Operands[0]
	if isImplied := count.Kind == bitcode.Scalar && count.Bits == 1 && count.Type.Name == "i32"; !isImplied {
		p.write(", ")
		p.typedValue(count)
	}
}
