package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

// A Member is a field of a cbuffer or of a structured buffer's element.
type Member struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Offset  int64    `json:"offset"`
	Size    int64    `json:"size"`
	Used    bool     `json:"used"`
	Members []Member `json:"members,omitempty"`
}

// membersOf returns nil if the layout is not known.
func (s *Shader) membersOf(r *analysis.Resource) []Member { return describeMembers(s.Members(r)) }

func describeMembers(members []analysis.Member) (described []Member) {
	for _, m := range members {
		described = append(described, Member{
			Name:    cmp.Or(strings.Clone(m.Name), "(bit fields)"),
			Type:    strings.Clone(m.Type),
			Offset:  m.Offset,
			Size:    m.Size,
			Used:    m.Used,
			Members: describeMembers(m.Fields),
		})
	}
	return described
}

// comparableMembers returns the layouts of two resources, or nothing if they cannot be compared: one is not known,
// or only one is from reflection. The types of the IR have no signedness and few names.
func comparableMembers(a, b *binding) (inA, inB []Member) {
	if a.hasReflection() != b.hasReflection() || a.shader.isDXIL() != b.shader.isDXIL() {
		return nil, nil
	}
	inA, inB = a.shader.membersOf(a.Resource), b.shader.membersOf(b.Resource)
	if inA == nil || inB == nil {
		return nil, nil
	}
	return inA, inB
}

func canCompareMembers(a, b *binding) bool {
	members, _ := comparableMembers(a, b)
	return members != nil
}

func (b *binding) hasReflection() bool { return b.Name != "" && b.shader.isDXIL() }

// plainElementsDiffer tells StructuredBuffer<float> from StructuredBuffer<uint2>, whose elements are not structures.
func plainElementsDiffer(a, b *binding) bool {
	if a.Kind != dxil.StructuredBuffer {
		return false
	}
	inA, inB := comparableMembers(a, b)
	isPlain := func(m Member) bool { return m.Name == "$Element" }
	return slices.ContainsFunc(slices.Concat(inA, inB), isPlain) && inA[0].Type != inB[0].Type
}

// diffMembers returns how the members of a buffer changed. A structure that moved as a whole is one change.
func diffMembers(before, after []Member) []Change {
	return diffFields(Member{Members: before}, Member{Members: after}, "")
}

func diffFields(before, after Member, prefix string) (changes []Change) {
	unmatched := map[string][]Member{} // words of bit fields share one name
	for _, is := range after.Members {
		unmatched[is.Name] = append(unmatched[is.Name], is)
	}
	take := func(name string) (m Member, found bool) {
		if len(unmatched[name]) == 0 {
			return Member{}, false
		}
		m, unmatched[name] = unmatched[name][0], unmatched[name][1:]
		return m, true
	}
	for _, was := range before.Members {
		is, isKept := take(was.Name)
		change := Change{Member: prefix + was.Name, Kind: Layout, Before: was.placement()}
		if !isKept {
			changes = append(changes, change)
			continue
		}
		hasMoved := was.Offset-before.Offset != is.Offset-after.Offset
		if hasMoved || !sameType(was, is) {
			change.After = is.placement()
			changes = append(changes, change)
		}
		if was.isStruct() && is.isStruct() {
			changes = append(changes, diffFields(was, is, change.Member+".")...)
		}
	}
	for _, m := range after.Members {
		is, isNew := take(m.Name)
		if isNew {
			changes = append(changes, Change{Member: prefix + is.Name, Kind: Layout, After: is.placement()})
		}
	}
	return changes
}

func (m Member) isStruct() bool { return len(m.Members) > 0 }

// sameType leaves out the name and the fields of a structure.
func sameType(a, b Member) bool {
	return a.Size == b.Size && (a.Type == b.Type || a.isStruct() && b.isStruct())
}

func (m Member) placement() string {
	return fmt.Sprintf("%s at %d (%d bytes)", m.Type, m.Offset, m.Size)
}

// firstDisagreement returns the first members in which two views of one buffer differ. One view may stop short of the
// other, and may have another name for a member, but not the same name for another member.
func firstDisagreement(a, b []Member) (inA, inB Member, found bool) {
	byOffset := func(x, y Member) int { return cmp.Compare(x.Offset, y.Offset) }
	a = slices.SortedStableFunc(slices.Values(a), byOffset)
	b = slices.SortedStableFunc(slices.Values(b), byOffset)
	for i := range min(len(a), len(b)) {
		x, y := a[i], b[i]
		isReordered := x.Name != y.Name && (hasMember(b, x.Name) || hasMember(a, y.Name))
		if isReordered || x.Offset != y.Offset || !sameType(x, y) {
			return x, y, true
		}
		inA, inB, found = firstDisagreement(x.Members, y.Members)
		if found {
			return inA, inB, true
		}
	}
	return Member{}, Member{}, false
}

func hasMember(members []Member, name string) bool {
	return slices.ContainsFunc(members, func(m Member) bool { return m.Name == name })
}

// firstUsedFrom returns a used member that starts at an offset or after it.
func firstUsedFrom(members []Member, offset int64) (Member, bool) {
	for _, m := range members {
		if m.Used && m.Offset >= offset {
			return m, true
		}
		if field, found := firstUsedFrom(m.Members, offset); found {
			return field, true
		}
	}
	return Member{}, false
}
