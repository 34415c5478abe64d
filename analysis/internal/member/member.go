// Package member says which members of a cbuffer, a tbuffer or a structured buffer's element an access touches.
// It is told which buffer the access reaches, and reads the offset from the code.
package member

import (
	"slices"
	"sync"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

// A Reader answers for one module. It is safe for concurrent use.
type Reader struct {
	module  *ir.Module
	data    *ir.Layout
	listing func() *layout.Listing

	mu       sync.Mutex
	types    *layout.Types
	records  map[*ir.Stmt]*layout.Type
	cbuffers func() cbuffers
	users    map[*ir.Function]map[*ir.Stmt][]*ir.Stmt
}

// cbuffers indexes !hlsl.cbs.
type cbuffers struct {
	byType   map[*ir.Type]*layout.Type // by handle type; nil for one that several cbuffers have
	byGlobal map[string]fieldOf
}

// A fieldOf is a field of a cbuffer.
type fieldOf struct {
	buffer *layout.Type
	index  int
}

// NewReader returns the reader of a module whose data layout is data. It does no work until it is asked.
func NewReader(m *ir.Module, data *ir.Layout) *Reader {
	r := &Reader{
		module:  m,
		data:    data,
		listing: sync.OnceValue(func() *layout.Listing { return layout.ReadListing(m.LeadingComments()) }),
		types:   layout.NewTypes(m, data),
		records: map[*ir.Stmt]*layout.Type{},
		users:   map[*ir.Function]map[*ir.Stmt][]*ir.Stmt{},
	}
	r.cbuffers = sync.OnceValue(r.readCBuffers)
	return r
}

func (r *Reader) readCBuffers() cbuffers {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := cbuffers{map[*ir.Type]*layout.Type{}, map[string]fieldOf{}}
	for _, buffer := range r.types.CBuffers() {
		handleType := r.module.Lookup(buffer.Handle).Elem
		_, isShared := all.byType[handleType]
		all.byType[handleType] = buffer.Type
		if isShared {
			all.byType[handleType] = nil
		}
		for _, global := range buffer.Members {
			all.byGlobal[global.Name] = fieldOf{buffer.Type, global.Index}
		}
	}
	return all
}

// HasMembers reports whether resources of a kind have a layout.
func HasMembers(kind dxil.Kind) bool {
	return kind == dxil.CBuffer || kind == dxil.TBuffer || kind == dxil.StructuredBuffer
}

// LayoutOfRecord returns the layout of the resource that a node of !dx.resources describes, or nil.
func (r *Reader) LayoutOfRecord(class dxil.Class, node *ir.Stmt) *layout.Type {
	r.mu.Lock()
	defer r.mu.Unlock()
	if t, isKnown := r.records[node]; isKnown {
		return t
	}
	record := dxil.ReadRecord(r.module, class, node)
	t := r.listing().Buffer(r.module, record)
	// The type of a cbuffer would not do, since it does not show packoffset.
	if t == nil && record.Kind == dxil.StructuredBuffer {
		t = r.types.OfElement(r.module.Member(layout.SymbolType(record), 0), int64(record.Bytes))
	}
	r.records[node] = t
	return t
}

// LayoutOfHandle returns the layout that a handle type such as target("dx.CBuffer", %Frame) states, or nil.
func (r *Reader) LayoutOfHandle(t *ir.Type) *layout.Type {
	if t == nil || t.Kind != ir.KindTarget || len(t.Fields) == 0 {
		return nil
	}
	if named := r.cbuffers().byType[t]; named != nil {
		return named
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.types.Of(t.Fields[0])
}

// An Access is a statement that reads or writes one buffer.
type Access struct {
	Stmt    *ir.Stmt
	Operand int // the place in Stmt.Args of the handle or pointer
	Kind    dxil.Kind
	Layout  *layout.Type // nil if it is not known
}

// A Part is some bytes of a buffer or of its element.
type Part struct {
	Path    layout.Path
	IsNamed bool // the member is certain, and Path leads to it

	Offset    int64 // its constant part
	HasOffset bool
	IsIndexed bool // a run-time index adds to Offset
	Size      int64
}

// Origin returns the statement whose result s picks a part of, or else s.
func (r *Reader) Origin(s *ir.Stmt) *ir.Stmt {
	if chain := r.extractions(s); len(chain) > 0 {
		return chain[0]
	}
	return s
}

// extractions returns a statement, and then each extraction that leads from its result to s.
func (r *Reader) extractions(s *ir.Stmt) (chain []*ir.Stmt) {
	fn := r.module.FunctionOf(s)
	for fn != nil && s != nil && len(chain) < ir.MaxNesting {
		chain = append(chain, s)
		if s.Op != ir.ExtractValue && s.Op != ir.ExtractElement {
			slices.Reverse(chain)
			return chain
		}
		s = definition(fn, &s.Args[0])
	}
	return nil
}

func definition(fn *ir.Function, v *ir.Value) *ir.Stmt {
	if v.Kind != ir.LocalName {
		return nil
	}
	return fn.Lookup(v.Text)
}

// PartOf returns what s reads or writes, where s is the access or has it as its Origin. A load that gives lanes
// to extract from has no part of its own.
func (r *Reader) PartOf(access Access, s *ir.Stmt) (Part, bool) {
	t, ok := r.transferOf(access)
	chain := r.extractions(s)
	if !ok || len(chain) == 0 {
		return Part{}, false
	}
	moved := t.piece
	for _, extraction := range chain[1:] {
		moved, ok = r.extract(moved, extraction)
		if !ok {
			return Part{}, false
		}
	}
	if moved.isLanes {
		return Part{}, false
	}
	part := t.part(moved.offset, moved.size)
	return part, part.IsNamed || part.HasOffset
}

// Scalars returns each scalar that an access writes, or that it reads and the code goes on to use.
func (r *Reader) Scalars(access Access) []Part {
	t, ok := r.transferOf(access)
	if !ok {
		return nil
	}
	var parts []Part
	for _, used := range r.usedPieces(t) {
		parts = append(parts, t.scalarsIn(used)...)
	}
	return distinct(parts)
}

// Row returns the scalars in the row that an access reads, used or not. It is nil for an access of another sort.
func (r *Reader) Row(access Access) []Part {
	t, ok := r.transferOf(access)
	if !ok || !t.isRow {
		return nil
	}
	return distinct(t.scalarsIn(t.piece))
}

// distinct sorts parts by offset, and keeps one of the halves in which a 64-bit member may be read.
func distinct(parts []Part) []Part {
	slices.SortStableFunc(parts, func(a, b Part) int { return int(a.Offset - b.Offset) })
	return slices.CompactFunc(parts, func(a, b Part) bool { return slices.Equal(a.Path, b.Path) })
}
