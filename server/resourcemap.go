package server

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/lowering"
)

// A registerMap is the answer to dxil/resources, from which an editor draws the registers of a file.
type registerMap struct {
	CanLower    bool             `json:"canLower"`
	ShaderModel string           `json:"shaderModel"`
	Resources   []mappedResource `json:"resources"`
	Spaces      []mappedSpace    `json:"spaces"`
}

type mappedResource struct {
	Name        string         `json:"name"`
	Class       string         `json:"class"`
	Type        string         `json:"type"`
	Declaration string         `json:"declaration"`
	Registers   string         `json:"registers"`
	Space       uint32         `json:"space"`
	Lower       *uint32        `json:"lower"`
	Upper       *uint64        `json:"upper"`
	Unbounded   bool           `json:"unbounded"`
	Implicit    bool           `json:"implicit"`
	Overlaps    bool           `json:"overlaps"`
	Range       protocol.Range `json:"range"`
}

type mappedSpace struct {
	Class  string      `json:"class"`
	Letter string      `json:"letter"`
	Space  uint32      `json:"space"`
	Gaps   []mappedGap `json:"gaps"`
}

type mappedGap struct {
	Lower uint64 `json:"lower"`
	Upper uint64 `json:"upper"`
}

func resourceMap(ctx context.Context, u uri.URI) (*registerMap, error) {
	v, err := viewOf(ctx, u)
	if err != nil {
		return nil, err
	}
	options, _ := worldOf(ctx).settings.loweringOptions() // checked when they were set
	if v.IsDXIL() {
		options.Model = 0
	}
	answer := &registerMap{CanLower: v.CanLower(), ShaderModel: lowering.ModelFor(v.m, options.Model).String()}
	var bound []*analysis.Resource
	for _, r := range v.Resources() {
		definition := v.DeclaringCall(r)
		mapped := mappedResource{
			Name: analysis.Printable(r.Name), Class: r.Class.String(), Type: r.TypeName(),
			Declaration: r.Declaration(), Registers: r.Registers(), Space: r.Space,
			Unbounded: r.Size == dxil.Unbounded, Implicit: r.Implied, Overlaps: r.Overlaps(), Range: v.rangeOf(definition, nameSpan(definition)),
		}
		if r.Bound {
			mapped.Lower, mapped.Upper, bound = &r.Lower, new(r.Upper()), append(bound, r)
		}
		answer.Resources = append(answer.Resources, mapped)
	}
	bySpace := func(a, b *analysis.Resource) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Space, b.Space))
	}
	slices.SortFunc(bound, bySpace)
	for len(bound) > 0 {
		first, count := bound[0], 1
		for count < len(bound) && bySpace(first, bound[count]) == 0 {
			count++
		}
		space := mappedSpace{Class: first.Class.String(), Letter: first.Class.Letter(), Space: first.Space}
		for _, gap := range analysis.Gaps(bound[:count], first.Class, first.Space) {
			space.Gaps = append(space.Gaps, mappedGap(gap))
		}
		answer.Spaces, bound = append(answer.Spaces, space), bound[count:]
	}
	return answer, nil
}
