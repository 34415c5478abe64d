package check

import (
	"cmp"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// Positions in the Args of instructions.
const (
	storedValue  = 0
	storeAddress = 1
	atomicValue  = 1
	basePointer  = 0 // of a getelementptr
)

// accessByPointer judges a load, a store, an atomic update or a copy as the operation that it will become.
func (r *reporter) accessByPointer(u *use, t resource.Target) {
	kind := t.Shape().Kind
	if kind == dxil.SamplerKind || kind.IsCube() || kind.IsFeedback() {
		r.report(codeInvalidAccess, u.location(), "%s has no elements to point to; sample it instead", subject(t))
		return
	}
	operation := u.pointerUse(kind)
	offset, isConstant := r.locate(&operation, u, kind)
	if v := operation.CheckResource("handle", t.Shape().Properties, r.Model); v != nil {
		r.reportAbout(subject(t), v, u.location())
		return
	}
	if v := cmp.Or(operation.CheckPointerData(), checkDeclaredData(t)); v != nil {
		r.reportUnfit(codeInvalidAccess, u.location(), "%s", v.Message)
		return
	}
	if operation.Overload == nil {
		return
	}
	v := t.Shape().CheckPointerType(operation.Overload)
	if v == nil && isConstant {
		v = t.Shape().CheckPointerOffset(offset, operation.Overload)
	}
	if v != nil {
		r.reportUnfit(codesByViolation[v.Kind], u.location(), "%s %s", subject(t), v.Message)
	}
}

// checkDeclaredData judges the elements of a structured or typed resource, which no widening of a load can mend.
func checkDeclaredData(t resource.Target) *dxil.Violation {
	shape := t.Shape()
	if shape.Kind != dxil.StructuredBuffer && !shape.Kind.IsTyped() || shape.ElementType() == nil {
		return nil
	}
	return dxil.CheckResourceData(shape.ElementType())
}

func (u *use) pointerUse(kind dxil.Kind) dxil.Use {
	s := u.Stmt()
	switch {
	case s.Op == ir.Load:
		return dxil.PointerUse(s.Op, u.Step().Type, kind)
	case s.Op == ir.Store:
		return dxil.PointerUse(s.Op, s.Args[storedValue].Type, kind)
	case u.Kind == dxil.Read: // a copy, which moves bytes of no type
		return dxil.PointerUse(ir.Load, nil, kind)
	case u.Kind == dxil.Write:
		return dxil.PointerUse(ir.Store, nil, kind)
	case s.Op == ir.CmpXchg:
		return dxil.PointerUse(s.Op, s.Args[atomicValue].Type, kind)
	}
	operation := dxil.PointerUse(ir.AtomicRMW, u.Step().Type, kind)
	code, _ := dxil.AtomicCode(s.Variant.String()) // 0 for dx.interlocked.*, which like add is no exchange
	operation.Set("op", dxil.IntOperand(int64(code)))
	return operation
}

// locate adds the constant parts of the address to an operation, where the pointer is plain enough:
//
//	%element = call ptr @llvm.dx.resource.getpointer(%handle, i32 6)
//	%field = getelementptr i8, ptr %element, i32 12
//
// It returns the offset in bytes from the start of the element or else of the resource, if that is constant.
func (r *reporter) locate(operation *dxil.Use, u *use, kind dxil.Kind) (offset int64, isConstant bool) {
	if operation.Overload == nil {
		return 0, false
	}
	if kind == dxil.CBuffer {
		if member, ok := r.addressOf(u.Site, u.Position); ok {
			return r.memberOffset(member.variable) + member.offset, member.isConstant
		}
	}
	pointer, ok := u.Definition(u.Position)
	if ok && pointer.Step().Op == ir.GetElementPtr {
		r.revisit()
		offset, ok = r.constantOffset(pointer.Stmt())
		if ok {
			pointer, ok = pointer.Definition(basePointer)
		}
	}
	if !ok || pointer.Step().Role() != dxil.Points || r.Layout.Size(operation.Overload) == 0 {
		return 0, false
	}
	if kind == dxil.StructuredBuffer {
		operation.Set("offset", dxil.IntOperand(offset))
	}
	if kind == dxil.StructuredBuffer || kind.IsTyped() {
		return offset, true
	}
	r.revisit()
	start, isConstant := constantIndex(pointer)
	if isConstant {
		operation.Set("index", dxil.IntOperand(start+offset))
		operation.Set("row", dxil.IntOperand((start+offset)/dxil.RowSize))
	}
	return start + offset, isConstant
}

// constantIndex returns the index of a getpointer, which is 0 for getbasepointer.
func constantIndex(pointer fact.Site) (int64, bool) {
	if position := pointer.Call().Position("index"); position != 0 {
		return pointer.Constant(position)
	}
	return 0, true
}
