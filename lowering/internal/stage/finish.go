package stage

import (
	"cmp"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/signature"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// Finish completes the signatures from the final code, and applies the validator's rules that concern both.
func (s *Shader) Finish() {
	s.uses = map[dxil.Opcode]*ssa.Value{}
	usage := signature.NewUsage()
	for v := range s.code.Instructions {
		op := module.OpOf(v)
		if op == nil {
			continue
		}
		s.uses[op.Code] = cmp.Or(s.uses[op.Code], v)
		usage.FirstCalls[op.Code] = s.uses[op.Code].Source
		if s.Declared != nil && (op.Code == dxil.OpLoadInput || op.Code == dxil.OpStoreOutput) {
			s.markUsed(v)
		}
	}
	for _, e := range s.Output {
		usage.Written[e] = e.Used
	}
	s.checkDeclared()
	s.Problems = append(s.Problems, s.CheckUsage(usage, s.stage)...)
	s.declareSampleIndex()
	if s.target.Validator < validatorWithUsageMasks {
		s.forgetUsage()
	}
}

func (s *Shader) markUsed(call *ssa.Value) {
	r := s.referenceOf(call)
	r.element.Used |= 1 << r.column
	if r.row.Kind != ssa.Int {
		r.element.Indexed |= 1 << r.column
	} else if err := r.element.CheckRow(r.row.Int); err != nil {
		s.report(call.Source, "%v", err)
	}
}

func (s *Shader) forgetUsage() {
	for _, elements := range []signature.Signature{s.Input, s.Output} {
		for _, e := range elements {
			e.Used = 0
		}
	}
}

func (s *Shader) checkDeclared() {
	call := cmp.Or(s.uses[dxil.OpLoadInput], s.uses[dxil.OpStoreOutput])
	switch {
	case call == nil || s.Declared != nil || len(s.Problems) > 0:
	case s.stage == dxil.NoStage:
		s.report(call.Source, "only an entry point has inputs and outputs, and %s is none", s.code.Header.Name)
	default:
		const format = "%s uses inputs or outputs, but !dx.semantic.signatures does not declare them"
		s.report(call.Source, format, s.code.Header.Name)
	}
}

// declareSampleIndex adds the element by which the runtime knows to run the shader once for each sample.
func (s *Shader) declareSampleIndex() {
	call := s.uses[dxil.OpSampleIndex]
	if call == nil || s.stage != dxil.Pixel || s.Input.With(signature.SampleIndex) != nil {
		return
	}
	s.Input = append(s.Input, &signature.Element{
		ID: len(s.Input), Semantic: signature.SampleIndex.String(), Indices: []int{0},
		SystemValue: signature.SampleIndex, Type: dxil.U32, Interpolation: signature.Constant,
		Rows: 1, Columns: 1, StartRow: signature.Unplaced, StartColumn: signature.Unplaced,
		Point: signature.Point{Stage: s.stage, Side: signature.Input}, Stmt: call.Source,
	})
}

// Flags returns the shader flags that the signatures and system values imply. It is valid after [Shader.Finish].
func (s *Shader) Flags() (flags dxil.ShaderFlags) {
	has := func(elements signature.Signature, value signature.SystemValue) bool {
		return elements.With(value) != nil
	}
	hasArrayIndex := func(elements signature.Signature) bool {
		return has(elements, signature.RenderTargetArrayIndex) || has(elements, signature.ViewportArrayIndex)
	}
	// Geometry shaders could always write an array index, and pixel shaders read one.
	readsIndexEarly := hasArrayIndex(s.Input) && s.stage != dxil.Pixel
	writesIndexEarly := hasArrayIndex(s.Output) && s.stage != dxil.Geometry
	knowsBarycentrics := s.target.Validator >= validatorWithBarycentrics
	readsDrawStart := s.uses[dxil.OpStartVertexLocation] != nil || s.uses[dxil.OpStartInstanceLocation] != nil
	for flag, isNeeded := range map[dxil.ShaderFlags]bool{
		dxil.FlagViewportIndex:       readsIndexEarly || writesIndexEarly,
		dxil.FlagStencilRef:          has(s.Output, signature.StencilRef),
		dxil.FlagShadingRate:         has(s.Input, signature.ShadingRate) || has(s.Output, signature.ShadingRate),
		dxil.FlagBarycentrics:        has(s.Input, signature.Barycentrics) && knowsBarycentrics,
		dxil.FlagInnerCoverage:       s.uses[dxil.OpInnerCoverage] != nil,
		dxil.FlagViewID:              s.uses[dxil.OpViewID] != nil,
		dxil.FlagExtendedCommandInfo: readsDrawStart,
	} {
		if isNeeded {
			flags |= flag
		}
	}
	return flags
}
