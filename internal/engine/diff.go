package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

// A Change is one thing that an engine must do differently. Its JSON is what diff prints.
type Change struct {
	File     string     `json:"file"`
	Resource string     `json:"resource"` // its name, or its register if it has none
	Member   string     `json:"member,omitempty"`
	Kind     ChangeKind `json:"change"`
	Before   string     `json:"before"` // empty if there was nothing
	After    string     `json:"after"`
}

// A ChangeKind says what happened to a resource.
type ChangeKind string

const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Moved   ChangeKind = "moved"   // to another register, or another place in the root signature
	Retyped ChangeKind = "retyped" // it needs another kind of view, or another number of them
	Layout  ChangeKind = "layout"  // its size or a member changed
)

// String describes the change without its file: "moved Tint: b0,space0 -> b1,space0".
func (c Change) String() string {
	subject := c.Resource
	if c.Member != "" {
		subject += "." + c.Member
	}
	if c.Kind == Added || c.Kind == Removed {
		return fmt.Sprintf("%s %s: %s", c.Kind, subject, c.Before+c.After)
	}
	return fmt.Sprintf("%s %s: %s -> %s", c.Kind, subject, cmp.Or(c.Before, "absent"), cmp.Or(c.After, "absent"))
}

// Diff returns what changed from one build of a shader to the next. Either may be nil, for a shader that did not exist.
// What only one side knows, such as the names that were stripped from the other, is no change.
func Diff(before, after *Shader) (changes []Change) {
	for _, p := range pairUp(bindingsOf(before), bindingsOf(after)) {
		changes = append(changes, p.changes()...)
	}
	return append(changes, heapChanges(before, after)...)
}

// A binding is a resource of a shader.
type binding struct {
	*analysis.Resource
	shader *Shader
}

func bindingsOf(s *Shader) (bindings []*binding) {
	if s == nil {
		return nil
	}
	for _, r := range s.Resources() {
		if r.Used || r.Record != nil {
			bindings = append(bindings, &binding{r, s})
		}
	}
	return bindings
}

func (b *binding) register() string {
	if !b.Bound {
		return "no register"
	}
	return fmt.Sprintf("%s%d,space%d", b.Class.Letter(), b.Lower, b.Space)
}

// typeName includes the length of an array.
func (b *binding) typeName() string {
	switch b.Size {
	case 1:
		return b.TypeName()
	case dxil.Unbounded:
		return b.TypeName() + "[]"
	default:
		return fmt.Sprintf("%s[%d]", b.TypeName(), b.Size)
	}
}

// A pair is one resource in two builds. One side may be nil.
type pair struct{ before, after *binding }

// pairUp matches resources by name and register, then by name, and then by register where a name is missing.
func pairUp(before, after []*binding) []pair {
	partners := map[*binding]*binding{} // in both directions
	match := func(key func(*binding) string, accepts func(a, b *binding) bool) {
		waiting := map[string][]*binding{}
		for _, b := range after {
			waiting[key(b)] = append(waiting[key(b)], b)
		}
		for _, a := range before {
			candidates := waiting[key(a)]
			i := slices.IndexFunc(candidates, func(b *binding) bool { return partners[b] == nil && accepts(a, b) })
			if partners[a] == nil && i >= 0 {
				partners[a], partners[candidates[i]] = candidates[i], a
			}
		}
	}
	sameName := func(a, b *binding) bool { return a.Name == b.Name }
	lacksName := func(a, b *binding) bool { return a.Name == "" || b.Name == "" }
	match((*binding).register, sameName)
	match(func(b *binding) string { return cmp.Or(b.Name, b.register()) }, sameName)
	match((*binding).register, lacksName)

	var pairs []pair
	for _, a := range before {
		pairs = append(pairs, pair{a, partners[a]})
	}
	for _, b := range after {
		if partners[b] == nil {
			pairs = append(pairs, pair{nil, b})
		}
	}
	return pairs
}

func (p pair) changes() (changes []Change) {
	before, after := p.before, p.after
	either := cmp.Or(after, before)
	name := strings.Clone(cmp.Or(either.Name, cmp.Or(before, after).Name, either.register()))
	add := func(kind ChangeKind, was, is string) {
		changes = append(changes, Change{Resource: name, Kind: kind, Before: was, After: is})
	}
	if before == nil {
		add(Added, "", after.register())
		return changes
	}
	if after == nil {
		add(Removed, before.register(), "")
		return changes
	}
	oldSlot, wasHeld := before.shader.SlotOf(before.Resource)
	newSlot, isHeld := after.shader.SlotOf(after.Resource)
	if before.register() != after.register() {
		add(Moved, before.register(), after.register())
	}
	if wasHeld && isHeld && oldSlot.Argument() != newSlot.Argument() {
		add(Moved, oldSlot.Argument(), newSlot.Argument())
	}
	if typesDiffer(before, after) || before.Size != after.Size {
		was, is := distinguish(before, after)
		add(Retyped, was, is)
		return changes
	}
	if before.Bytes != after.Bytes {
		add(Layout, fmt.Sprint(before.Bytes, " bytes"), fmt.Sprint(after.Bytes, " bytes"))
	}
	for _, m := range diffMembers(comparableMembers(before, after)) {
		m.Resource = name
		changes = append(changes, m)
	}
	return changes
}

// typesDiffer also counts what one view can serve either way, but an engine must provide for.
func typesDiffer(a, b *binding) bool {
	return viewsDiffer(a, b) || a.ROV != b.ROV || a.Counter != b.Counter
}

// viewsDiffer reports whether two resources take a descriptor for different things. A structure's members are a
// matter of layout.
func viewsDiffer(a, b *binding) bool {
	if a.Kind == dxil.InvalidKind || b.Kind == dxil.InvalidKind { // as when a fragment has no records
		return a.Class != b.Class
	}
	lanesDiffer := a.Lanes != b.Lanes && a.Lanes != 0 && b.Lanes != 0
	elementsDiffer := a.Kind.IsTyped() && (a.Element.Stored() != b.Element.Stored() || lanesDiffer)
	return a.Class != b.Class || a.Kind != b.Kind || a.Mode != b.Mode || elementsDiffer || plainElementsDiffer(a, b)
}

// distinguish spells two types, with their traits if HLSL spells them alike.
func distinguish(a, b *binding) (string, string) {
	if a.typeName() != b.typeName() {
		return strings.Clone(a.typeName()), strings.Clone(b.typeName())
	}
	withTraits := func(b *binding) string {
		return fmt.Sprintf("%s (%s)", b.typeName(), strings.Join(b.Shape.Traits(), ", "))
	}
	return withTraits(a), withTraits(b)
}

// heapChanges reports that a shader began or ceased to index a heap, which its root signature must allow.
func heapChanges(before, after *Shader) (changes []Change) {
	const indexed = "indexed directly"
	was, is := indexedHeaps(before), indexedHeaps(after)
	for _, heap := range was {
		if !slices.Contains(is, heap) {
			changes = append(changes, Change{Resource: heap, Kind: Removed, Before: indexed})
		}
	}
	for _, heap := range is {
		if !slices.Contains(was, heap) {
			changes = append(changes, Change{Resource: heap, Kind: Added, After: indexed})
		}
	}
	return changes
}

func indexedHeaps(s *Shader) (names []string) {
	if s == nil {
		return nil
	}
	for _, t := range s.Heaps() {
		names = append(names, t.Resource.String())
	}
	slices.Sort(names)
	return slices.Compact(names)
}
