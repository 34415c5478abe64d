package bitcode

// The records of a constant block.
const (
	setTypeCode          = 1
	nullCode             = 2
	undefCode            = 3
	integerConstantCode  = 4
	floatConstantCode    = 6
	aggregateCode        = 7
	stringCode           = 8
	cStringCode          = 9
	binaryExprCode       = 10
	castExprCode         = 11
	addressExprCode      = 12
	selectExprCode       = 13
	extractExprCode      = 14
	compareExprCode      = 17
	inboundsAddrExprCode = 20
	dataCode             = 22
)

func (d *decoder) readConstants(b *block) {
	t := &int32Type
	for r := range b.each(nil) {
		if r.code == setTypeCode {
			t = d.nextType(r)
			continue
		}
		constant := d.readConstant(r, t)
		constant.Type = t
		d.values.define(constant)
	}
}

func (d *decoder) readConstant(r *record, t *Type) Value {
	isScalar := t.Kind == IntegerType || t.Kind == FloatType
	switch r.code {
	case undefCode:
		return Value{Kind: Undef}
	case nullCode:
		if isScalar {
			return Value{Kind: Scalar}
		}
		return Value{Kind: Null}
	case integerConstantCode:
		d.checkConstantType(t.Kind == IntegerType)
		return Value{Kind: Scalar, Bits: uint64(r.signed())}
	case floatConstantCode:
		d.checkConstantType(t.Kind == FloatType)
		return Value{Kind: Scalar, Bits: r.next()}
	case aggregateCode:
		d.checkConstantType(t.Kind == StructType || t.Kind == ArrayType || t.Kind == VectorType)
		return Value{Kind: Aggregate, Operands: d.absoluteValues(r, len(r.rest))}
	case stringCode, cStringCode, dataCode:
		d.checkConstantType((t.Kind == ArrayType || t.Kind == VectorType) && t.Elem.Bits > 0)
		elements := r.all()
		if r.code == cStringCode {
			elements = append(elements, 0)
		}
		return Value{Kind: Data, Elements: elements}
	}
	operation := d.readExpression(r, t)
	return Value{Kind: Expression, Operation: &operation}
}

func (d *decoder) checkConstantType(fits bool) {
	if !fits {
		d.failf("a constant does not fit its type")
	}
}

func (d *decoder) absoluteValues(r *record, count int) []*Value {
	values := make([]*Value, count)
	for i := range values {
		values[i] = d.values.at(r.next())
	}
	return values
}

// typedAbsoluteValue reads [type, value].
func (d *decoder) typedAbsoluteValue(r *record) *Value {
	t := d.nextType(r)
	return d.valueOfType(r.next(), t)
}

// valueOfType returns a value, which takes the type until its definition, if that is still to come.
func (d *decoder) valueOfType(id uint64, t *Type) *Value {
	v := d.values.at(id)
	if v.Type == nil {
		v.Type = t
	}
	return v
}

func (d *decoder) readExpression(r *record, t *Type) Operation {
	switch r.code {
	case binaryExprCode:
		code, operands := r.next(), d.absoluteValues(r, 2)
		return d.binaryOperation(code, r.optional(), t, operands)
	case castExprCode:
		return d.castOperation(r.next(), d.typedAbsoluteValue(r))
	case addressExprCode, inboundsAddrExprCode:
		return d.readAddressExpression(r)
	case selectExprCode:
		return Operation{Opcode: "select", Operands: d.absoluteValues(r, 3)}
	case extractExprCode:
		return Operation{Opcode: "extractelement", Operands: []*Value{d.typedAbsoluteValue(r), d.typedAbsoluteValue(r)}}
	case compareExprCode:
		left := d.typedAbsoluteValue(r)
		return d.readComparison(r, left, d.valueOfType(r.next(), left.Type))
	}
	d.failf("constant code %d is not one of DXIL's", r.code)
	return Operation{}
}

// readAddressExpression reads [element type, (type, value)...], in which older writers leave out the first.
func (d *decoder) readAddressExpression(r *record) Operation {
	if len(r.rest)%2 == 1 {
		r.next()
	}
	operands := []*Value{d.typedAbsoluteValue(r)}
	for r.more() {
		operands = append(operands, d.typedAbsoluteValue(r))
	}
	return d.addressOperation(r.code == inboundsAddrExprCode, operands)
}
