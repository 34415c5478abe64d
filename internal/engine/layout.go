package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// diffMembers returns how the members of a buffer changed, if both layouts are known. A structure that moved as a whole
// is one change.
func diffMembers(before, after []Member) []Change {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	return diffFields(Member{Members: before}, Member{Members: after}, "")
}

func diffFields(before, after Member, prefix string) (changes []Change) {
	newFields := byName(after.Members)
	for _, was := range before.Members {
		is, isKept := newFields[was.Name]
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
	oldFields := byName(before.Members)
	for _, is := range after.Members {
		if _, isOld := oldFields[is.Name]; !isOld {
			changes = append(changes, Change{Member: prefix + is.Name, Kind: Layout, After: is.placement()})
		}
	}
	return changes
}

func byName(members []Member) map[string]Member {
	named := map[string]Member{}
	for _, m := range members {
		named[m.Name] = m
	}
	return named
}

func (m Member) isStruct() bool { return len(m.Members) > 0 }

// sameType leaves out the name and the fields of a structure.
func sameType(a, b Member) bool {
	return a.Size == b.Size && (a.Type == b.Type || a.isStruct() && b.isStruct())
}

func (m Member) placement() string {
	return fmt.Sprintf("%s at %d (%d bytes)", m.Type, m.Offset, m.Size)
}

// firstDisagreement returns the first members in which two views of one buffer differ. One may stop short of the other.
func firstDisagreement(a, b []Member) (inA, inB Member, found bool) {
	byOffset := func(x, y Member) int { return cmp.Compare(x.Offset, y.Offset) }
	a = slices.SortedStableFunc(slices.Values(a), byOffset)
	b = slices.SortedStableFunc(slices.Values(b), byOffset)
	for i := range min(len(a), len(b)) {
		if a[i].Name != b[i].Name || a[i].Offset != b[i].Offset || !sameType(a[i], b[i]) {
			return a[i], b[i], true
		}
		if inA, inB, found = firstDisagreement(a[i].Members, b[i].Members); found {
			return inA, inB, true
		}
	}
	return Member{}, Member{}, false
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
