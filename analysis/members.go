package analysis

import (
	"fmt"
	"sync"

	"dxil-lsp/analysis/internal/member"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
	"dxil-lsp/internal/printable"
)

// A Member is a field of a cbuffer, a tbuffer, or a structured buffer's element.
type Member struct {
	Name string // "" for the word that holds bit fields
	Type string // as HLSL spells it: "float3", "row_major float4x3", "Light[4]"
	// Offset counts from the start of the buffer or element, with every enclosing array at element 0.
	Offset int64
	Size   int64    // up to the end of its last scalar
	Used   bool     // some reachable access may touch it
	Fields []Member // of a struct, or of the elements of an array of structs
}

// MemberOf names what an instruction reads or writes in a buffer with members, such as "lights[?].color.x". For an
// extractvalue or extractelement it names the lane that is picked. Where the member is not certain it gives the
// offset, as "offset 48" or with a run-time index "offset 48+?". For any other instruction it returns "".
func (a *Result) MemberOf(s *ir.Stmt) string {
	access, ok := a.memberAccessBy(a.memberReader().Origin(s))
	if !ok {
		return ""
	}
	part, ok := a.memberReader().PartOf(access, s)
	switch {
	case !ok:
		return ""
	case part.IsNamed:
		return printable.Text(part.Path.String())
	case part.IsIndexed:
		return fmt.Sprintf("offset %d+?", part.Offset)
	}
	return fmt.Sprintf("offset %d", part.Offset)
}

// MembersTouched names each scalar that an access writes, or reads and goes on to use. It leaves out those that
// are not certain.
func (a *Result) MembersTouched(access Access) []string {
	if inBuffer, ok := a.memberAccess(access); ok {
		return namesOf(a.memberReader().Scalars(inBuffer))
	}
	return nil
}

// MembersInRow names the scalars in the 16-byte row that s loads from a cbuffer or tbuffer, in order, used or not.
func (a *Result) MembersInRow(s *ir.Stmt) []string {
	if access, ok := a.memberAccessBy(s); ok {
		return namesOf(a.memberReader().Row(access))
	}
	return nil
}

// Members returns the fields of a resource, or nil if it has none or they are not known. An element that is no
// struct is one member, named "$Element".
func (a *Result) Members(r *Resource) []Member {
	t := a.layoutOf(Target{Resource: r})
	if t == nil {
		return nil
	}
	usage := a.usageOf(r)
	if t.Kind != layout.Struct {
		return []Member{{Name: "$Element", Type: printable.Text(t.String()), Size: t.Size, Used: r.Used}}
	}
	budget := maxMembers
	members := fieldsOf(t, 0, usage, &budget)
	if budget < 0 {
		return nil
	}
	return members
}

// maxMembers bounds the tree of one resource. Types that nest in pairs describe more than any buffer holds.
const maxMembers = 1 << 16

func fieldsOf(t *layout.Type, start int64, usage *member.Usage, budget *int) (members []Member) {
	*budget -= len(t.Fields)
	for i := 0; i < len(t.Fields) && *budget >= 0; i++ {
		field := t.Fields[i]
		members = append(members, Member{
			Name:   printable.Text(field.Name),
			Type:   printable.Text(field.Type.String()),
			Offset: start + field.Offset,
			Size:   field.Type.Size,
			Used:   usage.Field(i) != nil && field.Type.Size > 0,
			Fields: fieldsOf(field.Type.Innermost(), start+field.Offset, usage.Field(i), budget),
		})
	}
	return members
}

func namesOf(parts []member.Part) (names []string) {
	for _, part := range parts {
		names = append(names, printable.Text(part.Path.String()))
	}
	return names
}

// memberCache holds what the questions about members share. Each part is made on first use.
type memberCache struct {
	readerOnce sync.Once
	reader     *member.Reader

	accessesOnce sync.Once
	accesses     map[int][]member.Access // by the Serial of the resource
	escapes      map[int]bool            // likewise
	losesTrack   bool                    // some access may be to any resource
}

func (a *Result) memberReader() *member.Reader {
	a.members.readerOnce.Do(func() { a.members.reader = member.NewReader(a.Module, a.Layout()) })
	return a.members.reader
}

func (a *Result) layoutOf(t Target) *layout.Type {
	r := t.Resource
	switch {
	case !member.HasMembers(t.Shape().Kind):
		return nil
	case r.Record != nil:
		return a.memberReader().LayoutOfRecord(r.Class, r.Record)
	}
	return a.memberReader().LayoutOfHandle(t.Shape().Type)
}

func (a *Result) memberAccessBy(s *ir.Stmt) (member.Access, bool) {
	access, ok := a.AccessBy(s)
	if !ok {
		return member.Access{}, false
	}
	return a.memberAccess(access)
}

func (a *Result) memberAccess(access Access) (member.Access, bool) {
	target, isOne := access.OnlyResource()
	if !isOne {
		return member.Access{}, false
	}
	return a.memberAccessTo(access, target)
}

func (a *Result) memberAccessTo(access Access, t Target) (member.Access, bool) {
	kind := t.Shape().Kind
	movesData := access.Kind == dxil.Read || access.Kind == dxil.Write || access.Kind == dxil.Atomic
	if !movesData || !member.HasMembers(kind) {
		return member.Access{}, false
	}
	return member.Access{Stmt: access.Stmt, Operand: access.Operand, Kind: kind, Layout: a.layoutOf(t)}, true
}

func (a *Result) usageOf(r *Resource) *member.Usage {
	cache := &a.members
	cache.accessesOnce.Do(a.groupAccesses)
	switch {
	case !r.Used:
		return nil
	case cache.losesTrack || cache.escapes[r.Serial]:
		return member.Everything()
	}
	return a.memberReader().UsageBy(cache.accesses[r.Serial])
}

func (a *Result) groupAccesses() {
	cache := &a.members
	cache.accesses, cache.escapes = map[int][]member.Access{}, map[int]bool{}
	for _, access := range a.Accesses() {
		cache.losesTrack = cache.losesTrack || access.Unknown
		for _, t := range access.Targets {
			if inBuffer, ok := a.memberAccessTo(access, t); ok {
				cache.accesses[t.Resource.Serial] = append(cache.accesses[t.Resource.Serial], inBuffer)
			}
		}
	}
	for _, r := range a.resolved.Escaped {
		// Clang leaves the handle of every cbuffer in an external global, which nobody else reads.
		cache.escapes[r.Serial] = r.Kind != dxil.CBuffer
	}
	for _, c := range a.resolved.LiveContexts() {
		for _, r := range c.Escaped {
			cache.escapes[r.Serial] = true
		}
	}
}
