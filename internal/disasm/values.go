package disasm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/ir"
)

// spell returns a name without its sigil, in quotes if it needs them. LLVM 3.7 quotes a "$" too.
func spell(name string) string {
	if strings.Contains(name, "$") {
		return ir.Quote(name)
	}
	return ir.MakeName('%', name)[1:]
}

func (p *printer) list(values []*bitcode.Value, print func(*bitcode.Value)) {
	for i, v := range values {
		p.separate(i)
		print(v)
	}
}

func (p *printer) typedValue(v *bitcode.Value) {
	p.typ(v.Type)
	p.write(" ")
	p.value(v)
}

func (p *printer) value(v *bitcode.Value) {
	p.descend()
	switch v.Kind {
	case bitcode.GlobalValue:
		p.name("@", v)
	case bitcode.LocalValue:
		p.name("%", v)
	case bitcode.Scalar:
		p.write(scalarText(v.Type, v.Bits))
	case bitcode.Undef:
		p.write("undef")
	case bitcode.Null:
		p.null(v.Type)
	case bitcode.Data:
		p.data(v)
	case bitcode.Aggregate:
		open, end := brackets(v.Type)
		p.write(open)
		p.list(v.Operands, p.typedValue)
		p.write(end)
	case bitcode.Expression:
		p.expression(v)
	case bitcode.MetadataValue:
		p.metadata(v.Metadata)
	}
	p.ascend()
}

func (p *printer) name(sigil string, v *bitcode.Value) {
	p.write(sigil)
	if v.Name != "" {
		p.write(spell(v.Name))
	} else {
		p.uint(uint64(v.Number))
	}
}

func (p *printer) null(t *bitcode.Type) {
	if t.Kind == bitcode.PointerType {
		p.write("null")
	} else {
		p.write("zeroinitializer")
	}
}

func (p *printer) data(v *bitcode.Value) {
	element := v.Type.Elem
	if isString := v.Type.Kind == bitcode.ArrayType && element.Bits == 8; isString {
		text := make([]byte, len(v.Elements))
		for i, c := range v.Elements {
			text[i] = byte(c)
		}
		p.write("c", ir.Quote(string(text)))
		return
	}
	open, end := brackets(v.Type)
	p.write(open)
	for i, bits := range v.Elements {
		p.separate(i)
		p.write(element.Name, " ", scalarText(element, bits))
	}
	p.write(end)
}

func (p *printer) expression(v *bitcode.Value) {
	operation := v.Operation
	p.write(operation.Opcode, operation.Keywords, " (")
	p.operands(operation, v.Type)
	p.write(")")
}

// operands writes those of an operation that shows the type of each.
func (p *printer) operands(operation *bitcode.Operation, result *bitcode.Type) {
	if operation.Element != nil {
		p.typ(operation.Element)
		p.write(", ")
	}
	p.list(operation.Operands, p.typedValue)
	if operation.Form == bitcode.CastForm {
		p.write(" to ")
		p.typ(result)
	}
}

func scalarText(t *bitcode.Type, bits uint64) string {
	switch {
	case t.Kind == bitcode.FloatType:
		return floatText(t.Bits, bits)
	case t.Bits == 1:
		return strconv.FormatBool(bits&1 != 0)
	}
	return strconv.FormatInt(ir.SignExtend(int64(bits), min(t.Bits, 64)), 10)
}

// floatText gives six decimals if they are exact, and otherwise the bits of a double.
func floatText(width int, bits uint64) string {
	switch width {
	case 16:
		return fmt.Sprintf("0xH%04X", uint16(bits))
	case 32:
		bits = widen(uint32(bits))
	}
	value := math.Float64frombits(bits)
	decimal := strconv.FormatFloat(value, 'e', 6, 64)
	parsed, err := strconv.ParseFloat(decimal, 64)
	if err == nil && parsed == value && !math.IsInf(value, 0) {
		return decimal
	}
	return fmt.Sprintf("0x%X", bits)
}

// widen turns a float into a double. Unlike the processor, it leaves a signalling NaN as it is.
func widen(bits uint32) uint64 {
	const fractionMask, extraFractionBits, doubleExponentMask = 1<<23 - 1, 29, 0x7FF << 52
	value := float64(math.Float32frombits(bits))
	if !math.IsNaN(value) {
		return math.Float64bits(value)
	}
	return uint64(bits>>31)<<63 | doubleExponentMask | uint64(bits&fractionMask)<<extraFractionBits
}
