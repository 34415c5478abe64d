package bitcode

var (
	orderings       = []string{1: " unordered", " monotonic", " acquire", " release", " acq_rel", " seq_cst"}
	atomicOperators = []string{
		" xchg", " add", " sub", " and", " nand", " or", " xor", " max", " min", " umax", " umin",
	}
)

// readAlloca reads [type, type of count, count, alignment and flags].
func (d *bodyDecoder) readAlloca(r *record) (*Instruction, *Type) {
	const inAllocaFlag, explicitTypeFlag = 1 << 5, 1 << 6
	t := d.nextType(r)
	in := instruction("alloca", d.typedAbsoluteValue(r))
	flags := r.next()
	if flags&explicitTypeFlag == 0 {
		t = d.elementOf(t)
	}
	in.Element = t
	in.Keywords = keywordIf(flags&inAllocaFlag != 0, " inalloca")
	in.Align = d.alignment(flags &^ (inAllocaFlag | explicitTypeFlag))
	return in, pointerTo(t, 0)
}

// readAddress reads [inbounds, element type, base, index...].
func (d *bodyDecoder) readAddress(r *record) (*Instruction, *Type) {
	isInbounds := r.next() != 0
	r.next() // the base points to it
	operands := []*Value{d.operand(r)}
	for r.more() {
		operands = append(operands, d.operand(r))
	}
	in := &Instruction{Operation: d.addressOperation(isInbounds, operands)}
	return in, d.addressType(&in.Operation)
}

// readLoad reads [address, type, access].
func (d *bodyDecoder) readLoad(r *record) (*Instruction, *Type) {
	in := instruction("load", d.operand(r))
	in.Element = d.nextType(r)
	d.readAccess(r, in, r.code == atomicLoadCode)
	return in, in.Element
}

// readStore reads [address, value, access].
func (d *bodyDecoder) readStore(r *record) (*Instruction, *Type) {
	address := d.operand(r)
	in := instruction("store", d.operand(r), address)
	d.readAccess(r, in, r.code == atomicStoreCode)
	return in, &voidType
}

// readAccess reads [alignment, volatile], and for an atomic access [ordering, scope].
func (d *bodyDecoder) readAccess(r *record, in *Instruction, isAtomic bool) {
	in.Align = d.alignment(r.next())
	in.Keywords = keywordIf(isAtomic, " atomic") + nextVolatile(r)
	if isAtomic {
		in.Ordering = d.nextScopedOrdering(r)
	}
}

func nextVolatile(r *record) string { return keywordIf(r.next() != 0, " volatile") }

// nextScopedOrdering reads [ordering, scope].
func (d *bodyDecoder) nextScopedOrdering(r *record) string {
	ordering := d.keyword("ordering", orderings, r.next())
	return keywordIf(r.next() == 0, " singlethread") + ordering
}

// readExchange reads [address, expected, new, volatile, ordering, scope, ordering on failure, weak].
func (d *bodyDecoder) readExchange(r *record) (*Instruction, *Type) {
	address, expected := d.operand(r), d.operand(r)
	in := instruction("cmpxchg", address, expected, d.operandOf(r, expected.Type))
	volatile := nextVolatile(r)
	in.Ordering = d.nextScopedOrdering(r) + d.keyword("ordering", orderings, r.next())
	in.Keywords = keywordIf(r.next() != 0, " weak") + volatile
	return in, &Type{Kind: StructType, Fields: []*Type{expected.Type, &boolType}}
}

// readAtomicUpdate reads [address, value, operator, volatile, ordering, scope].
func (d *bodyDecoder) readAtomicUpdate(r *record) (*Instruction, *Type) {
	address := d.operand(r)
	t := d.elementOf(address.Type)
	in := instruction("atomicrmw", address, d.operandOf(r, t))
	operator := d.keyword("atomic operator", atomicOperators, r.next())
	in.Keywords = nextVolatile(r) + operator
	in.Ordering = d.nextScopedOrdering(r)
	return in, t
}

// readFence reads [ordering, scope].
func (d *bodyDecoder) readFence(r *record) (*Instruction, *Type) {
	in := instruction("fence")
	in.Ordering = d.nextScopedOrdering(r)
	return in, &voidType
}
