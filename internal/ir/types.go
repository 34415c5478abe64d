package ir

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"weak"
)

// A TypeKind says which fields of a [Type] are valid.
type TypeKind uint8

const (
	KindOther    TypeKind = iota // void, label, metadata, token, opaque, x86_amx, b8
	KindInt                      // i32: Bits
	KindFloat                    // half, float, double: Bits
	KindPointer                  // ptr addrspace(2) or float*: AddrSpace, and Elem if typed
	KindVector                   // <4 x float>: Len, Elem
	KindArray                    // [4 x float]: Len, Elem
	KindStruct                   // { i32, float }: Fields, Packed
	KindNamed                    // %struct.S: Name; its body belongs to a module, see [Module.Underlying]
	KindFunction                 // i32 (ptr, ...): Elem is the result, Fields the parameters, Variadic
	KindTarget                   // target("spirv.Image", float, 1, 0): Name, Fields, Ints
)

// A Type is immutable and interned: equal types are one pointer, across modules.
type Type struct {
	Kind      TypeKind
	Packed    bool
	Variadic  bool
	Scalable  bool
	Bits      int
	AddrSpace int
	Len       int64
	Elem      *Type
	Fields    []*Type
	Ints      []int64
	Name      string
	spelling  string
}

func (t *Type) String() string { return t.spelling }

// Common types. Unknown is the type of a statement too broken to have one; it is compatible with all.
var (
	Void         = keywordType(KindOther, "void", 0)
	LabelType    = keywordType(KindOther, "label", 0)
	MetadataType = keywordType(KindOther, "metadata", 0)
	Token        = keywordType(KindOther, "token", 0)
	Opaque       = keywordType(KindOther, "opaque", 0)
	Unknown      = keywordType(KindOther, "?", 0)
	Half         = keywordType(KindFloat, "half", 16)
	Float        = keywordType(KindFloat, "float", 32)
	Double       = keywordType(KindFloat, "double", 64)
	I1           = IntType(1)
	I8           = IntType(8)
	I16          = IntType(16)
	I32          = IntType(32)
	I64          = IntType(64)
	Ptr          = PointerTo(nil, 0)
)

var rareTypes = map[string]*Type{
	"bfloat":    keywordType(KindFloat, "bfloat", 16),
	"x86_fp80":  keywordType(KindFloat, "x86_fp80", 80),
	"fp128":     keywordType(KindFloat, "fp128", 128),
	"ppc_fp128": keywordType(KindFloat, "ppc_fp128", 128),
	"x86_amx":   keywordType(KindOther, "x86_amx", 8192),
	"x86_mmx":   keywordType(KindOther, "x86_mmx", 64),
}

func keywordType(kind TypeKind, word string, bits int) *Type {
	return intern(Type{Kind: kind, Bits: bits}, word)
}

// IntType returns the integer type of the given width.
func IntType(bits int) *Type { return keywordType(KindInt, "i"+strconv.Itoa(bits), bits) }

// PointerTo returns a typed pointer, or an opaque one if elem is nil.
func PointerTo(elem *Type, addrSpace int) *Type {
	space := ""
	if addrSpace != 0 {
		space = fmt.Sprintf(" addrspace(%d)", addrSpace)
	}
	t := Type{Kind: KindPointer, Elem: elem, AddrSpace: addrSpace}
	if elem == nil {
		return intern(t, "ptr"+space)
	}
	return intern(t, elem.spelling+space+"*")
}

// VectorOf returns <length x elem>.
func VectorOf(length int64, elem *Type) *Type { return vectorOf(length, elem, false) }

func vectorOf(length int64, elem *Type, scalable bool) *Type {
	scale := ""
	if scalable {
		scale = "vscale x "
	}
	spelling := fmt.Sprintf("<%s%d x %s>", scale, length, elem)
	return intern(Type{Kind: KindVector, Len: length, Elem: elem, Scalable: scalable}, spelling)
}

// ArrayOf returns [length x elem].
func ArrayOf(length int64, elem *Type) *Type {
	return intern(Type{Kind: KindArray, Len: length, Elem: elem}, fmt.Sprintf("[%d x %s]", length, elem))
}

// StructOf returns a literal struct type.
func StructOf(packed bool, fields ...*Type) *Type {
	spelling := "{}"
	if len(fields) > 0 {
		spelling = "{ " + strings.Join(spellings(fields), ", ") + " }"
	}
	if packed {
		spelling = "<" + spelling + ">"
	}
	return intern(Type{Kind: KindStruct, Fields: fields, Packed: packed}, spelling)
}

// NamedType returns a reference to the type that a module defines as name.
func NamedType(name string) *Type { return intern(Type{Kind: KindNamed, Name: name}, name) }

// FunctionOf returns a function type.
func FunctionOf(result *Type, params []*Type, variadic bool) *Type {
	list := spellings(params)
	if variadic {
		list = append(list, "...")
	}
	spelling := result.spelling + " (" + strings.Join(list, ", ") + ")"
	return intern(Type{Kind: KindFunction, Elem: result, Fields: params, Variadic: variadic}, spelling)
}

// TargetType returns a target extension type.
func TargetType(name string, types []*Type, ints []int64) *Type {
	list := append([]string{Quote(name)}, spellings(types)...)
	for _, n := range ints {
		list = append(list, strconv.FormatInt(n, 10))
	}
	return intern(Type{Kind: KindTarget, Name: name, Fields: types, Ints: ints}, "target("+strings.Join(list, ", ")+")")
}

// Scalar returns the element type of a vector, and any other type unchanged.
func (t *Type) Scalar() *Type {
	if t.Kind == KindVector {
		return t.Elem
	}
	return t
}

// Innermost returns the element of an array of any rank, and any other type unchanged.
func (t *Type) Innermost() *Type {
	for t.Kind == KindArray {
		t = t.Elem
	}
	return t
}

// Lanes returns the length of a vector, and 1 for any other type.
func (t *Type) Lanes() int {
	if t.Kind == KindVector {
		return int(t.Len)
	}
	return 1
}

// WithScalar returns the type of t's shape whose lanes are scalar.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.Kind == KindVector {
		return vectorOf(t.Len, scalar, t.Scalable)
	}
	return scalar
}

func spellings(types []*Type) []string {
	list := make([]string, len(types))
	for i, t := range types {
		list[i] = t.spelling
	}
	return list
}

// interned holds its types weakly, so that closing a document gives them back.
var interned = struct {
	sync.Mutex
	types map[string]weak.Pointer[Type]
}{types: map[string]weak.Pointer[Type]{}}

func intern(shape Type, spelling string) *Type {
	interned.Lock()
	defer interned.Unlock()
	if t := interned.types[spelling].Value(); t != nil {
		return t
	}
	t := new(Type)
	*t = shape
	// Cloned, or a type would keep the whole source text alive.
	t.spelling, t.Name = strings.Clone(spelling), strings.Clone(shape.Name)
	t.Fields, t.Ints = append([]*Type(nil), shape.Fields...), append([]int64(nil), shape.Ints...)
	interned.types[t.spelling] = weak.Make(t)
	runtime.AddCleanup(t, forgetType, t.spelling)
	return t
}

func forgetType(spelling string) {
	interned.Lock()
	defer interned.Unlock()
	if interned.types[spelling].Value() == nil {
		delete(interned.types, spelling)
	}
}
