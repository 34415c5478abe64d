package ir

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A Ref is one mention of a name.
type Ref struct {
	Name  string
	Span  Span
	Local bool // a value or block of the function that [Module.ScopeOf] gives, and not a name of the module
	Form  RefForm
}

// A RefForm says how a mention is written.
type RefForm uint8

const (
	Plain          RefForm = iota // the name, with its sigil
	ImplicitComdat                // the word in `define void @f() comdat`, which stands for comdat($f)
	BlockAddress                  // %bb in blockaddress(@f, %bb), which may stand outside @f
	LabelHeader                   // the digits in the comment `; <label>:12`, an old listing's only label
	PredsComment                  // %12 in the comment `; preds = %12`
)

// Uses yields every name that s refers to, outside comments.
func (s *Stmt) Uses() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for i := range s.Args {
			if v := &s.Args[i]; v.isName() && !yield(v.ref()) {
				return
			}
		}
		for _, ref := range s.refs() {
			if !yield(ref) {
				return
			}
		}
	}
}

func (v *Value) isName() bool { return v.Kind == LocalName || v.Kind == GlobalName }

func (v *Value) ref() Ref { return Ref{Name: v.Text, Span: v.Span, Local: v.Kind == LocalName} }

// ScopeOf returns the function to which a local name used in s belongs, or nil.
func (m *Module) ScopeOf(s *Stmt, ref Ref) *Function {
	switch {
	case !ref.Local:
		return nil
	case ref.Form == BlockAddress: // the function is the mention before it
		return m.Function(s.refs()[slices.Index(s.refs(), ref)-1].Name)
	}
	return m.FunctionOf(s)
}

// Resolve returns the definition that a name used in s refers to, or nil.
func (m *Module) Resolve(s *Stmt, ref Ref) *Stmt {
	if !ref.Local {
		return m.Lookup(ref.Name)
	}
	if f := m.ScopeOf(s, ref); f != nil {
		return f.Lookup(ref.Name)
	}
	return nil
}

// UsesOf yields every use of a name that is local to f or, if f is nil, that belongs to the module.
// Comments are left to [Function.LabelComments].
func (m *Module) UsesOf(name string, f *Function) iter.Seq2[*Stmt, Ref] {
	return func(yield func(*Stmt, Ref) bool) {
		for s, ref := range m.text.uses(name, f) {
			if !yield(s, ref) {
				return
			}
		}
		if f == nil || !f.isLabel(name) {
			return
		}
		for s, ref := range m.BlockAddresses(f) {
			if ref.Name == name && !yield(s, ref) {
				return
			}
		}
	}
}

func (f *Function) isLabel(name string) bool {
	s := f.Lookup(name)
	return s != nil && s.Op == Label
}

// BlockAddresses yields the mentions of f's blocks in blockaddress constants, wherever those stand.
func (m *Module) BlockAddresses(f *Function) iter.Seq2[*Stmt, Ref] {
	return func(yield func(*Stmt, Ref) bool) {
		var previous *Stmt
		for s := range m.text.uses(f.Name(), nil) {
			if s == previous {
				continue
			}
			previous = s
			for i, ref := range s.refs() {
				if ref.Form == BlockAddress && s.refs()[i-1].Name == f.Name() && !yield(s, ref) {
					return
				}
			}
		}
	}
}

// LabelComments yields the mentions of blocks in all the comments of f.
func (f *Function) LabelComments() iter.Seq2[*Stmt, Ref] {
	return func(yield func(*Stmt, Ref) bool) {
		for _, s := range slices.Concat([]*Stmt{f.Header}, f.Body()) {
			for _, ref := range s.LabelComments() {
				if !yield(s, ref) {
					return
				}
			}
		}
	}
}

// HeaderOf returns the comment `; <label>:12` that stands for an unwritten label, and the statement that it follows.
func (m *Module) HeaderOf(label *Stmt) (*Stmt, Ref, bool) {
	f := m.FunctionOf(label)
	if f == nil || label.Op != Label || label.Name != "" {
		return nil, Ref{}, false
	}
	previous := m.text.before(label)
	for _, ref := range previous.LabelComments() {
		if ref.Form == LabelHeader && ref.Name == f.NameOf(label) {
			return previous, ref, true
		}
	}
	return nil, Ref{}, false
}

// labelComment matches a line of comment as LLVM prints it before a block. A CHECK line that quotes one does not match.
var labelComment = regexp.MustCompile(`(?:^|[\r\n])[ \t]*(?:; <label>:(\d+):?[ \t]*)?(?:; preds = ([^\r\n]*))?`)

// LabelComments returns the mentions of blocks in the comments after s. Their spans lie beyond s.Span.
func (s *Stmt) LabelComments() []Ref {
	trailer := s.Trailer()
	if !strings.Contains(trailer, "; <label>:") && !strings.Contains(trailer, "; preds = ") {
		return nil
	}
	var refs []Ref
	for _, match := range labelComment.FindAllStringSubmatchIndex(trailer, -1) {
		number, preds := s.trailerSpan(match[2:4]), s.trailerSpan(match[4:6])
		if number.Start < number.End {
			refs = append(refs, Ref{Name: "%" + s.Source(number), Span: number, Local: true, Form: LabelHeader})
		}
		l := lexer{src: s.text[:preds.End], end: int(preds.Start)}
		for l.scan(); l.kind != tokEOF; l.scan() {
			if l.kind == tokLocal {
				span := Span{int32(l.start), int32(l.end)}
				refs = append(refs, Ref{Name: canonicalName(l.text()), Span: span, Local: true, Form: PredsComment})
			}
		}
	}
	return refs
}

// trailerSpan converts the bounds of a group that was matched in the trailer. One that took no part is empty.
func (s *Stmt) trailerSpan(bounds []int) Span {
	return Span{s.Span.End + int32(max(bounds[0], 0)), s.Span.End + int32(max(bounds[1], 0))}
}
