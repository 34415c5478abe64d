package ir

import "iter"

// Declarations are the top-level statements of a whole module, as it lends them to fragments.
// Functions lose their bodies, which later passes may have changed.
type Declarations struct {
	stmts         []*Stmt
	names         scope
	typedPointers bool
	lender        *Module
}

// firstBorrowedOrder puts borrowed statements after all others, and so outside every function.
const firstBorrowedOrder = 1 << 63

// Declarations returns what the module has to lend. They stay valid until a [Change.TouchesTopLevel].
func (m *Module) Declarations() *Declarations {
	d := &Declarations{typedPointers: m.TypedPointers, lender: m}
	for s := range m.TopLevel() {
		if s.Op == Bad || s.Name == "" {
			continue
		}
		lent := *s
		lent.order = firstBorrowedOrder + uint64(len(d.stmts))
		if lent.Op == Define {
			lent.Op = Declare
		}
		d.stmts = append(d.stmts, &lent)
	}
	d.names = newScope(d.stmts)
	return d
}

// Lender returns the version of the module that the declarations were taken from.
func (d *Declarations) Lender() *Module { return d.lender }

func (d *Declarations) lookup(name string) *Stmt {
	if d == nil {
		return nil
	}
	return d.names.lookup(name)
}

// IsBorrowed reports whether a fragment has s from its base. Such a statement has no place in the
// fragment's text: its offset and its line are given as 0, and nothing should be reported or edited there.
func (s *Stmt) IsBorrowed() bool { return s.order >= firstBorrowedOrder }

// Visible yields the top-level statements, and then those that the module borrows.
func (m *Module) Visible() iter.Seq[*Stmt] {
	return func(yield func(*Stmt) bool) {
		for s := range m.TopLevel() {
			if !yield(s) {
				return
			}
		}
		if m.context.Base == nil {
			return
		}
		for _, s := range m.context.Base.stmts {
			if m.names.lookup(s.Name) == nil && !yield(s) {
				return
			}
		}
	}
}
