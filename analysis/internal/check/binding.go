package check

import (
	"fmt"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/fix"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
)

// whereBound is where a fault of a whole resource is reported.
func (r *reporter) whereBound(x *resource.Resource) fact.Location {
	at := r.BindingOf(x)
	if at == x.Record {
		return fact.WholeOf(at)
	}
	return fact.HeadOf(at)
}

func (r *reporter) overlaps() {
	facts := r.Facts
	for _, x := range r.Resources {
		other := x.Overlapped
		if other == nil || r.counts[codeOverlappingBinding] > MaxDiagnostics {
			continue
		}
		d := r.report(codeOverlappingBinding, r.whereBound(x),
			"%s overlaps %s at %s%d; move one of them to free registers",
			x, other, x.Class.Letter(), max(x.Lower, other.Lower))
		if d != nil {
			d.note(fact.HeadOf(r.BindingOf(other)), "%s is bound here", other)
			d.fixes = func() []fix.Fix { return fix.Move(facts, x) }
		}
	}
}

func (r *reporter) rangesPastTheEnd() {
	facts := r.Facts
	for _, x := range r.Resources {
		if !x.Bound || x.Upper() <= dxil.MaxRegister {
			continue
		}
		at := r.whereBound(x)
		if x.Record != nil && x.Creation != nil {
			at = fact.HeadOf(x.Creation)
		}
		d := r.report(codeInvalidBinding, at, "%s runs past the last register, %s%d; lower its start or shorten it",
			x, x.Class.Letter(), uint32(dxil.MaxRegister))
		if d != nil {
			d.fixes = func() []fix.Fix { return fix.Move(facts, x) }
		}
	}
}

func (r *reporter) exhaustion() {
	facts := r.Facts
	for _, x := range r.Unplaced {
		d := r.report(codeImplicitBindingExhausted, r.whereBound(x),
			"%s needs %s, and space%d has none; use another space, or bound an unbounded array", x, roomFor(x), x.Space)
		if d != nil {
			d.fixes = func() []fix.Fix { return fix.BindExplicitly(facts, x) }
		}
	}
}

func roomFor(x *resource.Resource) string {
	switch x.Size {
	case dxil.Unbounded:
		return fmt.Sprintf("all %s registers from some point on", x.Class.Letter())
	case 1:
		return fmt.Sprintf("a free %s register", x.Class.Letter())
	}
	return fmt.Sprintf("%d free %s registers in a row", x.Size, x.Class.Letter())
}

func (r *reporter) malformedCreation(h *handle) {
	if len(h.Targets) > 0 {
		return
	}
	call, at := h.Call(), fact.HeadOf(h.Stmt())
	if call.Intrinsic != nil {
		_, err := dxil.PropertiesOf(h.Step().Type, r.Module, r.Layout)
		if err != nil {
			r.report(codeInvalidBinding, at, "the handle type is malformed: %v", err)
		}
	}
	if operand := call.Operand("range"); operand != nil {
		_, isRange := dxil.ReadResBind(operand)
		if !isRange {
			r.report(codeInvalidBinding, at,
				"the range is malformed; pass a constant with a class from 0 to 3, and its bounds in order")
		}
	}
}

func (r *reporter) indexOutOfRange(h *handle) {
	for _, t := range h.Targets {
		x := t.Resource
		index, known := t.Index()
		last := int64(min(x.Upper(), dxil.MaxRegister)) - int64(x.Lower)
		if !x.Bound {
			last = int64(x.Size - 1)
		}
		if !known || 0 <= index && index <= last || x.Heap || t.Creation != h.Stmt() || h.hasMeaninglessIndex() {
			continue
		}
		var d *Diagnostic
		at := fact.HeadOf(h.Stmt())
		if h.Step().Role().HasAbsoluteIndex() {
			d = r.report(codeIndexOutOfRange, at,
				"register %s%d is outside %s; in DXIL the index is an absolute register",
				x.Class.Letter(), int64(x.Lower)+index, x)
		} else {
			d = r.report(codeIndexOutOfRange, at, "index %d is outside %s; use an index from 0 to %d", index, x, last)
		}
		if d != nil {
			r.noteIndexSuppliers(d, h.Site)
		}
	}
}

// hasMeaninglessIndex reports whether the index is computed where control never comes,
// as `if (i < 4) B[i]` is in a helper that is passed 7.
func (h *handle) hasMeaninglessIndex() bool {
	_, isComputed := h.Definition(h.Call().Position("index"))
	return isComputed && !h.Reached()
}

func (r *reporter) noteIndexSuppliers(d *Diagnostic, creation fact.Site) {
	position := creation.Call().Position("index")
	if position == 0 {
		return
	}
	for _, supplier := range r.Suppliers(fact.Node{Site: creation, Position: position}) {
		if supplier.Stmt() != creation.Stmt() {
			d.note(supplier.Location(), "the index is passed here")
		}
	}
}
