// Package stage lowers what is particular to a graphics stage: its signatures, the accesses to them, and what they
// imply for the metadata.
//
// Make a [Shader] of each root with [New], run [Shader.LowerAccesses] before vectors are split, and call
// [Shader.Finish] once the code is final.
package stage

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/signature"
	"dxil-lsp/internal/ssa"
)

// A Target says what DXIL is being made.
type Target struct {
	Model     dxil.Model
	Validator int  // the minor version in !dx.valver
	Native16  bool // half and i16 are 16 bits wide, and not merely of minimum precision
}

// The first validators that expect each part of the output.
const (
	validatorWithViewIDState  = 1
	validatorWithUsageMasks   = 5
	validatorWithBarycentrics = 6
)

// A Shader is a root of the output, with its signatures.
type Shader struct {
	Input, Output signature.Signature // packed, and numbered as the lowered code names them
	Problems      []signature.Problem // why the output is not valid DXIL, besides the gaps in its code

	code   *ssa.Func
	stage  dxil.Stage
	target Target

	// declared holds the signatures in the source's order, or is nil if they are absent or invalid.
	// Accesses are then lowered as they stand.
	declared *signature.Entry
	uses     map[dxil.Opcode]*ssa.Value // the first call of each operation in the final code
}

// New checks and packs the signatures that entries give a function. Its stage is NoStage unless it is an entry point.
func New(f *ssa.Func, stage dxil.Stage, entries []*signature.Entry, target Target) *Shader {
	s := &Shader{code: f, stage: stage, target: target}
	if stage == dxil.NoStage {
		return s
	}
	if lack := lacks[stage]; lack != "" {
		s.report(f.Header, "LLVM IR cannot yet express what DXIL needs of this %s shader: %s", stage, lack)
	}
	entry, problems := entryOf(f, entries)
	if entry != nil && len(problems) == 0 {
		problems = s.adopt(entry)
	}
	s.Problems = append(s.Problems, problems...)
	return s
}

// lacks says, for each stage, what no attribute, metadata or intrinsic of LLVM states.
var lacks = map[dxil.Stage]string{
	dxil.Geometry: "its input primitive, output topology, maximum vertex count and instance count, " +
		"and the operations that emit vertices",
	dxil.Hull: "its patch-constant function and signature, control point counts, domain, partitioning, " +
		"output primitive and maximum tessellation factor",
	dxil.Domain: "its domain, control point count and patch-constant signature",
	dxil.Mesh: "its output topology, vertex and primitive counts, primitive signature and payload size, " +
		"and the operations that write vertices and primitives",
	dxil.Amplification: "its payload size, and the DispatchMesh operation",
	dxil.AnyHit:        "its payload and attribute sizes",
	dxil.ClosestHit:    "its payload and attribute sizes",
	dxil.Miss:          "its payload size",
	dxil.Callable:      "its parameter size",
	dxil.Node:          "its launch type, node ID, and input and output records",
}

// entryOf finds a function's signatures. An entry that is too damaged to name a function may be the one.
func entryOf(f *ssa.Func, entries []*signature.Entry) (found *signature.Entry, problems []signature.Problem) {
	for _, entry := range entries {
		switch {
		case entry.Function == "":
			problems = append(problems, entry.Malformed...)
		case entry.Function != f.Header.Name:
		case found != nil:
			message := "!dx.semantic.signatures lists " + entry.Function + " twice"
			problems = append(problems, signature.Problem{Stmt: entry.Stmt, Message: message})
		default:
			found = entry
		}
	}
	return found, problems
}

func (s *Shader) adopt(entry *signature.Entry) []signature.Problem {
	for _, e := range slices.Concat(entry.Sides()...) {
		e.Used = 0 // the code decides these
		e.Indexed = 0
		if e.Type == dxil.I1 && e.SystemValue != signature.CullPrimitive {
			e.Type = dxil.U32
		}
	}
	if problems := entry.Check(s.target.Model); len(problems) > 0 {
		return problems
	}
	s.declared = entry
	s.Input = keptElements(entry.Input)
	s.Output = keptElements(entry.Output)
	return append(s.Input.Pack(s.target.Native16), s.Output.Pack(s.target.Native16)...)
}

// keptElements returns the elements that DXIL lists, renumbered.
func keptElements(declared signature.Signature) (kept signature.Signature) {
	for _, e := range declared {
		if e.Role() == signature.NotInSignature {
			continue
		}
		e.ID = len(kept)
		if e.Role() == signature.Data {
			e.SystemValue = signature.Arbitrary
		}
		kept = append(kept, e)
	}
	return kept
}

func (s *Shader) report(at *ir.Stmt, format string, args ...any) {
	s.Problems = append(s.Problems, signature.Problem{Stmt: at, Message: fmt.Sprintf(format, args...)})
}
