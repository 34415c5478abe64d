package feature

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/printable"
	"dxil-lsp/lowering"
	"dxil-lsp/server/internal/workspace"
)

// A RegisterMap is what an editor draws the registers of a module from. docs/editors.md describes its JSON.
type RegisterMap struct {
	// File is the user's file: the document itself, or the container of which it is the listing.
	File        workspace.URI `json:"file"`
	CanLower    bool          `json:"canLower"`
	ShaderModel string        `json:"shaderModel"`
	// AssumedTriple is the triple of a module that states none, and has one from its RUN lines.
	AssumedTriple string `json:"assumedTriple,omitempty"`
	// NoTriple is set if lowering must assume a target.
	NoTriple bool `json:"noTriple,omitzero"`
	// RootSignature is the file that the settings choose.
	RootSignature workspace.URI `json:"rootSignature,omitempty"`
	// Notes say what the listing of a container lacks, and why.
	Notes     []string         `json:"notes,omitempty"`
	Part      *MappedPart      `json:"part,omitempty"`
	Resources []MappedResource `json:"resources"`
	Spaces    []MappedSpace    `json:"spaces"`
}

// A MappedPart says which of a document's several modules the map is of.
type MappedPart struct {
	Name  string `json:"name"`
	Range Range  `json:"range"`
}

// A MappedResource is one row of the binding table.
type MappedResource struct {
	Name        string  `json:"name"`
	Class       string  `json:"class"`
	Type        string  `json:"type"`
	Declaration string  `json:"declaration"`
	Registers   string  `json:"registers"`
	Space       uint32  `json:"space"`
	Lower       *uint32 `json:"lower"`
	Upper       *uint64 `json:"upper"`
	Unbounded   bool    `json:"unbounded"`
	Implicit    bool    `json:"implicit"`
	Overlaps    bool    `json:"overlaps"`
	Range       Range   `json:"range"`
	// Root is where the root signature binds its first register.
	Root *MappedSlot `json:"root,omitempty"`
}

// A MappedSpace is the registers of one class and space, some of which are in use.
type MappedSpace struct {
	Class  string      `json:"class"`
	Letter string      `json:"letter"`
	Space  uint32      `json:"space"`
	Gaps   []MappedGap `json:"gaps"`
}

// A MappedGap is a run of free registers, with both ends included.
type MappedGap struct {
	Lower uint64 `json:"lower"`
	Upper uint64 `json:"upper"`
}

// Registers maps the module at a position, or the first if that is nil.
func Registers(ctx context.Context, doc *Document, at *Position) (*RegisterMap, error) {
	v, err := scopeOf(doc, doc.ModuleAt(at)).analyze(ctx)
	if err != nil {
		return nil, err
	}
	chosen := doc.Settings.Model
	if v.IsDXIL() {
		chosen = 0
	}
	registers := &RegisterMap{
		File:          doc.File(),
		CanLower:      v.CanLower(),
		ShaderModel:   lowering.ModelFor(v.m, chosen).String(),
		RootSignature: doc.Root().File,
		Notes:         doc.Notes(),
		Spaces:        mapSpaces(v.Resources()),
	}
	triple, origin := v.m.TripleWithOrigin()
	registers.NoTriple = origin == ir.NoTriple && v.CanLower()
	if origin == ir.TripleFromRunLine {
		registers.AssumedTriple = printable.Text(triple)
	}
	if len(doc.Parts) > 1 {
		registers.Part = &MappedPart{Name: printable.Text(v.part.ID.Name), Range: v.part.Range()}
	}
	for _, r := range v.Resources() {
		registers.Resources = append(registers.Resources, v.mapResource(r))
	}
	return registers, nil
}

func (v view) mapResource(r *analysis.Resource) MappedResource {
	mapped := MappedResource{
		Name:        printable.Text(r.Name),
		Class:       r.Class.String(),
		Type:        r.TypeName(),
		Declaration: r.Declaration(),
		Registers:   r.Registers(),
		Space:       r.Space,
		Unbounded:   r.Size == dxil.Unbounded && !r.LacksRecord,
		Implicit:    r.Implied,
		Overlaps:    r.Overlaps(),
		Range:       v.nameRange(v.DeclaringCall(r)),
	}
	if slot, isHeld := v.SlotOf(r); isHeld {
		mapped.Root = mapSlot(slot)
	}
	if r.Bound {
		mapped.Lower, mapped.Upper = &r.Lower, new(r.Upper())
	}
	return mapped
}

type registerSpace struct {
	class  dxil.Class
	number uint32
}

func (a registerSpace) compare(b registerSpace) int {
	return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.number, b.number))
}

func mapSpaces(resources []*analysis.Resource) []MappedSpace {
	bySpace := map[registerSpace][]*analysis.Resource{}
	for _, r := range resources {
		if r.Bound {
			space := registerSpace{r.Class, r.Space}
			bySpace[space] = append(bySpace[space], r)
		}
	}
	var spaces []MappedSpace
	for _, space := range slices.SortedFunc(maps.Keys(bySpace), registerSpace.compare) {
		mapped := MappedSpace{Class: space.class.String(), Letter: space.class.Letter(), Space: space.number}
		for _, gap := range analysis.FreeRanges(bySpace[space], space.class, space.number) {
			mapped.Gaps = append(mapped.Gaps, MappedGap(gap))
		}
		spaces = append(spaces, mapped)
	}
	return spaces
}
