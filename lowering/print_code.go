package lowering

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

const gapPrefix = "NOT LOWERED: "

func (p *printer) signature(f *ssa.Func) string {
	return fmt.Sprintf("%s (%s)", p.typ(f.Result), p.list(f.Params, func(v *ssa.Value) string { return p.typ(v.Type) }))
}

func (p *printer) function(f *ssa.Func) []Line {
	p.nameLocals(f)
	header := fmt.Sprintf("define %s %s(%s) {", p.typ(f.Result), ir.MakeName('@', f.Name), p.list(f.Params, p.typed))
	lines := []Line{{Text: header, Source: f.Header}}
	for i, block := range f.Blocks {
		if i > 0 {
			lines = append(lines, Line{})
		}
		if label := p.locals[block]; !ir.IsNumbered(label) {
			lines = append(lines, Line{label[1:] + ":", block.Source, true})
		} else if i > 0 { // LLVM 3.7 cannot read a numbered label
			lines = append(lines, Line{"; <label>:" + label[1:], block.Source, true})
		}
		for _, v := range slices.DeleteFunc(slices.Clone(block.Values), isFixedElement) {
			if v.Op == ir.Call && !p.declare(v) {
				lines = append(lines, p.gap(v.Source, "calls of "+v.Text+" disagree on its type"))
			}
			if v.Op == ssa.Comment {
				lines = append(lines, p.gap(v.Source, v.Text))
			} else if v.Type == ir.Void {
				lines = append(lines, Line{"  " + p.instruction(v), v.Source, true})
			} else {
				lines = append(lines, Line{"  " + p.locals[v] + " = " + p.instruction(v), v.Source, true})
			}
		}
	}
	return append(lines, Line{Text: "}", Source: p.source.FunctionOf(f.Header).Last()})
}

func (p *printer) gap(source *ir.Stmt, reason string) Line {
	reason = analysis.Printable(reason)
	_, isReported := slices.BinarySearchFunc(p.errors, source, func(d analysis.Diagnostic, s *ir.Stmt) int { return ir.Compare(d.Stmt, s) })
	p.gaps = append(p.gaps, Gap{source, reason, isReported})
	return Line{"  ; " + gapPrefix + reason, source, true}
}

func (p *printer) nameLocals(f *ssa.Func) {
	p.locals = map[any]string{}
	taken, next := map[string]bool{}, 0
	name := func(local any, stem string) {
		if stem == "" {
			p.locals[local] = "%" + strconv.Itoa(next)
			next++
		} else {
			p.locals[local] = ir.MakeName('%', unique(stem, taken))
		}
	}
	for _, param := range f.Params {
		name(param, param.Name)
	}
	for _, block := range f.Blocks {
		name(block, block.Name)
		for _, v := range block.Values {
			if v.Type != ir.Void && !isFixedElement(v) {
				name(v, v.Name)
			}
		}
	}
}

func (p *printer) list(values []*ssa.Value, spell func(*ssa.Value) string) string {
	var list strings.Builder
	for i, v := range values {
		if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(spell(v))
	}
	return list.String()
}

func (p *printer) typed(v *ssa.Value) string { return p.typ(v.Type) + " " + p.value(v) }

func (p *printer) value(v *ssa.Value) string {
	switch v.Kind {
	case ssa.Global:
		return p.global(v)
	case ssa.Int:
		if v.Type == ir.I1 {
			return strconv.FormatBool(v.Int != 0)
		}
		return strconv.FormatInt(v.Int, 10)
	case ssa.Float:
		return floatLiteral(v)
	case ssa.Zero:
		if v.Type.Kind == ir.KindPointer {
			return "null"
		}
		return "zeroinitializer"
	case ssa.Bytes:
		return "c" + ir.Quote(v.Text)
	case ssa.Composite:
		return p.aggregate(v)
	}
	if name := p.locals[v]; name != "" {
		return name
	}
	if isFixedElement(v) {
		return fmt.Sprintf("getelementptr inbounds (%s, %s)", p.typ(v.Elem), p.list(v.Args, p.typed))
	}
	return "undef"
}

// isFixedElement finds the addresses to print as constants. As an instruction, an element of an unbounded
// resource array, [0 x T], is out of bounds to the validator.
func isFixedElement(v *ssa.Value) bool {
	return v.Is(ir.GetElementPtr) && v.Args[0].Aux != nil && len(v.Args) == 3 && v.Args[0].Kind == ssa.Global && v.Args[2].Kind == ssa.Int
}

func (p *printer) aggregate(v *ssa.Value) string {
	members := p.list(v.Args, p.typed)
	switch body := p.source.Underlying(v.Type); {
	case body.Kind == ir.KindVector:
		return "<" + members + ">"
	case body.Kind == ir.KindArray:
		return "[" + members + "]"
	case body.Packed:
		return "<{ " + members + " }>"
	}
	return "{ " + members + " }"
}

