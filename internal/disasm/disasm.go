// Package disasm prints a compiled shader as dxc -dumpbin does: a comment that describes it, and then its module.
package disasm

import (
	"cmp"
	"errors"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/container"
)

// A Listing is a shader as text.
type Listing struct {
	Text string
	// LacksNames says that the shader has resources, and that no part names them.
	LacksNames bool
}

var (
	errNoProgram = errors.New("the container has no DXIL part")
	errTooLong   = errors.New("the listing would be longer than the limit for a shader of this size")
)

// Container lists the program of a container: the one with debug info, if there are two.
// A damaged container gives a [*container.Error].
func Container(c *container.Container) (Listing, error) {
	part := cmp.Or(c.Part(container.DebugProgramPart), c.Part(container.ProgramPart))
	if part == nil {
		return Listing{}, errNoProgram
	}
	program, err := part.Program()
	if err != nil {
		return Listing{}, err
	}
	return list(c, program)
}

// Bitcode lists a module that is in no container, and may have the header of a program part.
func Bitcode(data []byte) (Listing, error) {
	part := &container.Part{Name: "bitcode", Data: data}
	if container.IsProgram(data) {
		part.Name = container.ProgramPart
		return Container(&container.Container{Parts: []*container.Part{part}})
	}
	return list(&container.Container{}, container.Program{Bitcode: part})
}

func list(c *container.Container, program container.Program) (listing Listing, err error) {
	module, err := readModule(program.Bitcode)
	if err != nil {
		return Listing{}, err
	}
	reflection, err := readReflection(c)
	if err != nil {
		return Listing{}, err
	}
	w := newWriter(c, program.Bitcode)
	defer w.recoverLimit(&err)

	if err := describeParts(w, c, program.Stage); err != nil {
		return Listing{}, err
	}
	if module.Named("dx.version") != nil {
		reflected := readShader(cmp.Or(reflection, module))
		describeSignatures(w, readShader(module))
		describeBuffers(w, reflected)
		describeBindings(w, reflected)
		describeViewIDState(w, reflected)
		if err := describeSubobjects(w, c, module); err != nil {
			return Listing{}, err
		}
		listing.LacksNames = reflected.lacksNames()
	}
	printModule(w, module)
	listing.Text = w.String()
	return listing, nil
}

// readReflection returns the module in which DXC keeps the names and layouts that it strips from the program, or nil.
func readReflection(c *container.Container) (*bitcode.Module, error) {
	part := c.Part(container.ReflectionPart)
	if part == nil || !container.IsProgram(part.Data) { // FXC gave the name to a table of statistics
		return nil, nil
	}
	program, err := part.Program()
	if err != nil {
		return nil, err
	}
	return readModule(program.Bitcode)
}

func readModule(part *container.Part) (*bitcode.Module, error) {
	module, err := bitcode.Read(part.Data)
	if damage, ok := errors.AsType[*bitcode.Error](err); ok {
		return nil, part.Errorf(damage.Offset, "%s", damage.Reason)
	}
	return module, err
}
