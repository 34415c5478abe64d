package feature

import (
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
)

// A Signature describes the function whose arguments are being typed.
type Signature struct {
	Name       string
	Parameters []string
	Rules      map[string]string // what some of the parameters must be
	Summary    string
	Active     int // the parameter at the cursor
}

// SignatureAt returns the signature of the call that is open at a position, or nil.
func SignatureAt(doc *Document, at Position) *Signature {
	sc := scopeAt(doc, at)
	offset := sc.part.Offset(at)
	call, _ := sc.m.StmtAt(max(offset-1, 0)) // at the end of a statement, it is that one that is being typed
	callee, argument, opcode := call.OpenCallAt(offset - sc.m.Offset(call))
	signature := sc.signatureOf(call, callee, dxil.Opcode(opcode))
	if signature != nil {
		signature.Active = argument
	}
	return signature
}

func (sc scope) signatureOf(call *ir.Stmt, callee string, opcode dxil.Opcode) *Signature {
	if op := dxil.OpNamed(callee, opcode); op != nil {
		return signatureOfOp(op)
	}
	if in := dxil.IntrinsicOf(callee); in != nil {
		signature := &Signature{Name: "llvm." + in.Name, Parameters: in.Params, Summary: in.Summary}
		if call.Callee() == callee { // the call is whole, and shows which LLVM's operands it has
			signature.Parameters = in.Call(call).Params.Names()
		}
		return signature
	}
	header := sc.m.Lookup(callee)
	if header == nil || header == call || header.Op != ir.Define && header.Op != ir.Declare {
		return nil
	}
	signature := &Signature{Name: printable.Text(callee)}
	for _, param := range header.Params() {
		text := strings.TrimSpace(sc.m.TypeOf(param).String() + " " + param.Name)
		signature.Parameters = append(signature.Parameters, printable.Text(text))
	}
	return signature
}

func signatureOfOp(op *dxil.Op) *Signature {
	signature := &Signature{
		Name:       op.Name,
		Parameters: append([]string{"opcode"}, op.Params.Names()...),
		Rules:      map[string]string{},
		Summary:    op.Summary,
	}
	if requirements := op.Requirements(); len(requirements) > 0 {
		signature.Summary += " (" + strings.Join(requirements, "; ") + ")"
	}
	for _, param := range op.Params {
		signature.Rules[param.Name] = op.Requirement(param.Common)
	}
	return signature
}

func signatureText(name string, parameters []string) string {
	return name + "(" + strings.Join(parameters, ", ") + ")"
}