// floatLiteral writes decimals only where LLVM reads them back exactly.
func floatLiteral(v *ssa.Value) string {
	if v.Type == ir.Half {
		return fmt.Sprintf("0xH%04X", ssa.FloatBits(v.Float, 16))
	}
	decimal := strconv.FormatFloat(v.Float, 'e', 6, 64)
	if back, err := strconv.ParseFloat(decimal, 64); err == nil && back == v.Float && !math.IsInf(back, 0) {
		return decimal
	}
	return fmt.Sprintf("0x%016X", math.Float64bits(v.Float))
}

// flagsOf keeps the flags that LLVM 3.7 knows, on the instructions on which it knows them.
func flagsOf(v *ssa.Value) (words string) {
	wraps := v.Op == ir.Add || v.Op == ir.Sub || v.Op == ir.Mul || v.Op == ir.Shl
	for _, f := range []struct {
		flag    ir.Flags
		word    string
		applies bool
	}{
		{ir.NUW, " nuw", wraps}, {ir.NSW, " nsw", wraps}, {ir.InBounds, " inbounds", v.Op == ir.GetElementPtr},
		{ir.Exact, " exact", v.Op == ir.UDiv || v.Op == ir.SDiv || v.Op == ir.LShr || v.Op == ir.AShr},
		{ir.Fast, " fast", v.Op.IsFloatArithmetic() || v.Op == ir.FCmp},
	} {
		if f.applies && v.Flags&f.flag != 0 {
			words += f.word
		}
	}
	return words
}

func (p *printer) instruction(v *ssa.Value) string {
	head, args := v.Op.String()+flagsOf(v)+" ", v.Args
	label := func(i int) string { return "label " + p.locals[v.Targets[i]] }
	switch op := v.Op; {
	case op.IsBinary():
		return head + p.typed(args[0]) + ", " + p.value(args[1])
	case op.IsCast():
		return head + p.typed(args[0]) + " to " + p.typ(v.Type)
	case op == ir.ICmp || op == ir.FCmp:
		return head + v.Text + " " + p.typed(args[0]) + ", " + p.value(args[1])
	case op == ir.Call:
		return head + p.typ(v.Type) + " " + v.Text + "(" + p.list(args, p.typed) + ")" + callComment(v)
	case op == ir.Alloca:
		return head + p.typ(v.Elem) + alignment(v)
	case op == ir.Load:
		return head + p.typ(v.Type) + ", " + p.typed(args[0]) + alignment(v)
	case op == ir.GetElementPtr && v.Aux == (nonUniformMark{}):
		return head + p.typ(v.Elem) + ", " + p.list(args, p.typed) + ", !dx.nonuniform " + p.node(nil, word(1))
	case op == ir.GetElementPtr:
		return head + p.typ(v.Elem) + ", " + p.list(args, p.typed)
	case op == ir.AtomicRMW:
		return head + v.Text + " " + p.list(args, p.typed) + " seq_cst"
	case op == ir.CmpXchg:
		return head + p.list(args, p.typed) + " seq_cst seq_cst"
	case op == ir.ExtractValue || op == ir.InsertValue:
		return head + p.list(args[:len(args)-1], p.typed) + ", " + p.value(args[len(args)-1])
	case op == ir.Phi:
		edges := make([]string, len(args))
		for i, arg := range args {
			edges[i] = "[ " + p.value(arg) + ", " + p.locals[v.Targets[i]] + " ]"
		}
		return head + p.typ(v.Type) + " " + strings.Join(edges, ", ")
	case op == ir.Switch:
		head += p.typed(args[0]) + ", " + label(0) + " ["
		for i := 1; i < len(args); i++ {
			head += " " + p.typed(args[i]) + ", " + label(i)
		}
		return head + " ]"
	case op == ir.Br && len(args) == 0:
		return head + label(0)
	case op == ir.Br:
		return head + p.typed(args[0]) + ", " + label(0) + ", " + label(1)
	case op == ir.Ret && len(args) == 0:
		return head + "void"
	}
	return strings.TrimSpace(head + p.list(args, p.typed) + alignment(v))
}

// callComment is what dxc -Fc writes after a call.
func callComment(v *ssa.Value) string {
	op := opOf(v)
	if op == nil {
		return ""
	}
	comment := "  ; " + op.Name + "(" + strings.Join(op.ParamNames(), ",") + ")"
	if op.Code == dxil.OpAnnotateHandle {
		comment += "  resource: " + annotationOf(v).String()
	}
	return comment
}
