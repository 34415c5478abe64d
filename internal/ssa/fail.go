package ssa

import (
	"errors"
	"fmt"
	"slices"

	"dxil-lsp/internal/ir"
)

// Passes are written as if nothing could go wrong. Two kinds of panic unwind them, and neither leaves this package.
type (
	failure struct{ reason string } // abandons one instruction, and ends at [Builder.Attempt]
	abort   struct{ err error }     // abandons the module, and ends at [Run]
)

// Fail abandons the instruction being rewritten. A comment takes its place, and its result becomes undefined.
func Fail(format string, args ...any) { panic(failure{fmt.Sprintf(format, args...)}) }

func (m *Module) refuse(construct string) { Fail("%s", m.target.Refusal(construct)) }

// Attempt runs work, and reports whether it ended without a call to Fail. If not, it leaves a comment.
func (b *Builder) Attempt(work func()) (ok bool) {
	block, start := b.block, len(b.block.Values)
	reason, ok := b.Module.Try(work)
	if ok {
		return true
	}
	// What the work has made may be in use by now, so only its effects are taken back.
	isEffect := func(v *Value) bool { return v.Type == ir.Void && v.Op != Comment }
	kept := slices.DeleteFunc(block.Values[start:], isEffect)
	block.Values = block.Values[:start+len(kept)]
	b.block = block
	b.Remark(reason)
	return false
}

// Try runs work, and returns the reason if it calls Fail.
func (m *Module) Try(work func()) (reason string, ok bool) {
	depth := m.depth
	defer func() {
		if ok {
			return
		}
		fault := recover()
		failed, isFailure := fault.(failure)
		if !isFailure {
			panic(fault)
		}
		m.depth = depth
		reason = failed.reason
	}()
	work()
	return "", true
}

// Run runs passes until they end, the module's context is cancelled, or a limit is passed.
func Run(passes func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case abort:
			err = fault.err
		case failure:
			err = errors.New(fault.reason)
		default:
			panic(fault)
		}
	}()
	passes()
	return nil
}

// pollInterval is the number of steps between looks at the context.
const pollInterval = 1024

// Poll counts one step of work, and ends the [Run] if it has been cancelled.
func (m *Module) Poll() {
	if m.steps%pollInterval == 0 {
		m.stopIfCancelled()
	}
	m.steps++
}

func (m *Module) stopIfCancelled() {
	if err := m.ctx.Err(); err != nil {
		panic(abort{err})
	}
}

// MaxInstructions bounds the growth of a module through inlining and unrolling, and again through splitting.
const MaxInstructions = 4_000_000

// ErrTooLarge is wrapped by each refusal to grow past [MaxInstructions].
var ErrTooLarge = fmt.Errorf("the module would have more than %d instructions, which is the limit", MaxInstructions)

func checkGrowth(size int, cause string) {
	if size > MaxInstructions {
		panic(abort{fmt.Errorf("%s, %w", cause, ErrTooLarge)})
	}
}
