// Package debuginfo finds the HLSL behind a statement, from the debug info of DXC or Clang.
package debuginfo

import (
	"fmt"
	"math"
	"sync"

	"dxil-lsp/internal/ir"
)

// A File is a source file as the compiler named it, on whatever machine that ran.
type File struct {
	Name      string `json:"file"`
	Directory string `json:"-"` // the compiler's working directory; DXC records none
}

// A Position counts lines and columns from 1, and columns in bytes. Column is 0 if only the line is known.
type Position struct {
	File
	Line   int `json:"line"`
	Column int `json:"column"`
}

func (p Position) String() string {
	if p.Column == 0 {
		return fmt.Sprintf("%s:%d", p.Name, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.Name, p.Line, p.Column)
}

// A Place is where a statement comes from.
type Place struct {
	Position
	// InlinedAt has the calls through which the code came to be here, innermost first.
	InlinedAt []Position `json:"inlinedAt"`
}

// maxDepth bounds chains of inlined calls and of scopes, which a damaged module can make circular.
const maxDepth = 256

// An Index reads the debug info of one version of a module, as it is asked for. It is safe for concurrent use.
type Index struct {
	module       *ir.Module
	declarations func() map[*ir.Stmt]Position
	embedded     func() map[string]ir.Value

	mu        sync.Mutex
	locations map[string]location // by the node's name
	files     map[string]File     // by the name of a scope's node
}

// A location is a DILocation.
type location struct {
	Position
	inlinedAt ir.Value
}

// NewIndex does no work yet.
func NewIndex(m *ir.Module) *Index {
	x := &Index{module: m, locations: map[string]location{}, files: map[string]File{}}
	x.declarations = sync.OnceValue(x.readDeclarations)
	x.embedded = sync.OnceValue(x.readEmbedded)
	return x
}

// PlaceOf returns the place of a statement, or nil if it has none. That of an instruction is the innermost location
// that has a line. That of a function, a variable or a resource record is its declaration.
func (x *Index) PlaceOf(s *ir.Stmt) *Place {
	if s == nil {
		return nil
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	var chain []Position
	switch s.Op {
	case ir.Define, ir.GlobalVar, ir.Metadata:
		if position := x.declarationOf(s); position.isKnown() {
			chain = append(chain, position)
		}
	default:
		attached, _ := s.Attachment("!dbg")
		chain = x.chainFrom(attached)
	}
	if len(chain) == 0 {
		return nil
	}
	return &Place{Position: chain[0], InlinedAt: chain[1:]}
}

func (p Position) isKnown() bool { return p.Line != 0 && p.Name != "" }

func (x *Index) chainFrom(node ir.Value) (chain []Position) {
	for depth := 0; node.Text != "" && depth < maxDepth; depth++ {
		l := x.location(node)
		if l.isKnown() {
			chain = append(chain, l.Position)
		}
		node = l.inlinedAt
	}
	return chain
}

func (x *Index) location(node ir.Value) location {
	l, ok := x.locations[node.Text]
	if !ok {
		fields := x.module.Specialized(node)
		l = location{x.positionOf(fields), fields.Field("inlinedAt")}
		x.locations[node.Text] = l
	}
	return l
}

// positionOf takes any node that has a line, and a file or a scope.
func (x *Index) positionOf(node ir.SpecializedNode) Position {
	number := func(field string) int { return int(min(max(node.Int(field), 0), math.MaxInt32)) }
	return Position{File: x.fileOf(parentOf(node)), Line: number("line"), Column: number("column")}
}

// parentOf returns the next node on the way to a DIFile.
func parentOf(node ir.SpecializedNode) ir.Value {
	if file := node.Field("file"); file.Kind == ir.MetadataName {
		return file
	}
	return node.Field("scope")
}

func (x *Index) fileOf(scope ir.Value) File {
	file, ok := x.files[scope.Text]
	if ok {
		return file
	}
	node := x.module.Specialized(scope)
	for depth := 0; node.Kind != "DIFile" && node.Kind != "" && depth < maxDepth; depth++ {
		node = x.module.Specialized(parentOf(node))
	}
	file = File{Name: node.Text("filename"), Directory: node.Text("directory")}
	x.files[scope.Text] = file
	return file
}
