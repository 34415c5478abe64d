package layout

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Listing is what the leading comment of a DXC disassembly says. The metadata of a shipped shader has no names.
// It is safe for concurrent use.
type Listing struct {
	rows        map[string]*row // by ID, such as "CB0"
	definitions func() map[*row]*entry
}

// A row is a line of the table of bindings.
type row struct {
	heading
	register string // "cb2,space1"
}

// A heading is all that a buffer's definition says about whose it is. Several buffers may share one.
type heading struct {
	name string
	kind dxil.Kind // CBuffer, TBuffer, StructuredBuffer, or InvalidKind for a resource without members
}

// bindingRow allows for columns that run together, as in "UAVunorm_f32" and "t0unbounded".
//
//	Out                                   UAV  struct         r/w      U0             u3     1
var bindingRow = regexp.MustCompile(`^(?:(\S+)\s+)?((?:[ct]buffer|texture|SRV|UAV|sampler).*)\s` +
	`((?:CB|T|U|S)\d+)\s*((?:cb|[tus])\d+(?:,space\d+)?)?`)

// ReadListing reads the comments that precede a module. It passes over what it does not recognise.
func ReadListing(comments string) *Listing {
	definitions, table, _ := strings.Cut(comments, "Resource Bindings:")
	l := &Listing{rows: map[string]*row{}}
	var rows []*row
	for line := range commentLines(table) {
		if columns := bindingRow.FindStringSubmatch(line); columns != nil {
			name, description, id, register := columns[1], columns[2], columns[3], columns[4]
			l.rows[id] = &row{heading{name, describedKind(description)}, register}
			rows = append(rows, l.rows[id])
		}
	}
	l.definitions = sync.OnceValue(func() map[*row]*entry { return pair(rows, readDefinitions(definitions)) })
	return l
}

func describedKind(description string) dxil.Kind {
	switch {
	case strings.HasPrefix(description, "cbuffer"):
		return dxil.CBuffer
	case strings.Contains(description, "tbuffer"):
		return dxil.TBuffer
	case strings.Contains(description, "struct"):
		return dxil.StructuredBuffer
	}
	return dxil.InvalidKind
}

// pair gives each row its definition. DXC prints both in one order, which is what tells namesakes apart.
func pair(rows []*row, definitions map[heading][]*entry) map[*row]*entry {
	namesakes := map[heading][]*row{}
	for _, r := range rows {
		namesakes[r.heading] = append(namesakes[r.heading], r)
	}
	paired := map[*row]*entry{}
	for h, entries := range definitions {
		if len(entries) != len(namesakes[h]) {
			continue
		}
		for i, r := range namesakes[h] {
			paired[r] = entries[i]
		}
	}
	return paired
}

// Name returns the name of the resource with a record ID, or "".
func (l *Listing) Name(class dxil.Class, id int) string {
	if r := l.row(class, id); r != nil {
		return r.name
	}
	return ""
}

func (l *Listing) row(class dxil.Class, id int) *row {
	return l.rows[class.IDPrefix()+strconv.Itoa(id)]
}

// Buffer returns the layout of a cbuffer, a tbuffer or a structured buffer's element.
// It returns nil if the comment has no definition that is certainly the record's.
func (l *Listing) Buffer(m *ir.Module, record dxil.Record) *Type {
	r := l.row(record.Class, int(record.ID))
	definition := l.definitions()[r]
	if definition == nil {
		return nil
	}
	// An edit may have moved the record and left the comment. Then the size has to vouch for the definition.
	isBoundAsListed := r.register == record.TableColumn(record.Class)
	if !isBoundAsListed && definition.size != int64(record.Bytes) {
		return nil
	}
	symbol := SymbolType(record)
	if r.kind == dxil.StructuredBuffer {
		return listedElement(m, definition, m.Member(symbol, 0), int64(record.Bytes))
	}
	block := listedTypes{m, rowStride}.typeOf(definition, symbol)
	return withoutWrapper(block, r.name, record.Size != 1)
}

// SymbolType returns the IR type that a record declares for one of its resources, or Unknown.
func SymbolType(record dxil.Record) *ir.Type {
	if record.Symbol == nil || record.Symbol.Type.Elem == nil {
		return ir.Unknown
	}
	return record.Symbol.Type.Elem.Innermost()
}

func listedElement(m *ir.Module, definition *entry, declared *ir.Type, stride int64) *Type {
	element := listedTypes{m, structuredStride}.typeOf(definition, declared)
	// For an element that is an array of structs, DXC lists the offsets that they would have in a cbuffer.
	hasRowOffsets := element.Kind == Array && element.Innermost().Kind == Struct
	if hasRowOffsets || structuredStride(element) != stride {
		return nil
	}
	return element
}

// withoutWrapper takes the T out of ConstantBuffer<T> Name, which is listed as a block with one member, Name.
func withoutWrapper(block *Type, name string, isArray bool) *Type {
	if len(block.Fields) != 1 || block.Fields[0].Name != name {
		return block
	}
	inner := block.Fields[0].Type
	if isArray {
		inner = inner.Innermost()
	}
	if inner.Kind != Struct {
		return block
	}
	return inner
}
