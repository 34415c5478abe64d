package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// An address is a pointer that plainly leads into one variable:
//
//	%field = getelementptr i8, ptr @variable, i32 12
type address struct {
	variable   *ir.Stmt // an alloca or a global
	offset     int64
	isConstant bool // the offset is known, since all indices are literals
	isComputed bool // by an instruction, and not only by a constant expression
}

// addressOf follows the pointer at a position of Args back through getelementptr instructions and constants.
func (r *reporter) addressOf(site fact.Site, position int) (a address, ok bool) {
	const maxChain = 16
	a.isConstant = true
	for range maxChain {
		definition, isComputed := site.Definition(position)
		switch {
		case !isComputed:
			if a.isComputed && a.isConstant {
				r.revisit() // to retype an index need not change a step's value
			}
			return r.addressInGlobal(a, &site.Stmt().Args[position])
		case definition.Step().Op == ir.Alloca:
			a.variable = definition.Stmt()
			return a, true
		case definition.Step().Op != ir.GetElementPtr:
			return a, false
		}
		r.advance(&a, definition.Stmt())
		a.isComputed = true
		site, position = definition, basePointer
	}
	return a, false
}

func (r *reporter) addressInGlobal(a address, pointer *ir.Value) (address, bool) {
	for pointer.Kind == ir.Expression && pointer.Expr.Op == ir.GetElementPtr {
		r.advance(&a, pointer.Expr)
		pointer = &pointer.Expr.Args[basePointer]
	}
	if pointer.Kind == ir.GlobalName {
		a.variable = r.Module.Lookup(pointer.Text)
	}
	return a, a.variable != nil && a.variable.Op == ir.GlobalVar
}

func (r *reporter) advance(a *address, gep *ir.Stmt) {
	offset, isConstant := r.constantOffset(gep)
	a.offset += offset
	a.isConstant = a.isConstant && isConstant
}

// constantOffset returns the bytes that a getelementptr adds, if all its indices are literals.
func (r *reporter) constantOffset(gep *ir.Stmt) (offset int64, ok bool) {
	t := gep.Elem
	for i, operand := range gep.Args[basePointer+1:] {
		index, isLiteral := operand.Int()
		switch {
		case !isLiteral:
			return 0, false
		case i == 0:
			offset = index * r.Layout.Size(t)
		default:
			offset += r.Layout.Offset(t, index)
			t = r.Module.Member(t, index)
		}
	}
	return offset, true
}

func pointerPosition(op ir.Op) int {
	if op == ir.Store {
		return storeAddress
	}
	return 0
}

// invalidAddress judges a load, a store or an atomic instruction that reaches no resource.
func (r *reporter) invalidAddress(site fact.Site) {
	if !r.isForValidator {
		return
	}
	position := pointerPosition(site.Step().Op)
	a, ok := r.addressOf(site, position)
	code, message := "", ""
	switch {
	case ok:
		code, message = r.faultOf(a, site)
	case site.Context.Plan.IsLiteral(site.Step(), position) && site.Operand(position).Undefined:
		code, message = codeInvalidInstruction, "the address is a constant that leads to no variable; pass a pointer"
	}
	if code == "" || !r.survives(r.Module.FunctionOf(site.Stmt()), site.Stmt()) {
		return
	}
	r.reportUnfit(code, fact.UpToOperand(site.Stmt(), position), "%s", message)
}

// faultOf returns an empty code if the access is sound.
func (r *reporter) faultOf(a address, site fact.Site) (code, message string) {
	variable := a.variable
	name, space := variable.Name, r.spaceOf(variable)
	isExternal := variable.Op == ir.GlobalVar && len(variable.Args) == 0 && space != dxil.GroupShared
	switch {
	case isExternal && (!r.meansToBeWhole || len(site.Operand(pointerPosition(site.Step().Op)).Targets) > 0):
		return "", ""
	case isExternal && space == dxil.ConstantMemory:
		return codeIncompleteShader, name + " belongs to no cbuffer whose handle is created, so it has no register"
	case isExternal:
		return codeIncompleteShader, name + " is not defined in this module, and DXIL cannot link variables"
	}
	if v := r.violationAt(a, site.Step().Op); v != nil {
		return codesByViolation[v.Kind], v.Message
	}
	return "", ""
}

func (r *reporter) violationAt(a address, op ir.Op) *dxil.Violation {
	name, space := a.variable.Name, r.spaceOf(a.variable)
	switch {
	case op.IsAtomic() && space == 0 && (a.isComputed || a.variable.Op == ir.Alloca): // else see invalidAtomic
		return dxil.CheckAtomicPlace(name, space)
	case op.IsAtomic() && a.isComputed && a.variable.Flags&ir.Constant != 0: // likewise
		return dxil.CheckAtomicOnConstant(name)
	case r.isFinishedDXIL || r.Module.TypedPointers: // DXC has spaces of its own; for bounds, see pastTheEnd
		return nil
	case dxil.CheckAddressSpace(name, space) != nil:
		return dxil.CheckAddressSpace(name, space)
	case space == dxil.GroupShared && len(a.variable.Args) > 0 && holdsData(&a.variable.Args[0]):
		return dxil.CheckGroupSharedInitializer(name)
	}
	return r.checkBounds(a)
}

// checkBounds looks only at the first byte, since an optimiser may read past the end of a variable.
func (r *reporter) checkBounds(a address) *dxil.Violation {
	hasCount := a.variable.Op == ir.Alloca && len(a.variable.Args) > 0
	if !a.isConstant || a.offset == 0 || hasCount {
		return nil
	}
	size := r.Layout.Size(a.variable.Elem)
	if size == 0 { // an array whose length is not stated
		return nil
	}
	return dxil.CheckConstantAddress(a.variable.Name, a.offset, a.offset+1, size)
}

func (r *reporter) spaceOf(variable *ir.Stmt) int {
	if variable.Op == ir.Alloca {
		return 0
	}
	return r.Module.TypeOf(variable).AddrSpace
}

// holdsData reports whether an initializer is anything but zero or undefined.
func holdsData(v *ir.Value) bool {
	elements := v.Elems()
	for i := range elements {
		if holdsData(&elements[i]) {
			return true
		}
	}
	n, _ := v.Int()
	f, _ := v.Float()
	return n != 0 || f != 0
}
