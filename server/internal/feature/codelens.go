package feature

import (
	"context"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

// A Lens stands above a resource, and counts its accesses through whichever handles.
type Lens struct {
	Range    Range
	Title    string
	Accesses []Range
}

// Lenses returns a lens for each resource.
func Lenses(ctx context.Context, doc *Document) ([]Lens, error) {
	if !doc.Settings.CodeLens {
		return nil, nil
	}
	views, err := analyzeAll(ctx, doc, doc.Parts)
	if err != nil {
		return nil, err
	}
	var lenses []Lens
	for _, v := range views {
		accesses := accessesByResource(v.Accesses())
		for _, r := range v.Resources() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			lenses = v.addLens(lenses, r, accesses[r])
		}
	}
	return lenses, nil
}

func accessesByResource(accesses []analysis.Access) map[*analysis.Resource][]analysis.Access {
	grouped := map[*analysis.Resource][]analysis.Access{}
	for _, access := range accesses {
		var previous *analysis.Resource // the elements of one resource are next to each other
		for _, t := range access.Targets {
			if t.Resource != previous {
				grouped[t.Resource] = append(grouped[t.Resource], access)
			}
			previous = t.Resource
		}
	}
	return grouped
}

func (v view) addLens(lenses []Lens, r *analysis.Resource, accesses []analysis.Access) []Lens {
	anchor := v.DeclaringCall(r)
	if r.Record != nil && r.Creation != nil { // readers of a listing are in the code, not in the metadata
		anchor = r.Creation
	}
	if anchor.IsBorrowed() {
		return lenses
	}
	lens := Lens{Range: v.nameRange(anchor), Title: lensTitle(r, accesses)}
	for _, access := range accesses {
		lens.Accesses = append(lens.Accesses, v.operandRange(access))
	}
	return append(lenses, lens)
}

func (sc scope) operandRange(access analysis.Access) Range {
	return sc.part.RangeOf(access.Stmt, access.Stmt.Args[access.Operand].Span)
}

func lensTitle(r *analysis.Resource, accesses []analysis.Access) string {
	counts := map[dxil.Access]int{}
	for _, access := range accesses {
		counts[access.Kind]++
	}
	var parts []string
	count := func(n int, noun string, evenIfNone bool) {
		if n > 0 || evenIfNone {
			parts = append(parts, plural(n, noun))
		}
	}
	if r.Class == dxil.Sampler {
		count(counts[dxil.Sample], "use", true)
	} else {
		count(counts[dxil.Read]+counts[dxil.Sample], "read", true)
	}
	count(counts[dxil.Write], "write", r.Class == dxil.UAV)
	count(counts[dxil.Atomic], "atomic", false)
	count(counts[dxil.Query], "query", false)
	count(counts[dxil.CounterUpdate], "counter update", false)
	label := strings.ReplaceAll(clip(r.Label(), maxHintLength), "$(", `\$(`) // VS Code draws $(name) as an icon
	return label + ": " + strings.Join(parts, ", ")
}
