package ir

// Underlying returns the body of a named type, and any other type unchanged.
func (m *Module) Underlying(t *Type) *Type {
	for range MaxNesting {
		if t.Kind != KindNamed {
			return t
		}
		s := m.Lookup(t.Name)
		if s == nil || s.Op != TypeDef {
			break
		}
		t = s.Elem
	}
	return Unknown
}

// Member returns the type at an index of an aggregate or vector, or Unknown.
func (m *Module) Member(t *Type, index int64) *Type {
	t = m.Underlying(t)
	switch {
	case t.Kind == KindArray || t.Kind == KindVector:
		return t.Elem
	case t.Kind == KindStruct && uint64(index) < uint64(len(t.Fields)):
		return t.Fields[index]
	}
	return Unknown
}

// TypeOf returns the type of the value that s defines: Void if none, and Unknown if it cannot be told.
func (m *Module) TypeOf(s *Stmt) *Type {
	switch {
	case s.Op == Alloca || s.Op == GlobalVar:
		if m.TypedPointers {
			return PointerTo(s.Elem, s.typ.AddrSpace)
		}
	case s.Op.IsCall() && m.Underlying(s.typ).Kind == KindFunction: // call %FunctionType @f()
		return m.Underlying(s.typ).Elem
	case s.typ != nil:
	case s.Op == ExtractValue:
		return m.memberAt(s.Args[0].Type, s.Args[1:])
	default: // a getelementptr on a typed pointer
		if t := m.memberAt(s.Elem, s.Args[min(2, len(s.Args)):]); t != Unknown {
			return PointerTo(t, s.Args[0].Type.AddrSpace)
		}
		return Unknown
	}
	return s.typ
}

func (m *Module) memberAt(t *Type, indices []Value) *Type {
	for i := range indices {
		index, _ := indices[i].Int()
		t = m.Member(t, index)
	}
	return t
}

// Compatible reports whether two types may be the same.
// Pointee types are not compared, since newer LLVMs read i8* as ptr.
func (m *Module) Compatible(a, b *Type) bool {
	if a == b || a == Unknown || b == Unknown {
		return true
	}
	if a.Kind == KindNamed || b.Kind == KindNamed {
		bodyA, bodyB := m.Underlying(a), m.Underlying(b)
		// A name for a scalar is a mere alias; a name for a struct is a type of its own.
		return bodyA == Unknown || bodyB == Unknown || bodyA.Kind != KindStruct && bodyA == bodyB
	}
	if a.Kind != b.Kind || a.Len != b.Len || len(a.Fields) != len(b.Fields) {
		return false
	}
	switch a.Kind {
	case KindPointer:
		return a.AddrSpace == b.AddrSpace
	case KindVector, KindArray:
		return m.Compatible(a.Elem, b.Elem)
	case KindStruct:
		for i := range a.Fields {
			if !m.Compatible(a.Fields[i], b.Fields[i]) {
				return false
			}
		}
		return a.Packed == b.Packed
	}
	return false
}
