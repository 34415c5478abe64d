package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// The rules here concern the order and number of operations in one function of finished DXIL.

// A sequence holds some calls of one function by their opcodes, in source order. They are all seen after every edit.
type sequence map[dxil.Opcode][]*ir.Stmt

func (r *reporter) outOfSequence(c *call) {
	if !r.isFinishedDXIL || c.Op == nil || c.Intrinsic != nil {
		return
	}
	switch code := c.Op.Code; code {
	case dxil.OpSetMeshOutputCounts, dxil.OpGetMeshPayload, dxil.OpDispatchMesh,
		dxil.OpEmitIndices, dxil.OpStoreVertexOutput, dxil.OpStorePrimitiveOutput:
		r.revisit()
		header := c.Function.Header
		if r.sequences[header] == nil {
			r.sequences[header] = sequence{}
		}
		r.sequences[header][code] = append(r.sequences[header][code], c.Stmt)
	case dxil.OpOutputComplete:
		r.useAfterComplete(c)
	case dxil.OpCheckAccessFullyMapped:
		r.foreignStatus(c)
	}
}

// precedes reports whether every path to one instruction passes another first.
func precedes(fn *ir.Function, first, second *ir.Stmt) bool {
	if a, b := fn.BlockOf(first), fn.BlockOf(second); a != b {
		return fn.Graph().Dominators().Dominates(a, b)
	}
	return ir.Compare(first, second) < 0
}

func (r *reporter) useAfterComplete(c *call) {
	records := c.Operand("output")
	if records == nil || records.Kind != ir.LocalName {
		return
	}
	r.revisit()
	for user, ref := range r.Module.UsesOf(records.Text, c.Function) {
		if !user.Op.IsInstruction() || !precedes(c.Function, c.Stmt, user) {
			continue
		}
		d := r.report(codeInvalidSequence, fact.Location{Stmt: user, Span: ref.Span},
			"%s is used after its records were handed on; move OutputComplete below this", records.Text)
		if d != nil {
			d.note(fact.HeadOf(c.Stmt), "they are handed on here")
		}
	}
}

func (r *reporter) foreignStatus(c *call) {
	status := c.Operand("status")
	if status == nil {
		return
	}
	r.revisit()
	definition := c.Function.Lookup(status.Text)
	isBroken := status.Kind == ir.LocalName && (definition == nil || definition.Op == ir.Bad)
	if !isBroken && (definition == nil || !dxil.ExtractsStatus(r.Module, definition)) {
		r.report(codeInvalidCall, fact.UpToOperand(c.Stmt, c.Position("status")),
			"%s is not the status of a read; pass the last field of a load's or a sample's result", status.Text)
	}
}

func (r *reporter) invalidSequences() {
	if !r.isFinishedDXIL {
		return
	}
	entries := r.Entries()
	for i := range entries {
		entry := &entries[i]
		header := entry.Function.Header
		switch entry.Stage {
		case dxil.Mesh:
			r.meshSequence(entry, r.Module.FunctionOf(header), r.sequences[header])
		case dxil.Amplification:
			r.amplificationSequence(entry, r.Module.FunctionOf(header), r.sequences[header])
		}
	}
}

// onlyCall returns the first call of an operation, or nil, and reports the others.
func (r *reporter) onlyCall(calls sequence, code dxil.Opcode) *ir.Stmt {
	if len(calls[code]) == 0 {
		return nil
	}
	first := calls[code][0]
	for _, again := range calls[code][1:] {
		d := r.report(codeInvalidSequence, fact.HeadOf(again), "a shader may call %s only once; merge the calls",
			code.Op().Name)
		if d != nil {
			d.note(fact.HeadOf(first), "the first call")
		}
	}
	return first
}

func (r *reporter) meshSequence(entry *dxil.Entry, fn *ir.Function, calls sequence) {
	if read := r.onlyCall(calls, dxil.OpGetMeshPayload); read != nil {
		r.payloadSize(entry, r.Module.TypeOf(read))
	}
	counts := r.onlyCall(calls, dxil.OpSetMeshOutputCounts)
	for _, code := range []dxil.Opcode{dxil.OpEmitIndices, dxil.OpStoreVertexOutput, dxil.OpStorePrimitiveOutput} {
		for _, write := range calls[code] {
			// Within one block, the validator accepts either order.
			tree, block := fn.Graph().Dominators(), fn.BlockOf(write)
			if counts == nil || tree.Contains(block) && !tree.Dominates(fn.BlockOf(counts), block) {
				r.report(codeInvalidSequence, fact.HeadOf(write),
					"%s can run before SetMeshOutputCounts; call that first, on every path", code.Op().Name)
				break // the rest have the same cure
			}
		}
	}
}

func (r *reporter) amplificationSequence(entry *dxil.Entry, fn *ir.Function, calls sequence) {
	const entryBlock = 0
	dispatch := r.onlyCall(calls, dxil.OpDispatchMesh)
	if dispatch == nil {
		r.report(codeInvalidSequence, fact.HeadOf(fn.Header), "%s never calls DispatchMesh; call it once", entry.Name)
		return
	}
	if !fn.Graph().PostDominators().Dominates(fn.BlockOf(dispatch), entryBlock) {
		r.report(codeInvalidSequence, fact.HeadOf(dispatch),
			"some path through %s avoids DispatchMesh; call it on every path", entry.Name)
	}
	if payload := dxil.CallOf(dispatch).Operand("payload"); payload != nil {
		r.payloadSize(entry, payload.Type)
	}
}

func (r *reporter) payloadSize(entry *dxil.Entry, pointer *ir.Type) {
	if pointer.Kind != ir.KindPointer || pointer.Elem == nil {
		return
	}
	if v := dxil.CheckStatedSize("payload", r.Layout.Size(pointer.Elem), entry.State().PayloadSize); v != nil {
		r.reportEntry(entry, v)
	}
}
