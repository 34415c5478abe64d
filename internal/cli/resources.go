package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

type resource struct {
	Name         string  `json:"name"`
	Class        string  `json:"class"`
	Kind         string  `json:"kind"`
	ID           int     `json:"id"`
	Space        uint32  `json:"space"`
	LowerBound   *uint32 `json:"lowerBound"`
	Size         *uint32 `json:"size"`
	Stride       *uint32 `json:"stride,omitempty"`
	CBufferSize  *uint32 `json:"cbufferSize,omitempty"`
	ElementCount uint8   `json:"elementCount,omitempty"`
	ElementType  string  `json:"elementType,omitempty"`
	Counter      bool    `json:"counter,omitempty"`
	ROV          bool    `json:"rov,omitempty"`
	Implicit     bool    `json:"implicit,omitempty"`
	Declaration  string  `json:"declaration"`
	Line         int     `json:"line"`
}

type resourcesReport struct {
	Resources []resource `json:"resources"`
}

type resourcesCommand struct{ format format }

func (c *resourcesCommand) declare(flags *pflag.FlagSet) { c.format.declare(flags) }

func (c *resourcesCommand) run(p *process, operands []string) error {
	in, err := p.loadOnly("resources", operands)
	if err != nil {
		return err
	}
	if c.format == formatJSON {
		list := []resource{}
		for _, r := range in.Resources() {
			list = append(list, in.describeResource(r))
		}
		return printJSON(p.stdout, resourcesReport{list})
	}
	var rows table
	rows.add("ID", "Name", "Type", "Registers", "Line", "Notes")
	for _, r := range in.Resources() {
		id := fmt.Sprint(r.Class.IDPrefix(), r.ID)
		line := fmt.Sprint(in.Module.StmtLine(in.DeclaringCall(r)) + 1)
		rows.add(id, cmp.Or(r.Name, "-"), r.TypeName(), r.Registers(), line, strings.Join(r.Traits(), ", "))
	}
	rows.print(p.stdout)
	return nil
}

func (in *input) describeResource(r *analysis.Resource) resource {
	described := resource{
		Name: r.Name, Class: r.Class.String(), Kind: r.Kind.String(), ID: r.ID, Space: r.Space, ElementCount: r.Lanes,
		Counter: r.Counter, ROV: r.ROV, Implicit: r.Implied, Declaration: r.Declaration(), Line: in.Module.StmtLine(in.DeclaringCall(r)) + 1,
	}
	if r.Bound {
		described.LowerBound = &r.Lower
	}
	if r.Size != dxil.Unbounded {
		described.Size = &r.Size
	}
	switch {
	case r.Kind == dxil.StructuredBuffer:
		described.Stride = &r.Bytes
	case r.Kind == dxil.CBuffer:
		described.CBufferSize = &r.Bytes
	case r.Kind.IsTyped():
		described.ElementType = r.Element.String()
	}
	return described
}
