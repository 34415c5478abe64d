package server

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

const commandShowAccesses = "dxil.showAccesses"

// CodeLens puts above each resource a count of its accesses, through whichever handles.
func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) (lenses []protocol.CodeLens, err error) {
	v, err := viewOf(ctx, params.TextDocument.URI)
	if err != nil || !worldOf(ctx).settings.CodeLens {
		return nil, err
	}
	accessesOf := map[*analysis.Resource][]analysis.Access{}
	for _, access := range v.Accesses() {
		for i, t := range access.Targets {
			if i == 0 || access.Targets[i-1].Resource != t.Resource {
				accessesOf[t.Resource] = append(accessesOf[t.Resource], access)
			}
		}
	}
	for _, r := range v.Resources() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		locations := []protocol.Location{}
		for _, access := range accessesOf[r] {
			locations = append(locations, v.location(access.Stmt, access.Stmt.Args[access.Operand].Span))
		}
		anchor := v.DeclaringCall(r)
		if r.Record != nil && r.Creation != nil { // readers of a listing are in the code, not in the metadata
			anchor = r.Creation
		}
		at := v.rangeOf(anchor, nameSpan(anchor))
		command := newCommand(lensTitle(r, accessesOf[r]), commandShowAccesses, v.uri, at.Start, locations)
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: command})
	}
	return lenses, nil
}

func lensTitle(r *analysis.Resource, accesses []analysis.Access) string {
	counts := map[dxil.Access]int{}
	for _, access := range accesses {
		counts[access.Kind]++
	}
	parts := []string{plural(counts[dxil.Read]+counts[dxil.Sample], "read")}
	if r.Class == dxil.Sampler {
		parts[0] = plural(counts[dxil.Sample], "use")
	} else if r.Class == dxil.UAV || counts[dxil.Write] > 0 {
		parts = append(parts, plural(counts[dxil.Write], "write"))
	}
	for kind, noun := range []string{dxil.Atomic: "atomic", dxil.Query: "query", dxil.CounterUpdate: "counter update"} {
		if n := counts[dxil.Access(kind)]; n > 0 && noun != "" {
			parts = append(parts, plural(n, noun))
		}
	}
	// VS Code draws $(name) in a title as an icon.
	return strings.ReplaceAll(clip(r.Label(), maxHintLength), "$(", `\$(`) + ": " + strings.Join(parts, ", ")
}
