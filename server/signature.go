package server

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

func (s *server) SignatureHelp(ctx context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	doc, err := documentIn(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	stmt, within := doc.m.StmtAt(max(offset-1, 0))
	callee, argument, first := stmt.OpenCallAt(within + min(offset, 1))
	name, parameters, summary := doc.signatureOf(stmt, callee, first)
	if name == "" {
		return nil, nil
	}
	signature := protocol.SignatureInformation{Label: name + "(", Documentation: protocol.String(summary)}
	for i, parameter := range parameters {
		if i > 0 {
			signature.Label += ", "
		}
		start := doc.width(signature.Label)
		signature.Label += parameter
		signature.Parameters = append(signature.Parameters,
			protocol.ParameterInformation{Label: protocol.ParameterInformationLabelTuple{start, doc.width(signature.Label)}})
	}
	signature.Label += ")"
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{signature}, ActiveParameter: protocol.NewNullable(uint32(argument)),
	}, nil
}

func (doc *document) signatureOf(call *ir.Stmt, callee string, firstArgument int64) (name string, parameters []string, summary string) {
	if op := dxil.OpNamed(callee, dxil.Opcode(firstArgument)); op != nil {
		return op.Name, append([]string{"opcode"}, op.ParamNames()...), op.Summary
	}
	if in := dxil.IntrinsicOf(callee); in != nil {
		if parameters = parameterNames(call); call.Callee() != callee {
			parameters = in.Params
		}
		return "llvm." + in.Name, parameters, in.Summary
	}
	header := doc.m.Lookup(callee)
	if header == nil || header == call || header.Op != ir.Define && header.Op != ir.Declare {
		return "", nil, ""
	}
	for _, param := range header.Params() {
		parameters = append(parameters, analysis.Printable(strings.TrimSpace(doc.m.TypeOf(param).String()+" "+param.Name)))
	}
	return analysis.Printable(callee), parameters, ""
}
