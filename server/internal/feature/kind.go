package feature

import "dxil-lsp/internal/ir"

// A Kind says what a symbol or a completion is, for the editor to choose its icon.
type Kind uint8

// The kinds.
const (
	noKind Kind = iota
	KindPart
	KindSection
	KindResource
	KindType
	KindVariable
	KindDeclaration
	KindFunction
	KindAttributes
	KindMetadata
	KindLabel
	KindKeyword
)

func kindOf(s *ir.Stmt) Kind {
	switch s.Op {
	case ir.TypeDef:
		return KindType
	case ir.GlobalVar, ir.Alias:
		return KindVariable
	case ir.Declare:
		return KindDeclaration
	case ir.Define:
		return KindFunction
	case ir.AttrGroup:
		return KindAttributes
	case ir.Metadata:
		return KindMetadata
	}
	return noKind
}
