package feature

import (
	"context"
	"fmt"

	"dxil-lsp/internal/engine"
	"dxil-lsp/internal/printable"
	"dxil-lsp/internal/source"
)

// A Build is one of the two shaders that are compared.
type Build struct {
	Name string
	File *source.File
}

// A Difference is one thing that an engine must do differently, with a sentence that says so.
type Difference struct {
	engine.Change
	Text string `json:"text"`
}

// Diff compares the bindings of two shaders.
func Diff(ctx context.Context, before, after Build) ([]Difference, error) {
	old, err := before.shader(ctx)
	if err != nil {
		return nil, err
	}
	current, err := after.shader(ctx)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	for _, change := range engine.Diff(old, current) {
		change.File = after.Name
		differences = append(differences, Difference{change, printable.Text(change.String())})
	}
	return differences, nil
}

func (b Build) shader(ctx context.Context) (*engine.Shader, error) {
	file, err := engine.Analyze(ctx, b.Name, b.File, engine.Options{})
	if err != nil {
		return nil, err
	}
	shader, err := file.OnlyShader()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Name, err)
	}
	return shader, nil
}
