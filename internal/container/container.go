// Package container reads DXBC containers, their parts, and the PDB files in which DXC wraps one.
package container

import (
	"bytes"
	"fmt"
	"slices"
)

// Magic is how a container starts.
const Magic = "DXBC"

// The names of parts.
const (
	ProgramPart         = "DXIL"
	DebugProgramPart    = "ILDB"
	ReflectionPart      = "STAT"
	DebugNamePart       = "ILDN"
	HashPart            = "HASH"
	FeaturesPart        = "SFI0"
	PipelineStatePart   = "PSV0"
	RootSignaturePart   = "RTS0"
	RuntimeDataPart     = "RDAT"
	InputSignaturePart  = "ISG1"
	OutputSignaturePart = "OSG1"
	PatchSignaturePart  = "PSG1" // a mesh shader's primitive outputs too
	SourceInfoPart      = "SRCI"
	PDBInfoPart         = "PDBI"
)

// An Error says where a file is damaged.
type Error struct {
	Part   string // a part's name, or a word for what lies outside the parts, such as "header"
	Offset int    // in bytes; from the start of the container, if a PDB or a C array holds one
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("the file is damaged (%s, offset %d): %s", e.Part, e.Offset, e.Reason)
}

// A Container is a list of parts, whose contents are checked only when they are read.
type Container struct {
	Parts []*Part
	// FailsChecksum says that the bytes are not those that were signed. An unsigned container does not fail.
	FailsChecksum bool
}

// A Part is a named range of a container's bytes.
type Part struct {
	Name   string
	Offset int // of Data
	Data   []byte
}

// Errorf reports damage at an offset into the part's data.
func (p *Part) Errorf(offset int, format string, args ...any) error {
	return &Error{Part: p.Name, Offset: p.Offset + offset, Reason: fmt.Sprintf(format, args...)}
}

// maxParts is far more than the dozen kinds of part that exist.
const maxParts = 1024

// Parse splits a container into parts, which share data's memory.
func Parse(data []byte) (*Container, error) {
	file := &Part{Name: "header", Data: data}
	r := file.reader()
	if !bytes.HasPrefix(data, []byte(Magic)) {
		return nil, file.Errorf(0, "a container starts with %s", Magic)
	}
	r.skip(len(Magic) + digestSize)
	major, minor := r.uint16(), r.uint16()
	size, count := r.int(), r.int()
	switch {
	case r.err != nil:
		return nil, r.err
	case major != 1:
		return nil, file.Errorf(len(Magic)+digestSize, "container version %d.%d is not known", major, minor)
	case count > maxParts:
		return nil, file.Errorf(r.pos-4, "%d parts are more than the limit of %d", count, maxParts)
	}
	c := &Container{}
	for range count {
		offset := r.int()
		if r.err != nil {
			return nil, r.err
		}
		part, err := partAt(data[:min(size, len(data))], offset)
		if err != nil {
			return nil, err
		}
		c.Parts = append(c.Parts, part)
	}
	if size > len(data) {
		return nil, file.Errorf(len(data), "the container ends here, but should have %d bytes", size)
	}
	c.FailsChecksum = failsChecksum(data[:max(size, checkedFrom)])
	return c, nil
}

func partAt(data []byte, offset int) (*Part, error) {
	table := &Part{Name: "part table", Data: data}
	r := table.reader().at(offset)
	name, size := r.bytes(4), r.int()
	if r.err != nil {
		return nil, table.Errorf(len(data), "the container ends here, but a part should start at offset %d", offset)
	}
	part := &Part{Name: printable(name), Offset: r.pos}
	part.Data = r.bytes(size)
	if r.err != nil {
		return nil, part.Errorf(0, "the part should have %d bytes, but only %d are left", size, len(data)-part.Offset)
	}
	return part, nil
}

// printable keeps a damaged name from putting control characters into a message.
func printable(name []byte) string {
	name = slices.Clone(name)
	for i, c := range name {
		if c < ' ' || c > '~' {
			name[i] = '?'
		}
	}
	return string(name)
}

// Part returns the first part that has the name, or nil.
func (c *Container) Part(name string) *Part {
	for _, part := range c.Parts {
		if part.Name == name {
			return part
		}
	}
	return nil
}

// HasLegacyBytecode reports whether the container holds a shader of model 4 or 5, as FXC makes them.
func (c *Container) HasLegacyBytecode() bool {
	return c.Part("SHEX") != nil || c.Part("SHDR") != nil
}

// WithDebugInfo returns c with those parts of its PDB that were stripped from it.
func (c *Container) WithDebugInfo(pdb *Container) *Container {
	whole := &Container{Parts: slices.Clone(c.Parts)}
	for _, name := range []string{DebugProgramPart, ReflectionPart, SourceInfoPart, PDBInfoPart} {
		if part := pdb.Part(name); part != nil && c.Part(name) == nil {
			whole.Parts = append(whole.Parts, part)
		}
	}
	return whole
}
