package lowering

import (
	"context"
	"fmt"

	"dxil-lsp/analysis"
	"dxil-lsp/lowering/internal/module"
)

// LowerVerified is Lower, with the IR verified after each pass.
func LowerVerified(ctx context.Context, result *analysis.Result, options Options) (*Output, error) {
	var passes []pass
	var broken error
	for _, p := range choosePasses(options) {
		verify := func(f *module.Function) {
			if err := f.Verify(); err != nil && broken == nil {
				broken = fmt.Errorf("%w after %s: %w", ErrBrokenIR, p.name, err)
			}
		}
		passes = append(passes, p)
		if !p.needsNoCode {
			passes = append(passes, pass{onFunction: verify})
		}
	}
	output, err := lowerWith(ctx, result, options, passes)
	if broken != nil {
		return nil, broken
	}
	return output, err
}

// ErrBrokenIR marks the failures of the verifier.
var ErrBrokenIR = fmt.Errorf("the IR is broken")
