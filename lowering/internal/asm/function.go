package asm

import (
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
	"dxil-lsp/lowering/internal/module"
)

// Add prints a function whose values have their final names. It keeps nothing of the function.
func (p *Printer) Add(f *module.Function) {
	l := &p.code
	l.endLine(nil, false)
	l.text("define ", p.spell(f.Result), " ", ir.MakeName('@', f.Name), "(")
	l.list(f.Params)
	l.text(") {")
	l.endLine(f.Header, false)
	for i, block := range f.Blocks {
		l.label(block, i == 0)
		for _, v := range block.Values {
			p.m.Poll()
			l.statement(v)
			l.endLine(v.Source, true)
		}
	}
	l.text("}")
	l.endLine(p.m.Source.FunctionOf(f.Header).Last(), false)
}

func (l *listing) label(block *ssa.Block, isEntry bool) {
	if !isEntry {
		l.endLine(nil, false)
	}
	switch {
	case block.Name != "":
		l.text(ir.MakeName('%', block.Name)[1:], ":")
	case isEntry:
		return
	default: // LLVM 3.7 cannot read a numbered label
		l.text("; <label>:")
		l.number(int64(block.Number()))
	}
	l.endLine(block.Source, true)
}

func (w *writer) statement(v *ssa.Value) {
	w.text("  ")
	if v.Op == ssa.Comment {
		w.text("; ", gapMark, ": ", v.Text)
		return
	}
	if v.Op == ir.Call {
		w.declare(v)
	}
	if v.Type != ir.Void {
		w.value(v)
		w.text(" = ")
	}
	w.text(v.Op.String())
	w.flags(v)
	if v.Op != ir.Unreachable {
		w.text(" ")
		w.operands(v)
	}
	for attached := v.Attached; attached != nil; attached = attached.Next {
		w.text(", ", attached.Kind, " ", w.node(attached.Tuple))
	}
	if call := module.OpCall(v); call.Operation != nil {
		w.text(w.callComment(call))
	}
}

// flags writes those that LLVM 3.7 knows, on the instructions on which it knows them.
func (w *writer) flags(v *ssa.Value) {
	write := func(flag ir.Flags, word string) {
		if v.Flags&flag != 0 {
			w.text(word)
		}
	}
	switch v.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Shl:
		write(ir.NUW, " nuw")
		write(ir.NSW, " nsw")
	case ir.UDiv, ir.SDiv, ir.LShr, ir.AShr:
		write(ir.Exact, " exact")
	case ir.GetElementPtr:
		write(ir.InBounds, " inbounds")
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem, ir.FNeg, ir.FCmp:
		write(ir.Fast, " fast")
	}
}

func (w *writer) operands(v *ssa.Value) {
	if v.Op.IsComparison() || v.Op == ir.AtomicRMW {
		w.text(v.Text, " ")
	}
	switch {
	case v.Op.IsBinary() || v.Op.IsComparison() || v.Op == ir.ExtractValue || v.Op == ir.InsertValue:
		last := len(v.Args) - 1
		w.list(v.Args[:last])
		w.text(", ")
		w.value(v.Args[last])
	case v.Op.IsCast():
		w.list(v.Args)
		w.text(" to ", w.spell(v.Type))
	case v.Op.IsTerminator():
		w.terminator(v)
	case v.Op.IsMemoryOperation():
		w.memoryOperands(v)
	case v.Op == ir.Call:
		w.text(w.spell(v.Type), " ", v.Text, "(")
		w.list(v.Args)
		w.text(")")
	case v.Op == ir.Phi:
		w.phi(v)
	default:
		w.list(v.Args)
	}
}

func (w *writer) memoryOperands(v *ssa.Value) {
	switch v.Op {
	case ir.Alloca:
		w.typ(v.Elem)
	case ir.Load:
		w.text(w.spell(v.Type), ", ")
	case ir.GetElementPtr:
		w.text(w.spell(v.Elem), ", ")
	}
	w.list(v.Args)
	switch v.Op {
	case ir.AtomicRMW:
		w.text(" seq_cst")
	case ir.CmpXchg:
		w.text(" seq_cst seq_cst")
	default:
		w.alignment(v)
	}
}

func (w *writer) phi(v *ssa.Value) {
	w.typ(v.Type)
	for i, arg := range v.Args {
		if i > 0 {
			w.text(",")
		}
		w.text(" [ ")
		w.value(arg)
		w.text(", ")
		w.block(v.Targets[i])
		w.text(" ]")
	}
}

func (w *writer) terminator(v *ssa.Value) {
	target := func(before string, i int) {
		w.text(before, "label ")
		w.block(v.Targets[i])
	}
	switch {
	case v.Op == ir.Ret && len(v.Args) == 0:
		w.text("void")
	case v.Op == ir.Br && len(v.Args) == 0:
		target("", 0)
	case v.Op == ir.Switch:
		w.typed(v.Args[0])
		target(", ", 0)
		w.text(" [")
		for i := 1; i < len(v.Args); i++ {
			w.text(" ")
			w.typed(v.Args[i])
			target(", ", i)
		}
		w.text(" ]")
	default:
		w.list(v.Args)
		for i := range v.Targets {
			target(", ", i)
		}
	}
}

type callCommentKey struct {
	op         *dxil.Op
	annotation dxil.Properties
}

// callComment returns what dxc -Fc writes after the call of an operation.
func (p *Printer) callComment(call module.Call) string {
	key := callCommentKey{op: call.Operation}
	if call.Role == dxil.Annotates {
		key.annotation = module.Annotation(call)
	}
	if p.callComments[key] == "" {
		text := "  ; " + key.op.Name + "(" + strings.Join(key.op.ParamNames(), ",") + ")"
		if call.Role == dxil.Annotates {
			text += "  resource: " + key.annotation.String()
		}
		p.callComments[key] = text
	}
	return p.callComments[key]
}
