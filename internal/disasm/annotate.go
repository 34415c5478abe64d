package disasm

import (
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/dxil"
)

// annotate writes the comment after an instruction: its place in HLSL or its variable, and its DXIL operation.
func (p *printer) annotate(in *bitcode.Instruction) {
	callee := ""
	if in.Opcode == "call" {
		callee = in.Callee().Name
	}
	if callee == "llvm.dbg.declare" || callee == "llvm.dbg.value" {
		p.annotateVariable(in.Arguments())
	} else if line := in.Location.Field("line").Number; line != 0 {
		p.write(" ; line:")
		p.uint(line)
		p.write(" col:")
		p.uint(in.Location.Field("column").Number)
	}
	if strings.HasPrefix(callee, "dx.op.") {
		p.annotateOperation(in.Arguments())
	}
}

// annotateVariable takes the arguments of a debug intrinsic, which end in a variable and an expression.
func (p *printer) annotateVariable(arguments []*bitcode.Value) {
	if len(arguments) < 2 {
		return
	}
	variable, expression := arguments[len(arguments)-2].Metadata, arguments[len(arguments)-1].Metadata
	if !variable.IsNode() || !expression.IsNode() {
		return
	}
	p.write(` ; var:"`, inert(variable.Field("name").Node.String()), `" `)
	p.nodeBody(expression)
	if function := enclosingFunction(variable); function != nil {
		p.write(` func:"`, inert(function.Field("name").Node.String()), `"`)
	}
}

func enclosingFunction(node *bitcode.Metadata) *bitcode.Metadata {
	for range maxDepth {
		node = node.Field("scope").Node
		if node == nil || node.Text == "DISubprogram" {
			return node
		}
	}
	return nil
}

func (p *printer) annotateOperation(arguments []*bitcode.Value) {
	if len(arguments) == 0 || arguments[0].Kind != bitcode.Scalar {
		return
	}
	code, operands := uint32(arguments[0].Bits), arguments[1:]
	op := dxil.Opcode(code).Op()
	if op == nil {
		p.write("  ; invalid DXIL opcode #")
		p.uint(uint64(code))
		return
	}
	p.write("  ; ", op.Name, "(")
	for i, param := range op.Params {
		p.writeIf(i > 0, ",")
		p.write(param.Name)
	}
	p.write(")")
	if i := op.Params.Index("properties"); op.Code == dxil.OpAnnotateHandle && i < len(operands) {
		p.annotateProperties(operands[i])
	}
}

func (p *printer) annotateProperties(constant *bitcode.Value) {
	var words [2]uint32
	if constant.Kind != bitcode.Null && len(constant.Operands) != len(words) {
		return
	}
	for i, word := range constant.Operands {
		words[i] = uint32(word.Bits)
	}
	p.write("  resource: ", dxil.DecodeProperties(words[0], words[1]).String())
}
