package plan

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A Callee is the meaning of a called function. One that no table has Computes.
type Callee struct {
	Role        dxil.Role
	Op          *dxil.Op        // the DXIL operation that it is or becomes, or nil
	Intrinsic   *dxil.Intrinsic // nil for DXIL
	Header      *ir.Stmt        // of a function with a body, or nil
	IsExternal  bool            // an ordinary function without a body
	IsShader    bool            // only a shader would call it
	IsUnlowered bool            // an llvm.dx intrinsic, known or not
}

// Call reads a statement that calls c.
func (c *Callee) Call(s *ir.Stmt) dxil.Call {
	switch {
	case c.Intrinsic != nil:
		return c.Intrinsic.Call(s)
	case c.Op != nil:
		return c.Op.Call(s)
	}
	return dxil.Call{Stmt: s, Role: c.Role}
}

// IsFunction reports whether c is an ordinary function, with or without a body.
func (c *Callee) IsFunction() bool { return c.Header != nil || c.IsExternal }

// ReachesMemory reports whether a call may read or write the module's variables.
func (c *Callee) ReachesMemory() bool {
	return c.IsFunction() || c.Role == dxil.Copies || c.Role == dxil.Fills
}

// WritesThroughPointers reports whether a call of an operation or intrinsic may change the variables
// that it is given, in a way that is not followed, as TraceRay does its payload.
func (c *Callee) WritesThroughPointers(call *ir.Stmt) bool {
	isOpaque := c.Role == dxil.Computes || c.Role == dxil.Accesses || c.Role == dxil.Interlocks
	if !isOpaque || c.IsFunction() || c.Op != nil && (c.Op.Memory == "none" || c.Op.Memory == "read") {
		return false
	}
	return slices.ContainsFunc(call.CallArgs(), func(v ir.Value) bool { return v.Type.Kind == ir.KindPointer })
}

// A Classifier finds the callees of calls. Its answers hold for as long as the module's top level stays the same.
// It is not safe for concurrent use.
type Classifier struct {
	m      *ir.Module
	byName map[string]*Callee
	byOp   map[*dxil.Op]*Callee

	lastCall   *ir.Stmt // callers ask about one call several times over
	lastCallee *Callee
}

// NewClassifier returns a classifier for the calls of m.
func NewClassifier(m *ir.Module) *Classifier {
	return &Classifier{m: m, byName: map[string]*Callee{}, byOp: map[*dxil.Op]*Callee{}}
}

// CalleeOf returns the callee of a call.
func (c *Classifier) CalleeOf(s *ir.Stmt) *Callee {
	if s != c.lastCall {
		c.lastCall, c.lastCallee = s, c.lookUp(s)
	}
	return c.lastCallee
}

func (c *Classifier) lookUp(s *ir.Stmt) *Callee {
	if op := dxil.OpOf(s); op != nil {
		if c.byOp[op] == nil {
			c.byOp[op] = &Callee{Role: op.Role, Op: op, IsShader: true}
		}
		return c.byOp[op]
	}
	name := s.Args[0].Global()
	found := c.byName[name]
	if found == nil {
		found = c.classify(name)
		c.byName[name] = found
	}
	if found.isUnknownAccess(s) {
		access := *found
		access.Role = dxil.Accesses
		return &access
	}
	return found
}

func (c *Classifier) classify(function string) *Callee {
	if f := c.m.Function(function); f != nil {
		return &Callee{Header: f.Header}
	}
	if dxil.IsOpName(function) {
		return &Callee{IsShader: true}
	}
	name := dxil.IntrinsicName(function)
	isDirectX := strings.HasPrefix(name, "dx.")
	found := &Callee{IsExternal: name == "", IsShader: isDirectX, IsUnlowered: isDirectX}
	if in := dxil.IntrinsicOf(function); in != nil {
		found.Role, found.Op, found.Intrinsic = in.Role, in.Op, in
	}
	return found
}

// isUnknownAccess finds the accesses that are newer than the tables: any other shader operation on a handle.
func (c *Callee) isUnknownAccess(s *ir.Stmt) bool {
	isHandle := func(v ir.Value) bool { return dxil.IsHandle(v.Type) }
	return c.IsShader && c.Op == nil && c.Role == dxil.Computes && slices.ContainsFunc(s.Args, isHandle)
}
