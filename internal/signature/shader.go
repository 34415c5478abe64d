package signature

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An Index finds the signatures of a module's entry points.
type Index struct {
	byFunction map[string][]*Entry
	nameless   []Problem // of the entries that are too damaged to name a function
}

// NewIndex reads the signatures of a module. Those of a function's record, if it has any, hide those in
// !dx.semantic.signatures.
func NewIndex(m *ir.Module) *Index {
	x := &Index{byFunction: map[string][]*Entry{}}
	for _, entry := range Entries(m) { // the records come last
		switch {
		case entry.Function == "":
			x.nameless = append(x.nameless, entry.Malformed...)
		case !entry.isRecord:
			x.byFunction[entry.Function] = append(x.byFunction[entry.Function], entry)
		case len(slices.Concat(entry.Sides()...))+len(entry.Malformed) > 0:
			x.byFunction[entry.Function] = []*Entry{entry}
		}
	}
	return x
}

// A Shader is the signatures of one entry point, checked and packed.
type Shader struct {
	Input, Output Signature // as DXIL lists and numbers them
	Problems      []Problem
	// Declared has the elements where the source's accesses look for them. It is nil if they are absent or invalid.
	Declared *Entry
	// Unplaced has a problem for each element of a record that had no place until it was packed here.
	Unplaced []Problem

	native16 bool
}

// Shader checks and packs the signatures of a function. It changes their elements, so ask once for each function.
func (x *Index) Shader(function string, model dxil.Model, native16 bool) *Shader {
	s := &Shader{Problems: slices.Clone(x.nameless), native16: native16}
	entries := x.byFunction[function]
	if len(entries) > 1 {
		s.Problems = append(s.Problems, Problem{entries[1].Stmt, table + " lists " + function + " twice; remove one"})
	}
	if len(entries) == 1 && len(s.Problems) == 0 {
		s.adopt(entries[0], model)
	}
	return s
}

func (s *Shader) adopt(entry *Entry, model dxil.Model) {
	if entry.isRecord {
		entry.renumber()
	}
	for _, e := range slices.Concat(entry.Sides()...) {
		e.Used = 0 // the code decides these
		e.Indexed = 0
		if e.Type == dxil.I1 && e.SystemValue != CullPrimitive {
			e.Type = dxil.U32
		}
	}
	s.Problems = entry.Check(model)
	if len(s.Problems) > 0 {
		return
	}
	s.Declared = entry
	for _, e := range slices.Concat(entry.Sides()...) {
		if entry.isRecord && e.Role().IsPacked() && !e.statesPlace() {
			s.Unplaced = append(s.Unplaced, e.problem("needs a start row and column"))
		}
	}
	s.Input, s.Output = entry.Input.listed(), entry.Output.listed()
	s.Problems = slices.Concat(s.Input.Pack(s.native16), s.Output.Pack(s.native16), entry.Patch.Pack(s.native16))
}

// renumber does as DXC's reader, which pays no heed to the IDs in records.
func (entry *Entry) renumber() {
	for _, side := range entry.Sides() {
		for i, e := range side {
			e.ID = i
		}
	}
}

// listed returns the elements that DXIL lists, renumbered.
func (s Signature) listed() (kept Signature) {
	for _, e := range s {
		if e.Role() == NotInSignature {
			continue
		}
		e.ID = len(kept)
		if e.Role() == Data {
			e.SystemValue = Arbitrary
		}
		kept = append(kept, e)
	}
	return kept
}

// A Usage is what all the code of one entry point does with its signatures.
type Usage struct {
	Written    map[*Element]Mask
	FirstCalls map[dxil.Opcode]*ir.Stmt // of at least the operations for which [ReadsOwnValue] holds
}

// NewUsage returns the usage of code that does nothing.
func NewUsage() *Usage { return &Usage{map[*Element]Mask{}, map[dxil.Opcode]*ir.Stmt{}} }

// ReadsOwnValue reports whether an operation reads a system value that limits what else a shader may read.
func ReadsOwnValue(code dxil.Opcode) bool {
	return code == dxil.OpCoverage || code == dxil.OpInnerCoverage || code == dxil.OpViewID
}

// CheckUsage applies the validator's rules that concern all accesses together.
func (s *Shader) CheckUsage(u *Usage, stage dxil.Stage) (problems []Problem) {
	results := s.Output
	if stage == dxil.Hull && s.Declared != nil { // its control points may pass through
		results = s.Declared.Patch
	}
	for _, e := range results {
		mayBeUnwritten := e.SystemValue == Arbitrary || e.SystemValue == Target
		if unwritten := e.Declared() &^ u.Written[e]; unwritten != 0 && !mayBeUnwritten {
			fault := "must be written in full, but nothing writes its " + unwritten.String()
			problems = append(problems, e.problem(fault))
		}
	}
	inner := u.FirstCalls[dxil.OpInnerCoverage]
	if inner != nil && u.FirstCalls[dxil.OpCoverage] != nil {
		message := fmt.Sprintf("a shader cannot read both %s and %s", Coverage, InnerCoverage)
		problems = append(problems, Problem{inner, message})
	}
	view := u.FirstCalls[dxil.OpViewID]
	if view != nil && stage == dxil.Pixel && !s.Input.HasRoomForViewID(s.native16) {
		problems = append(problems, Problem{view, fmt.Sprintf("the inputs leave no component free for %s", ViewID)})
	}
	return problems
}
