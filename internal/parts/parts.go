// Package parts reads a file that may hold several modules: the parts of a split-file test, or a compiler's pass dumps.
//
// A [File] is immutable. Its parts together hold every byte of the text, and each starts on a line of its own.
// An ordinary file is one part.
package parts

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A File is one version of a text, divided into modules.
type File struct {
	Parts []Part // never empty

	triple string
}

// A Part is one module of a file, with its banner or separator line.
type Part struct {
	// Name is the split-file name, or what a dump's banner says: "After SROAPass on main".
	// It is empty for an ordinary file, and for the text before the first named part.
	Name string
	// Module counts offsets and lines from the start of the part. It is empty if the part is not IR.
	Module *ir.Module
	// Offset and Line say where the part starts in the file, counting from 0.
	Offset, Line int
	// Base is the index of the part whose statements a fragment borrows, or -1. Their names find them there.
	Base int

	lent *ir.Declarations // of Module, once a fragment has needed them
}

// End returns the offset after the part's last byte.
func (p Part) End() int { return p.Offset + p.Module.Len() }

// Parse reads a file. A triple that is not empty overrides that of every module.
func Parse(text, triple string) *File { return (&File{triple: triple}).reread(text) }

// Modules returns the parts that are worth analysing: those that hold IR, or else the first.
func (f *File) Modules() []Part {
	modules := slices.DeleteFunc(slices.Clone(f.Parts), func(p Part) bool { return p.Module.IsEmpty() })
	if len(modules) == 0 {
		return f.Parts[:1]
	}
	return modules
}

// reread divides a new text, and takes from f the modules whose text is still there.
func (f *File) reread(text string) *File {
	unused := map[string][]Part{}
	for _, p := range f.Parts {
		source := p.Module.Slice(0, p.Module.Len())
		unused[source] = append(unused[source], p)
	}
	next := &File{triple: f.triple}
	reader := dumpReader{}
	for _, s := range split(text) {
		part := Part{Name: s.name}
		s.context.Triple = f.triple
		if old := unused[s.text]; len(old) > 0 {
			unused[s.text] = old[1:]
			s.context.Base = old[0].Module.Context().Base
			part.Module = old[0].Module.In(s.context)
			if s.context.Kind == old[0].Module.Context().Kind {
				part.lent = old[0].lent
			}
		} else {
			part.Module = reader.parse(s)
		}
		next.Parts = append(next.Parts, part)
	}
	next.connect()
	return next
}

// A dumpReader holds the dumps read so far, by their text after the banner.
// Most passes change nothing, and their dumps share an earlier one's statements.
type dumpReader map[string]*ir.Module

func (r dumpReader) parse(s section) *ir.Module {
	if s.context.Kind != ir.Dump {
		return ir.ParseIn(s.text, s.context)
	}
	banner, body, _ := strings.Cut(s.text, "\n")
	if same := r[body]; same != nil && body != "" {
		m, _ := same.Edit(0, same.Len()-len(body), banner+"\n")
		return m
	}
	r[body] = ir.ParseIn(s.text, s.context)
	return r[body]
}

// connect places the parts, and gives each fragment of a dump the nearest earlier whole module.
func (f *File) connect() {
	offset, line, whole := 0, 0, -1
	for i := range f.Parts {
		p := &f.Parts[i]
		context := p.Module.Context()
		context.Base = nil
		p.Offset, p.Line, p.Base = offset, line, -1
		switch {
		case context.Kind != ir.Dump || p.Module.IsEmpty():
		case !p.Module.IsFragment():
			whole = i
		case whole >= 0:
			p.Base, context.Base = whole, f.Parts[whole].lend()
		}
		p.Module = p.Module.In(context)
		offset += p.Module.Len()
		line += p.Module.LineCount() - 1
	}
}

// lendsRegisters reports whether fragments depend on the part's code too, since that places its implicit bindings.
func (p *Part) lendsRegisters() bool {
	if p.lent == nil {
		return false
	}
	for s := range p.Module.TopLevel() {
		if dxil.IntrinsicName(s.Name) == dxil.HandleFromImplicitBinding {
			return true
		}
	}
	return false
}

func (p *Part) lend() *ir.Declarations {
	if p.lent == nil {
		p.lent = p.Module.Declarations()
	}
	return p.lent
}
