package rootsig

import (
	"math"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An Embedded is a root signature that a module holds. Its spans are offsets in the module.
type Embedded struct {
	Function  string     // the entry point that it is for, with its sigil, or "" for all
	Signature *Signature // nil if it is malformed
	At        Span       // the node that attaches it
}

// FromModule returns the root signatures in a module's metadata, and all that is wrong with them.
//
//	!dx.rootsignatures = !{!0}                     ; LLVM
//	!0 = !{ptr @main, !1, i32 2}                   ; function, elements, version
//	!1 = !{!2}
//	!2 = !{!"RootUAV", i32 0, i32 1, i32 0, i32 2} ; visibility, register, space, flags
//
//	!dx.rootSignature = !{!0}                      ; DXC, in a module with debug info
//	!0 = !{[48 x i8] c"\02\00\00\00..."}           ; serialised
func FromModule(m *ir.Module) ([]Embedded, []Problem) {
	r := &metadataReader{module: m, shared: map[listVersion]*Signature{}, reported: map[Problem]bool{}}
	var all []Embedded
	for _, n := range r.listed("!dx.rootsignatures") {
		all = append(all, r.entry(n))
	}
	for _, n := range r.listed("!dx.rootSignature") {
		all = append(all, Embedded{Signature: r.serialized(n), At: n.at})
	}
	return all, r.problems
}

type metadataReader struct {
	module   *ir.Module
	shared   map[listVersion]*Signature
	elements int

	problems []Problem
	reported map[Problem]bool // signatures share nodes
}

// A listVersion identifies a signature, which several entry points may share.
type listVersion struct {
	list    Span
	version Version
}

// A node is a metadata tuple.
type node struct {
	operands []ir.Value
	at       Span
	base     int // what the spans of its operands count from
}

func (r *metadataReader) report(problems ...Problem) {
	for _, p := range problems {
		if !r.reported[p] {
			r.reported[p] = true
			r.problems = append(r.problems, p)
		}
	}
}

// listed returns the nodes of a named list.
func (r *metadataReader) listed(name string) (nodes []node) {
	list, _ := r.child(node{}, &ir.Value{Kind: ir.MetadataName, Text: name})
	for i := range list.operands {
		if n, ok := r.child(list, &list.operands[i]); ok {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// child returns the tuple that an operand is or names. The IR's own checks report a name that is undefined or broken.
// What a fragment borrows is left to the module that has it.
func (r *metadataReader) child(parent node, v *ir.Value) (node, bool) {
	at := Span{parent.base + int(v.Span.Start), parent.base + int(v.Span.End)}
	switch v.Kind {
	case ir.Aggregate:
		return node{v.Elems(), at, parent.base}, true
	case ir.MetadataName:
		s := r.module.Lookup(v.Text)
		if s == nil || s.Op == ir.Bad || s.IsBorrowed() {
			return node{}, false
		}
		base := r.module.Offset(s)
		return node{r.module.Node(v.Text), Span{base + int(s.Span.Start), base + int(s.Span.End)}, base}, true
	}
	return node{}, r.malformed(at, "a root signature needs a metadata node here")
}

// malformed reports a problem, and returns false for the caller to pass on.
func (r *metadataReader) malformed(at Span, format string, args ...any) bool {
	r.report(*problemf(at, format, args...))
	return false
}

func (r *metadataReader) serialized(n node) *Signature {
	if len(n.operands) != 1 || n.operands[0].Kind != ir.String {
		r.malformed(n.at, "!dx.rootSignature must hold one array of bytes")
		return nil
	}
	s, err := Decode([]byte(n.operands[0].StringText()))
	if err != nil {
		r.malformed(n.at, "%v", err)
		return nil
	}
	for _, p := range s.Check() {
		r.malformed(n.at, "%s", p.Message)
	}
	return s
}

func (r *metadataReader) entry(n node) Embedded {
	e := Embedded{At: n.at}
	if len(n.operands) != 3 {
		r.malformed(n.at, "an entry of !dx.rootsignatures has 3 operands: a function, its elements and a version")
		return e
	}
	function, elements, version := &n.operands[0], &n.operands[1], &n.operands[2]
	e.Function = function.Global()
	number, _ := version.Uint32()
	if !Version(number).exists() {
		r.malformed(n.at, "the root signature cannot be read: %v", unknownVersion(Version(number)))
		return e
	}
	list, ok := r.child(n, elements)
	if !ok {
		return e
	}
	key := listVersion{list.at, Version(number)}
	if _, isRead := r.shared[key]; !isRead {
		r.shared[key] = r.signature(list, key.version)
	}
	e.Signature = r.shared[key]
	return e
}

func (r *metadataReader) signature(list node, version Version) *Signature {
	s := &Signature{Version: version}
	for i := range list.operands {
		n, keyword, ok := r.keyed(list, i)
		if !ok || !r.element(s, n, keyword) {
			return nil
		}
	}
	r.report(s.Check()...)
	r.report(s.checkForLLVM()...)
	return s
}

// keyed returns a child that starts with a keyword, and its operands after that.
func (r *metadataReader) keyed(parent node, position int) (n node, keyword string, ok bool) {
	r.elements++
	if r.elements > maxElements {
		return n, "", r.malformed(parent.at, "the root signature cannot be read: %v", errTooManyElements)
	}
	n, ok = r.child(parent, &parent.operands[position])
	if !ok {
		return n, "", false
	}
	if len(n.operands) == 0 || n.operands[0].Kind != ir.String {
		return n, "", r.malformed(n.at, `an element of a root signature starts with its kind, such as !"RootCBV"`)
	}
	keyword = n.operands[0].StringText()
	n.operands = n.operands[1:]
	return n, keyword, true
}

func (r *metadataReader) element(s *Signature, n node, keyword string) bool {
	switch keyword {
	case flagsKeyword:
		s.FlagsAt = n.at
		return r.words(n, keyword, (*uint32)(&s.Flags))
	case samplerKeyword:
		sampler := StaticSampler{At: n.at}
		hasFlags := len(n.operands) != len(sampler.storedWords(false)) // from LLVM 22
		ok := r.words(n, keyword, sampler.storedWords(hasFlags)...)
		s.Samplers = append(s.Samplers, sampler)
		return ok
	case tableKeyword:
		return r.table(s, n)
	case constantsKeyword:
		p := newParameter(Constants, dxil.CBV)
		return r.parameter(s, n, keyword, &p, &p.Words)
	case "RootCBV", "RootSRV", "RootUAV":
		class, _ := classNamed(strings.TrimPrefix(keyword, "Root"))
		p := newParameter(Descriptor, class)
		return r.parameter(s, n, keyword, &p, (*uint32)(&p.Ranges[0].Flags))
	}
	return r.malformed(n.at, "a root signature has no element of the kind %s", token{text: keyword})
}

// parameter reads root constants or a root descriptor, which differ only in their last word.
func (r *metadataReader) parameter(s *Signature, n node, keyword string, p *Parameter, last *uint32) bool {
	only := &p.Ranges[0]
	p.At = n.at
	only.At = n.at
	ok := r.words(n, keyword, (*uint32)(&p.Visibility), &only.Register, &only.Space, last)
	s.Parameters = append(s.Parameters, *p)
	return ok
}

func (r *metadataReader) table(s *Signature, n node) bool {
	p := Parameter{Kind: Table, At: n.at}
	head := node{operands: n.operands[:min(len(n.operands), 1)], at: n.at}
	if !r.words(head, tableKeyword, (*uint32)(&p.Visibility)) {
		return false
	}
	for i := len(head.operands); i < len(n.operands); i++ {
		child, keyword, ok := r.keyed(n, i)
		if !ok {
			return false
		}
		class, isClass := classNamed(keyword)
		if !isClass || keyword != class.String() {
			return r.malformed(child.at, "a range is CBV, SRV, UAV or Sampler, not %s", token{text: keyword})
		}
		g := Range{Class: class, At: child.at}
		if !r.words(child, keyword, &g.Count, &g.Register, &g.Space, &g.Offset, (*uint32)(&g.Flags)) {
			return false
		}
		p.Ranges = append(p.Ranges, g)
	}
	s.Parameters = append(s.Parameters, p)
	return true
}

// words fills the words from a node's operands, which are integers and floats.
func (r *metadataReader) words(n node, keyword string, words ...*uint32) bool {
	if len(n.operands) != len(words) {
		return r.malformed(n.at, "%s needs %d numbers, but has %d operands", keyword, len(words), len(n.operands))
	}
	for i := range n.operands {
		if integer, isInteger := n.operands[i].Uint32(); isInteger {
			*words[i] = integer
			continue
		}
		fraction, isFloat := n.operands[i].Float()
		if !isFloat || keyword != samplerKeyword {
			return r.malformed(n.at, "operand %d of %s must be an integer", i+1, keyword)
		}
		*words[i] = math.Float32bits(float32(fraction))
	}
	return true
}

// checkForLLVM returns what LLVM's validateRootSignature rejects although DXC does not.
func (s *Signature) checkForLLVM() []Problem {
	var c checker
	const descriptorFlags = descriptorsVolatile | keepBoundsChecks
	for _, slot := range s.Slots() {
		hasFlags := slot.Is(Table) || slot.Is(Descriptor)
		switch {
		case slot.Register == dxil.MaxRegister:
			c.report(slot.At, "%s starts at the last register, which LLVM does not allow", slot)
		case slot.Flags&descriptorFlags == descriptorFlags:
			c.report(slot.At, "%s has %s, but may have only one of them", slot, descriptorFlags)
		case slot.Sampler != nil && slot.Sampler.Flags != 0 && s.Version != Version12:
			c.report(slot.At, "%s has flags, which need version %s", slot, Version12)
		case hasFlags && s.Version == Version10:
			if implied := flagsOfVersion10(slot.Parameter.Kind, slot.Class); slot.Flags != implied {
				c.report(slot.At, "%s must have the flags %s in version %s", slot, implied, s.Version)
			}
		}
	}
	return c.problems
}
