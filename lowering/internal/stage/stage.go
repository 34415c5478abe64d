// Package stage lowers what is particular to a graphics stage: its signatures, the accesses to them, and what they
// imply for the metadata.
//
// Make a [Shader] of each root with [New], run [Shader.LowerAccesses] before vectors are split, and call
// [Shader.Finish] once the code is final.
package stage

import (
	"fmt"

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
	// Its Problems say why the output is not valid DXIL, besides the gaps in its code.
	// Without Declared signatures, accesses are lowered as they stand.
	signature.Shader

	code   *ssa.Func
	stage  dxil.Stage
	target Target
	uses   map[dxil.Opcode]*ssa.Value // the first call of each operation in the final code
}

// New checks and packs a function's signatures. Its stage is NoStage unless it is an entry point.
func New(f *ssa.Func, stage dxil.Stage, signatures *signature.Index, target Target) *Shader {
	s := &Shader{code: f, stage: stage, target: target}
	if stage == dxil.NoStage {
		return s
	}
	s.Shader = *signatures.Shader(f.Header.Name, target.Model, target.Native16)
	if lack := stage.LacksInLLVM(); lack != "" {
		s.report(f.Header, "LLVM IR cannot yet express what DXIL needs of this %s shader: %s", stage, lack)
	}
	return s
}

func (s *Shader) report(at *ir.Stmt, format string, args ...any) {
	s.Problems = append(s.Problems, signature.Problem{Stmt: at, Message: fmt.Sprintf(format, args...)})
}
