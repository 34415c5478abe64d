package analysis

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A role is what a call means for resources. It is where the two dialects become one model.
type role uint8

const (
	computes role = iota // plain data from plain data

	bindsExplicitly // handlefrombinding
	bindsImplicitly // handlefromimplicitbinding
	indexesHeap     // handlefromheap, createHandleFromHeap
	indexesRecord   // createHandle
	indexesRange    // createHandleFromBinding
	wrapsGlobal     // createHandleForLib

	annotates // annotateHandle
	marks     // nonuniformindex
	forwards  // getpointer, casthandle: the result refers to what the first operand does
	accesses
	copies // memcpy, memmove
	fills  // memset
	hasBody
	isExternal
)

func (r role) creates() bool { return bindsExplicitly <= r && r <= wrapsGlobal }

// A callee is the meaning of a called function.
type callee struct {
	role      role
	op        *dxil.Op        // the DXIL operation that it is or becomes, or nil
	intrinsic *dxil.Intrinsic // nil for DXIL
	header    *ir.Stmt        // of a function with a body
	isShader  bool            // only a shader would call it
}

var (
	rolesByIntrinsic = map[string]role{
		dxil.HandleFromBinding: bindsExplicitly, dxil.HandleFromImplicitBinding: bindsImplicitly, dxil.HandleFromHeap: indexesHeap,
		dxil.NonUniformIndex: marks, dxil.GetPointer: forwards, dxil.GetBasePointer: forwards,
		dxil.CastHandle: forwards, dxil.AnnotateCoherence: forwards, "threadlocal.address": forwards, "launder.invariant.group": forwards,
		"memcpy": copies, "memcpy.inline": copies, "memmove": copies, "memset": fills, "memset.inline": fills,
	}
	rolesByOpcode = map[dxil.Opcode]role{
		dxil.OpCreateHandle: indexesRecord, dxil.OpCreateHandleFromBinding: indexesRange, dxil.OpCreateHandleFromHeap: indexesHeap,
		dxil.OpCreateHandleForLib: wrapsGlobal, dxil.OpAnnotateHandle: annotates,
	}
)

// A classifier finds the callees of one version of a module.
type classifier struct {
	m      *ir.Module
	byName map[string]*callee
	byOp   map[*dxil.Op]*callee

	lastCall   *ir.Stmt // callers ask about one call several times over
	lastCallee *callee
}

func newClassifier(m *ir.Module) *classifier {
	return &classifier{m: m, byName: map[string]*callee{}, byOp: map[*dxil.Op]*callee{}}
}

func (c *classifier) calleeOf(s *ir.Stmt) *callee {
	if s != c.lastCall {
		c.lastCall, c.lastCallee = s, c.lookUp(s)
	}
	return c.lastCallee
}

func (c *classifier) lookUp(s *ir.Stmt) *callee {
	name := s.Args[0].Global()
	if op := dxil.OpOf(s); op != nil {
		if c.byOp[op] == nil {
			c.byOp[op] = &callee{role: rolesByOpcode[op.Code], op: op, isShader: true}
			if op.Access != dxil.NoAccess {
				c.byOp[op].role = accesses
			}
		}
		return c.byOp[op]
	}
	found := c.byName[name]
	if found == nil {
		found = c.classify(name)
		c.byName[name] = found
	}
	if found.op == nil && found.takesHandle(s) { // the call decides, since nothing is known of the function
		return &callee{role: accesses, intrinsic: found.intrinsic, isShader: true}
	}
	return found
}

func (c *classifier) classify(function string) *callee {
	name := dxil.IntrinsicName(function)
	switch f := c.m.Function(function); {
	case f != nil:
		return &callee{role: hasBody, header: f.Header}
	case dxil.IsOpName(function):
		return &callee{isShader: true}
	case name == "":
		return &callee{role: isExternal}
	}
	found := &callee{intrinsic: dxil.IntrinsicOf(function), isShader: strings.HasPrefix(name, "dx.")}
	if found.intrinsic != nil {
		name, found.op = found.intrinsic.Name, found.intrinsic.Op
	}
	found.role = rolesByIntrinsic[name]
	if strings.HasPrefix(name, "dx.interlocked.") {
		found.op = dxil.OpAtomicBinOp.Op()
	}
	if found.op != nil && found.op.Access != dxil.NoAccess {
		found.role = accesses
	}
	return found
}

// takesHandle finds the accesses that are newer than this version: any other shader operation on a handle.
func (c *callee) takesHandle(s *ir.Stmt) bool {
	return c.role == computes && c.isShader && slices.ContainsFunc(s.Args, func(v ir.Value) bool { return dxil.IsHandle(v.Type) })
}

// model returns the oldest shader model that has the operation.
func (c *callee) model() dxil.Model {
	switch {
	case c.intrinsic != nil:
		return c.intrinsic.Model()
	case c.role == wrapsGlobal: // DXC also writes it for lib_6_1 and lib_6_2
		return dxil.SM61
	case c.op != nil:
		return c.op.Model
	}
	return dxil.SM60
}

// indexOperand returns the position in Args of a creation call's index, or 0 if it has none.
func (c *callee) indexOperand() int {
	switch {
	case c.role == indexesHeap && c.intrinsic != nil:
		return 1
	case c.role == indexesHeap:
		return 2
	case c.role == indexesRange:
		return 3
	case c.role == wrapsGlobal:
		return 0
	}
	return 4
}

// flagOperand returns the position in Args of a creation call's non-uniform flag, or 0 if it has none.
func (c *callee) flagOperand(s *ir.Stmt) int {
	i := c.indexOperand() + 1
	if c.role == indexesHeap && c.intrinsic == nil {
		i++ // after the choice of heap
	}
	if c.role == wrapsGlobal || i >= len(s.Args) || s.Args[i].Type != ir.I1 {
		return 0
	}
	return i
}
