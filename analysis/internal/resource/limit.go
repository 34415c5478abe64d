package resource

import "fmt"

// A Limit is a budget of the resolver. What it could not follow within one is unknown, and carries the Limit.
type Limit uint8

const (
	NoLimit Limit = iota
	CellLimit
	CandidateLimit
	ContextLimit
	DepthLimit
	WorkLimit
)

// The sizes of the budgets.
const (
	MaxCells      = 2048 // separate values in one variable, of which half may be handles
	MaxCandidates = 64   // targets of one value
	BaseContexts  = 1024 // calling contexts of one function, before those that the module's size adds
	MaxCallDepth  = 4096
)

// String names the limit, as the cause in a sentence.
func (l Limit) String() string {
	switch l {
	case CellLimit:
		return fmt.Sprintf("it passes through a variable with more than %d handles or %d values", MaxCells/2, MaxCells)
	case CandidateLimit:
		return fmt.Sprintf("it has more than %d candidates", MaxCandidates)
	case ContextLimit:
		return fmt.Sprintf("a function on its way is called with more than %d different arguments, or recursively",
			BaseContexts)
	case DepthLimit:
		return fmt.Sprintf("calls on its way are nested more than %d deep", MaxCallDepth)
	case WorkLimit:
		return "following this module's calls and loops takes too much work"
	}
	return ""
}
