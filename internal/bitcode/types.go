package bitcode

import "strconv"

// A TypeKind says which fields of a Type are set.
type TypeKind uint8

// The kinds of type. The zero kind is that of a struct that has been used and not yet defined.
const (
	VoidType TypeKind = iota + 1
	LabelType
	MetadataType
	IntegerType  // Bits
	FloatType    // Bits
	PointerType  // Elem and AddressSpace
	ArrayType    // Elem and Length
	VectorType   // Elem and Length
	StructType   // Fields
	FunctionType // Elem, which is the result, and Fields
)

// A Type is an LLVM type. Only an identified struct is known by its address: equal types may be separate values.
type Type struct {
	Kind         TypeKind
	Name         string // the keyword of a simple type, or the name of an identified struct, which may be empty
	Bits         int
	Length       uint64
	AddressSpace uint64
	Elem         *Type
	Fields       []*Type

	IsIdentified, IsPacked, IsOpaque, IsVariadic bool
}

var (
	voidType     = Type{Kind: VoidType, Name: "void"}
	labelType    = Type{Kind: LabelType, Name: "label"}
	metadataType = Type{Kind: MetadataType, Name: "metadata"}
	boolType     = Type{Kind: IntegerType, Name: "i1", Bits: 1}
	int32Type    = Type{Kind: IntegerType, Name: "i32", Bits: 32}
)

func pointerTo(elem *Type, addressSpace uint64) *Type {
	return &Type{Kind: PointerType, Elem: elem, AddressSpace: addressSpace}
}

// scalar returns the type of a vector's lanes, or any other type itself.
func (t *Type) scalar() *Type {
	if t.Kind == VectorType {
		return t.Elem
	}
	return t
}

// shapedLike returns a vector of t if shape is a vector, and otherwise t.
func (t *Type) shapedLike(shape *Type) *Type {
	if shape.Kind == VectorType {
		return &Type{Kind: VectorType, Elem: t, Length: shape.Length}
	}
	return t
}

// The records of the type block.
const (
	typeCountCode     = 1
	voidCode          = 2
	floatCode         = 3
	doubleCode        = 4
	labelCode         = 5
	opaqueCode        = 6
	integerCode       = 7
	pointerCode       = 8
	halfCode          = 10
	arrayCode         = 11
	vectorCode        = 12
	metadataCode      = 16
	literalStructCode = 18
	structNameCode    = 19
	namedStructCode   = 20
	functionTypeCode  = 21
)

var simpleTypes = map[uint64]Type{
	voidCode:     voidType,
	labelCode:    labelType,
	metadataCode: metadataType,
	halfCode:     {Kind: FloatType, Name: "half", Bits: 16},
	floatCode:    {Kind: FloatType, Name: "float", Bits: 32},
	doubleCode:   {Kind: FloatType, Name: "double", Bits: 64},
}

func (d *decoder) readTypes(b *block) {
	types := table[Type]{stream: d.stream, defined: d.types}
	name := ""
	for r := range b.each(nil) {
		switch r.code {
		case typeCountCode:
		case structNameCode:
			name = r.text()
		default:
			t := readType(r, &types)
			if t.IsIdentified {
				t.Name, name = name, ""
			} else if types.pending[types.len()] != nil {
				r.failf("only a named struct can be used before its definition")
			}
			types.define(t)
		}
	}
	types.checkComplete("a type")
	d.types = types.defined
}

func readType(r *record, types *table[Type]) Type {
	next := func() *Type { return types.at(r.next()) }
	rest := func() (list []*Type) {
		for r.more() {
			list = append(list, next())
		}
		return list
	}
	switch r.code {
	case integerCode:
		bits := r.next()
		if bits == 0 || bits > maxIntegerBits {
			r.failf("an integer cannot have %d bits", bits)
		}
		return Type{Kind: IntegerType, Name: "i" + strconv.Itoa(int(bits)), Bits: int(bits)}
	case pointerCode:
		return *pointerTo(next(), r.optional())
	case arrayCode:
		return Type{Kind: ArrayType, Length: r.next(), Elem: next()}
	case vectorCode:
		return Type{Kind: VectorType, Length: r.next(), Elem: next()}
	case functionTypeCode:
		return Type{Kind: FunctionType, IsVariadic: r.next() != 0, Elem: next(), Fields: rest()}
	case literalStructCode, namedStructCode:
		return Type{Kind: StructType, IsIdentified: r.code == namedStructCode, IsPacked: r.next() != 0, Fields: rest()}
	case opaqueCode:
		return Type{Kind: StructType, IsIdentified: true, IsOpaque: true}
	}
	t, ok := simpleTypes[r.code]
	if !ok {
		r.failf("type code %d is not one of DXIL's", r.code)
	}
	return t
}

// maxIntegerBits is LLVM's limit.
const maxIntegerBits = 1<<23 - 1

func (d *decoder) nextType(r *record) *Type { return lookup(d.stream, "type", d.types, r.next()) }

// elementOf returns what a pointer points to, or what a vector or an array holds.
func (d *decoder) elementOf(t *Type) *Type {
	if t.Kind != PointerType && t.Kind != VectorType && t.Kind != ArrayType {
		d.failf("an operand is not a pointer, vector or array, and should be")
	}
	return t.Elem
}

func (d *decoder) memberOf(t *Type, index uint64) *Type {
	if t.Kind == StructType {
		return lookup(d.stream, "field", t.Fields, index)
	}
	return d.elementOf(t)
}
