package signature

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An Entry holds the signatures of one entry point.
type Entry struct {
	Function string // with its sigil
	Stage    dxil.Stage
	Stmt     *ir.Stmt // the node that names the function

	Input, Output, Patch Signature

	// Malformed says which records could not be read. Their elements are missing.
	Malformed []Problem

	isRecord bool // it is from !dx.entryPoints
}

// A Signature is a list of elements, in the order of their records.
type Signature []*Element

// A Problem is a reason for which the validator rejects a signature.
type Problem struct {
	Stmt    *ir.Stmt
	Message string
}

// Sides returns the entry's signatures, indexed by [Side].
func (entry *Entry) Sides() []Signature { return []Signature{entry.Input, entry.Output, entry.Patch} }

// WithID returns the element that loads or stores name by id, or nil.
func (s Signature) WithID(id int64) *Element {
	return s.find(func(e *Element) bool { return int64(e.ID) == id })
}

// With returns the first element that is a given system value, or nil.
func (s Signature) With(value SystemValue) *Element {
	return s.find(func(e *Element) bool { return e.SystemValue == value })
}

func (s Signature) find(matches func(*Element) bool) *Element {
	if i := slices.IndexFunc(s, matches); i >= 0 {
		return s[i]
	}
	return nil
}

const table = "!dx.semantic.signatures"

// Entries reads the signatures of a module, from !dx.semantic.signatures and from !dx.entryPoints.
// The result is the caller's to change.
func Entries(m *ir.Module) []*Entry {
	var entries []*Entry
	for _, node := range m.Node(table) {
		r := reader{module: m, schema: llvmSchema}
		r.entry = &Entry{Stage: dxil.NoStage, Stmt: r.holder(&node, m.Lookup(table))}
		r.readTriple(m.Tuple(&node))
		entries = append(entries, r.entry)
	}
	for _, record := range dxil.EntryRecords(m) {
		entry := &Entry{Function: record.Field(dxil.EntryFunction).Global(), Stage: record.Stage, Stmt: record.Record}
		entry.isRecord = true
		if entry.Function != "" {
			reader{m, dxilSchema, entry}.readSides(m.Tuple(record.Field(dxil.EntrySignatures)))
			entries = append(entries, entry)
		}
	}
	return entries
}

// ElementsAt returns the elements whose record is s. Metadata is shared, so one record may stand at several points.
func ElementsAt(m *ir.Module, s *ir.Stmt) []*Element {
	var elements []*Element
	for _, entry := range Entries(m) {
		elements = append(elements, slices.Concat(entry.Sides()...)...)
	}
	return slices.DeleteFunc(elements, func(e *Element) bool { return e.Stmt != s })
}

// A reader fills one entry.
type reader struct {
	module *ir.Module
	schema []slot
	entry  *Entry
}

// readTriple reads !{ptr @main, !inputs, !outputs}.
func (r reader) readTriple(triple []ir.Value) {
	if len(triple) != 3 || triple[0].Global() == "" {
		r.reject(r.entry.Stmt, "an entry of !dx.semantic.signatures is a function, its inputs and its outputs")
		return
	}
	r.entry.Function = triple[0].Global()
	_, r.entry.Stage = dxil.TargetOf(r.module)
	if f := r.module.Function(r.entry.Function); f != nil {
		if stated, ok := dxil.EntryOf(r.module, f); ok {
			r.entry.Stage = stated.Stage
		}
	}
	r.readSides(triple[1:])
}

func (r reader) readSides(lists []ir.Value) {
	sides := []*Signature{&r.entry.Input, &r.entry.Output, &r.entry.Patch}
	for side := range min(len(lists), len(sides)) {
		*sides[side] = r.readSignature(&lists[side], Point{r.entry.Stage, Side(side)})
	}
}

func (r reader) readSignature(list *ir.Value, point Point) (s Signature) {
	holder := r.holder(list, r.entry.Stmt)
	records, ok := readList(r.module, list)
	if !ok {
		r.reject(holder, fmt.Sprintf("the %s signature is neither a list nor null", point))
	}
	for i := range records {
		e := &Element{Point: point, Stmt: r.holder(&records[i], holder), schema: r.schema}
		if err := e.decode(r.module, r.module.Tuple(&records[i])); err != nil {
			r.reject(e.Stmt, err.Error())
			continue
		}
		s = append(s, e)
	}
	return s
}

func (r reader) reject(s *ir.Stmt, message string) {
	r.entry.Malformed = append(r.entry.Malformed, Problem{s, message})
}

// holder returns the statement in which the operands of a node are written, given the one that mentions it.
func (r reader) holder(node *ir.Value, user *ir.Stmt) *ir.Stmt {
	if node.Kind == ir.MetadataName && r.module.Lookup(node.Text) != nil {
		return r.module.Lookup(node.Text)
	}
	return user
}

// readList returns the operands of a tuple. It takes null for an empty one, and fails on anything else.
func readList(m *ir.Module, v *ir.Value) ([]ir.Value, bool) {
	if v.Kind == ir.MetadataName {
		node := m.Lookup(v.Text)
		if node == nil || node.Op != ir.Metadata {
			return nil, false
		}
		v = &node.Args[0]
	}
	return v.Elems(), v.Kind == ir.Aggregate || v.Kind == ir.Zero
}
