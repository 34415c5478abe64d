package asm

import (
	"fmt"
	"math"
	"strconv"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// A writer appends to a line.
type writer struct {
	*Printer
	buffer []byte
}

func (w *writer) text(parts ...string) {
	for _, part := range parts {
		w.buffer = append(w.buffer, part...)
	}
}

func (w *writer) number(n int64) { w.buffer = strconv.AppendInt(w.buffer, n, 10) }
func (w *writer) typ(t *ir.Type) { w.text(w.spell(t)) }

func (w *writer) typed(v *ssa.Value) {
	w.text(w.spell(v.Type), " ")
	w.value(v)
}

func (w *writer) list(values []*ssa.Value) {
	for i, v := range values {
		if i > 0 {
			w.text(", ")
		}
		w.typed(v)
	}
}

func (w *writer) alignment(v *ssa.Value) {
	if v.Align != 0 {
		w.text(", align ")
		w.number(int64(v.Align))
	}
}

func (w *writer) block(b *ssa.Block) { w.local(b.Name, b.Number()) }

func (w *writer) local(name string, number int) {
	if name != "" {
		w.buffer = ir.AppendName(w.buffer, '%', name)
		return
	}
	w.text("%")
	w.number(int64(number))
}

func (w *writer) value(v *ssa.Value) {
	switch v.Kind {
	case ssa.Instruction, ssa.Param:
		w.local(v.Name, v.Number())
	case ssa.Global:
		w.text(w.global(v))
	case ssa.Int:
		w.integer(v)
	case ssa.Float:
		w.text(floatLiteral(v))
	case ssa.Zero:
		w.text(zeroLiteral(v.Type))
	case ssa.Undef, ssa.Unused:
		w.text("undef")
	case ssa.Bytes:
		w.text("c", ir.Quote(v.Text))
	case ssa.Composite:
		w.aggregate(v)
	case ssa.Expression:
		w.text(v.Op.String())
		w.flags(v)
		w.text(" (")
		w.operands(v)
		w.text(")")
	}
}

func (w *writer) integer(v *ssa.Value) {
	if v.Type == ir.I1 {
		w.buffer = strconv.AppendBool(w.buffer, v.Int != 0)
	} else {
		w.number(v.Int)
	}
}

func zeroLiteral(t *ir.Type) string {
	if t.Kind == ir.KindPointer {
		return "null"
	}
	return "zeroinitializer"
}

func (w *writer) aggregate(v *ssa.Value) {
	opening, closing := "{ ", " }"
	body := w.m.BodyOf(v.Type)
	switch {
	case body.Kind == ir.KindVector:
		opening, closing = "<", ">"
	case body.Kind == ir.KindArray:
		opening, closing = "[", "]"
	case body.Packed:
		opening, closing = "<{ ", " }>"
	}
	w.text(opening)
	w.list(v.Args)
	w.text(closing)
}

// floatLiteral writes decimals only where LLVM reads them back exactly.
func floatLiteral(v *ssa.Value) string {
	f := v.Float()
	switch {
	case v.Type == ir.Half:
		return fmt.Sprintf("0xH%04X", v.Bits())
	case v.Type == ir.Float && math.IsNaN(f): // converting it would change a signalling one
		const exponent, fractionMask, addedBits = 0x7FF << 52, 1<<23 - 1, 52 - 23
		return fmt.Sprintf("0x%016X", v.Bits()>>31<<63|exponent|v.Bits()&fractionMask<<addedBits)
	}
	decimal := strconv.FormatFloat(f, 'e', 6, 64)
	if back, err := strconv.ParseFloat(decimal, 64); err == nil && back == f && !math.IsInf(f, 0) {
		return decimal
	}
	return fmt.Sprintf("0x%016X", math.Float64bits(f))
}
