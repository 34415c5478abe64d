package module

import (
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// NamedMetadata is a line such as !dx.version = !{!0}.
type NamedMetadata struct {
	Name   string
	Tuples []*ssa.Tuple
}

// Name adds named metadata.
func (m *Module) Name(name string, tuples ...*ssa.Tuple) {
	m.Named = append(m.Named, NamedMetadata{name, tuples})
}

// Tuple adds a node. Nodes are printed in the order in which they are made, and equal ones only once.
func (m *Module) Tuple(source *ir.Stmt, operands ...ssa.Metadata) *ssa.Tuple {
	tuple := &ssa.Tuple{Operands: operands, Source: source}
	m.Tuples = append(m.Tuples, tuple)
	return tuple
}

// List is Tuple, but null in place of an empty one.
func (m *Module) List(source *ir.Stmt, operands ...ssa.Metadata) ssa.Metadata {
	if len(operands) == 0 {
		return nil
	}
	return m.Tuple(source, operands...)
}

// Fields turns what a schema of package dxil gives into operands. symbol stands for a [dxil.SymbolField].
func (m *Module) Fields(source *ir.Stmt, fields []dxil.Field, symbol ssa.Metadata) []ssa.Metadata {
	operands := make([]ssa.Metadata, len(fields))
	for i, field := range fields {
		switch field.Kind {
		case dxil.IntField:
			operands[i] = ssa.IntOf(field.Type, field.Int)
		case dxil.TextField:
			operands[i] = ssa.String(field.Text)
		case dxil.ListField:
			operands[i] = m.List(source, m.Fields(source, field.List, symbol)...)
		case dxil.SymbolField:
			operands[i] = symbol
		}
	}
	return operands
}
