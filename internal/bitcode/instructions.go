package bitcode

// The records of instructions.
const (
	binaryCode         = 2
	castCode           = 3
	extractElementCode = 6
	insertElementCode  = 7
	shuffleCode        = 8
	returnCode         = 10
	branchCode         = 11
	switchCode         = 12
	unreachableCode    = 15
	phiCode            = 16
	allocaCode         = 19
	loadCode           = 20
	extractValueCode   = 26
	insertValueCode    = 27
	compareCode        = 28
	selectCode         = 29
	callCode           = 34
	fenceCode          = 36
	atomicUpdateCode   = 38
	atomicLoadCode     = 41
	addressCode        = 43
	storeCode          = 44
	atomicStoreCode    = 45
	exchangeCode       = 46
)

// An instructionReader returns an instruction and the type of its result.
type instructionReader func(*bodyDecoder, *record) (*Instruction, *Type)

var instructionReaders = [...]instructionReader{
	binaryCode:         (*bodyDecoder).readBinary,
	castCode:           (*bodyDecoder).readCast,
	extractElementCode: (*bodyDecoder).readExtractElement,
	insertElementCode:  (*bodyDecoder).readInsertElement,
	shuffleCode:        (*bodyDecoder).readShuffle,
	returnCode:         (*bodyDecoder).readReturn,
	branchCode:         (*bodyDecoder).readBranch,
	switchCode:         (*bodyDecoder).readSwitch,
	unreachableCode:    (*bodyDecoder).readUnreachable,
	phiCode:            (*bodyDecoder).readPhi,
	allocaCode:         (*bodyDecoder).readAlloca,
	loadCode:           (*bodyDecoder).readLoad,
	extractValueCode:   (*bodyDecoder).readExtractValue,
	insertValueCode:    (*bodyDecoder).readInsertValue,
	compareCode:        (*bodyDecoder).readCompare,
	selectCode:         (*bodyDecoder).readSelect,
	callCode:           (*bodyDecoder).readCall,
	fenceCode:          (*bodyDecoder).readFence,
	atomicUpdateCode:   (*bodyDecoder).readAtomicUpdate,
	atomicLoadCode:     (*bodyDecoder).readLoad,
	addressCode:        (*bodyDecoder).readAddress,
	storeCode:          (*bodyDecoder).readStore,
	atomicStoreCode:    (*bodyDecoder).readStore,
	exchangeCode:       (*bodyDecoder).readExchange,
}

func (d *bodyDecoder) readInstruction(r *record) (*Instruction, *Type) {
	if r.code >= uint64(len(instructionReaders)) || instructionReaders[r.code] == nil {
		d.failf("instruction code %d is not one of DXIL's", r.code)
	}
	return instructionReaders[r.code](d, r)
}

func instruction(opcode string, operands ...*Value) *Instruction {
	return &Instruction{Operation: Operation{Opcode: opcode, Operands: operands}}
}

// relativeID reads an operand, which counts back from the instruction's own number and wraps at 32 bits.
func (d *bodyDecoder) relativeID(r *record) uint64 { return uint64(uint32(d.values.len() - r.next())) }

// operand reads a value, and then its type if the value is not defined yet.
func (d *bodyDecoder) operand(r *record) *Value {
	id := d.relativeID(r)
	if id < d.values.len() {
		return d.values.at(id)
	}
	return d.valueOfType(id, d.nextType(r))
}

// operandOf reads a value whose type is known.
func (d *bodyDecoder) operandOf(r *record, t *Type) *Value {
	id := d.relativeID(r)
	if t.Kind == MetadataType {
		return &Value{Kind: MetadataValue, Type: t, Metadata: d.metadata.at(id)}
	}
	return d.valueOfType(id, t)
}

// readBinary reads [left, right, operator, flags].
func (d *bodyDecoder) readBinary(r *record) (*Instruction, *Type) {
	left := d.operand(r)
	operands := []*Value{left, d.operandOf(r, left.Type)}
	return &Instruction{Operation: d.binaryOperation(r.next(), r.optional(), left.Type, operands)}, left.Type
}

// readCast reads [value, type, operator].
func (d *bodyDecoder) readCast(r *record) (*Instruction, *Type) {
	value, t := d.operand(r), d.nextType(r)
	return &Instruction{Operation: d.castOperation(r.next(), value)}, t
}

// readCompare reads [left, right, predicate, flags].
func (d *bodyDecoder) readCompare(r *record) (*Instruction, *Type) {
	left := d.operand(r)
	right := d.operandOf(r, left.Type)
	return &Instruction{Operation: d.readComparison(r, left, right)}, boolType.shapedLike(left.Type)
}

