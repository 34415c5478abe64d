package resource

// A Number is what is known of an integer, such as an index, or of any other plain data.
type Number struct {
	N      int64 // a constant, or the identity of a symbol within its calling context
	Kind   NumberKind
	Marked bool  // it derives from nonuniformindex
	Limit  Limit // why more is not known, if a limit is to blame
}

// A NumberKind says how much is known of a Number.
type NumberKind uint8

const (
	NoNumber NumberKind = iota
	Constant
	Symbol // not known, but equal to every other number with its identity
	AnyNumber
)

// ConstantNumber returns a known integer.
func ConstantNumber(n int64) Number { return Number{Kind: Constant, N: n} }

// IsConstant reports whether N is the number itself.
func (a Number) IsConstant() bool { return a.Kind == Constant }

// Blend returns some number that derives from both a and b.
func (a Number) Blend(b Number) Number {
	return Number{Kind: AnyNumber, Marked: a.Marked || b.Marked, Limit: max(a.Limit, b.Limit)}
}

// Vague returns some number that derives from a.
func (a Number) Vague() Number { return a.Blend(a) }

// Join returns a number that may be a or b.
func (a Number) Join(b Number) Number {
	joined := a.Blend(b)
	switch {
	case a.SameAs(b), a.Kind == Constant && b.Kind == NoNumber:
		joined.Kind, joined.N = a.Kind, a.N
	case a.Kind == NoNumber && b.Kind == Constant:
		joined.Kind, joined.N = b.Kind, b.N
	}
	return joined
}

// SameAs compares kinds and values, whatever the two derive from.
func (a Number) SameAs(b Number) bool { return a.Kind == b.Kind && a.N == b.N }
