package workspace

import (
	"context"
	"slices"
	"sync"
	"time"

	"dxil-lsp/internal/ir"
	"dxil-lsp/lowering"
)

// A lowerer serves all versions of one document. It runs one lowering at a time, and keeps one output.
type lowerer struct {
	running chan struct{} // holds a token while a lowering runs

	mu   sync.Mutex
	kept keptOutput
	took time.Duration // the last lowering that finished
}

// A keptOutput saves lowering again for the text, the source map and a selection.
type keptOutput struct {
	module  *ir.Module
	options lowering.Options
	output  *lowering.Output
}

func newLowerer() *lowerer { return &lowerer{running: make(chan struct{}, 1)} }

// lower needs a context that ends with the part's version, or it would keep the output of an old one.
func (l *lowerer) lower(ctx context.Context, part *Part, options lowering.Options) (*lowering.Output, error) {
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if output := l.reuse(part.Module, options); output != nil {
		return output, nil
	}
	result, err := part.analyze(ctx)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	output, err := lowering.Lower(ctx, result, options)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.took = time.Since(start)
	if ctx.Err() == nil {
		l.kept = keptOutput{part.Module, options, output}
	}
	return output, nil
}

// reuse returns the kept output if it is the one wanted, and otherwise frees it to make room.
func (l *lowerer) reuse(m *ir.Module, options lowering.Options) *lowering.Output {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.kept.module != m || l.kept.options != options {
		l.kept = keptOutput{}
	}
	return l.kept.output
}

// keepOnly frees the output unless it is of one of the parts.
func (l *lowerer) keepOnly(parts []*Part) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.ContainsFunc(parts, func(p *Part) bool { return p.Module == l.kept.module }) {
		l.kept = keptOutput{}
	}
}

// maxPause is a little more than the time between two keys.
const maxPause = 300 * time.Millisecond

// awaitPause waits about as long as a lowering takes: a small module follows every key, and a large one is not
// started only to be cancelled by the next.
func (l *lowerer) awaitPause(ctx context.Context) error {
	l.mu.Lock()
	pause := min(l.took, maxPause)
	l.mu.Unlock()
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
	return ctx.Err()
}