// readSelect reads [if true, if false, condition].
func (d *bodyDecoder) readSelect(r *record) (*Instruction, *Type) {
	ifTrue := d.operand(r)
	ifFalse := d.operandOf(r, ifTrue.Type)
	return instruction("select", d.operand(r), ifTrue, ifFalse), ifTrue.Type
}

// readExtractElement reads [vector, index].
func (d *bodyDecoder) readExtractElement(r *record) (*Instruction, *Type) {
	vector := d.operand(r)
	return instruction("extractelement", vector, d.operand(r)), d.elementOf(vector.Type)
}

// readInsertElement reads [vector, element, index].
func (d *bodyDecoder) readInsertElement(r *record) (*Instruction, *Type) {
	vector := d.operand(r)
	return instruction("insertelement", vector, d.operandOf(r, d.elementOf(vector.Type)), d.operand(r)), vector.Type
}

// readShuffle reads [first, second, mask].
func (d *bodyDecoder) readShuffle(r *record) (*Instruction, *Type) {
	first := d.operand(r)
	second := d.operandOf(r, first.Type)
	mask := d.operand(r)
	return instruction("shufflevector", first, second, mask), d.elementOf(first.Type).shapedLike(mask.Type)
}

// readExtractValue reads [aggregate, index...].
func (d *bodyDecoder) readExtractValue(r *record) (*Instruction, *Type) {
	in := instruction("extractvalue", d.operand(r))
	in.Indices = r.all()
	t := in.Operands[0].Type
	for _, index := range in.Indices {
		t = d.memberOf(t, index)
	}
	return in, t
}

// readInsertValue reads [aggregate, member, index...].
func (d *bodyDecoder) readInsertValue(r *record) (*Instruction, *Type) {
	aggregate := d.operand(r)
	in := instruction("insertvalue", aggregate, d.operand(r))
	in.Indices = r.all()
	return in, aggregate.Type
}

// readPhi reads [type, (value, block)...], where a value may count forwards too.
func (d *bodyDecoder) readPhi(r *record) (*Instruction, *Type) {
	in, t := instruction("phi"), d.nextType(r)
	for r.more() {
		value := d.valueOfType(d.values.len()-uint64(r.signed()), t)
		in.Operands = append(in.Operands, value, d.blockAt(r.next()).Label)
	}
	return in, t
}

// readCall reads [attributes, flags, function type, callee, argument...].
func (d *bodyDecoder) readCall(r *record) (*Instruction, *Type) {
	const tailFlag, mustTailFlag, explicitTypeFlag = 1, 1 << 14, 1 << 15
	in := instruction("call")
	in.Attributes = d.nextAttributes(r)
	flags := r.next()
	in.Convention = flags &^ (mustTailFlag | explicitTypeFlag) >> 1
	if flags&mustTailFlag != 0 {
		in.Tail = "musttail"
	} else if flags&tailFlag != 0 {
		in.Tail = "tail"
	}
	if flags&explicitTypeFlag != 0 {
		r.next() // it is the callee's
	}
	callee := d.operand(r)
	in.Element = d.elementOf(callee.Type)
	if in.Element.Kind != FunctionType {
		d.failf("a callee is not a function")
	}
	in.Operands = append(make([]*Value, 0, 1+len(r.rest)), callee)
	for _, param := range in.Element.Fields {
		in.Operands = append(in.Operands, d.operandOf(r, param))
	}
	for r.more() {
		in.Operands = append(in.Operands, d.operand(r))
	}
	return in, in.Element.Elem
}

// readReturn reads [] or [value].
func (d *bodyDecoder) readReturn(r *record) (*Instruction, *Type) {
	if !r.more() {
		return instruction("ret"), &voidType
	}
	return instruction("ret", d.operand(r)), &voidType
}

// readBranch reads [target] or [if true, if false, condition].
func (d *bodyDecoder) readBranch(r *record) (*Instruction, *Type) {
	first := d.nextSuccessor(r)
	if !r.more() {
		return instruction("br", first), &voidType
	}
	second := d.nextSuccessor(r)
	return instruction("br", d.operandOf(r, &boolType), first, second), &voidType
}

// readSwitch reads [type, value, default, (constant, block)...].
func (d *bodyDecoder) readSwitch(r *record) (*Instruction, *Type) {
	t := d.nextType(r)
	in := instruction("switch", d.operandOf(r, t), d.nextSuccessor(r))
	for r.more() {
		in.Operands = append(in.Operands, d.valueOfType(r.next(), t), d.nextSuccessor(r))
	}
	return in, &voidType
}

func (*bodyDecoder) readUnreachable(*record) (*Instruction, *Type) {
	return instruction("unreachable"), &voidType
}
