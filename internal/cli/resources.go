package cli

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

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

func (c *command) resources() error {
	format := c.choice("format", "text", "json")
	in, err := c.loadOnly()
	if err != nil {
		return err
	}
	if *format == "json" {
		list := []resource{}
		for _, r := range in.Resources() {
			list = append(list, in.describeResource(r))
		}
		return c.printJSON(object{"resources": list})
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tName\tType\tRegisters\tLine\tNotes")
	for _, r := range in.Resources() {
		fmt.Fprintf(table, "%s%d\t%s\t%s\t%s\t%d\t%s\n",
			r.Class.IDPrefix(), r.ID, cmp.Or(analysis.Printable(r.Name), "-"), r.TypeName(), r.Registers(),
			in.Module.StmtLine(in.DeclaringCall(r))+1, strings.Join(r.Traits(), ", "))
	}
	return table.Flush()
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
