package bitcode

import (
	"cmp"
	"math"
	"slices"
)

// An Attribute is a keyword, a keyword with a number, or a string with a value.
type Attribute struct {
	Form   AttributeForm
	Name   string
	Number uint64
	Value  string
}

// An AttributeForm says how an attribute is written.
type AttributeForm uint8

// The forms, in the order in which LLVM lists them.
const (
	KeywordAttribute AttributeForm = iota
	NumberAttribute
	StringAttribute
)

// An AttributeList has the attributes of a function or a call, by what they apply to.
type AttributeList map[uint32][]Attribute

// OfFunction returns the attributes of the function itself.
func (l AttributeList) OfFunction() []Attribute { return l[math.MaxUint32] }

// OfResult returns the attributes of the result.
func (l AttributeList) OfResult() []Attribute { return l[0] }

// OfParam returns the attributes of a parameter, counted from zero.
func (l AttributeList) OfParam(i int) []Attribute { return l[uint32(i)+1] }

type attributeKind struct {
	code uint64
	name string
}

// attributeKinds is in the order in which LLVM 3.7 lists keywords.
var attributeKinds = []attributeKind{
	{1, "align"}, {2, "alwaysinline"}, {35, "builtin"}, {3, "byval"}, {38, "inalloca"}, {36, "cold"},
	{43, "convergent"}, {4, "inlinehint"}, {5, "inreg"}, {40, "jumptable"}, {6, "minsize"}, {7, "naked"}, {8, "nest"},
	{9, "noalias"}, {10, "nobuiltin"}, {11, "nocapture"}, {12, "noduplicate"}, {13, "noimplicitfloat"},
	{14, "noinline"}, {15, "nonlazybind"}, {39, "nonnull"}, {41, "dereferenceable"}, {42, "dereferenceable_or_null"},
	{16, "noredzone"}, {17, "noreturn"}, {18, "nounwind"}, {19, "optsize"}, {37, "optnone"}, {20, "readnone"},
	{21, "readonly"}, {45, "argmemonly"}, {22, "returned"}, {23, "returns_twice"}, {24, "signext"}, {25, "alignstack"},
	{26, "ssp"}, {27, "sspreq"}, {28, "sspstrong"}, {44, "safestack"}, {29, "sret"}, {30, "sanitize_address"},
	{31, "sanitize_thread"}, {32, "sanitize_memory"}, {33, "uwtable"}, {34, "zeroext"},
}

func compareAttributes(a, b Attribute) int {
	rank := func(attribute Attribute) int {
		return slices.IndexFunc(attributeKinds, func(kind attributeKind) bool { return kind.name == attribute.Name })
	}
	if a.Form == KeywordAttribute && b.Form == KeywordAttribute {
		return cmp.Compare(rank(a), rank(b))
	}
	return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Name, b.Name))
}

// An attributeGroup is the attributes of one parameter, result or function.
type attributeGroup struct {
	target     uint32
	attributes []Attribute
}

// maxGroupSize is many times the number of keywords. It bounds the work that each call can ask of a printer.
const maxGroupSize = 1024

func (d *decoder) readAttributeGroups(b *block) {
	for r := range b.each(nil) {
		id := r.next()
		group := attributeGroup{target: uint32(r.next())}
		for r.more() {
			group.attributes = append(group.attributes, readAttribute(r))
			if len(group.attributes) > maxGroupSize {
				r.failf("a group has more than %d attributes, which is the limit", maxGroupSize)
			}
		}
		slices.SortStableFunc(group.attributes, compareAttributes)
		d.attributeGroups[id] = group
	}
}

func readAttribute(r *record) Attribute {
	const keyword, number, key, keyAndValue = 0, 1, 3, 4
	form := r.next()
	switch form {
	case keyword:
		return Attribute{Name: readAttributeName(r)}
	case number:
		return Attribute{Form: NumberAttribute, Name: readAttributeName(r), Number: r.next()}
	case key:
		return Attribute{Form: StringAttribute, Name: r.terminatedText()}
	case keyAndValue:
		return Attribute{Form: StringAttribute, Name: r.terminatedText(), Value: r.terminatedText()}
	}
	r.failf("attribute form %d is not one of LLVM 3.7's", form)
	return Attribute{}
}

func readAttributeName(r *record) string {
	code := r.next()
	i := slices.IndexFunc(attributeKinds, func(kind attributeKind) bool { return kind.code == code })
	if i < 0 {
		r.failf("attribute %d is not one of LLVM 3.7's", code)
	}
	return attributeKinds[i].name
}

func (d *decoder) readAttributeLists(b *block) {
	for r := range b.each(nil) {
		list := AttributeList{}
		for r.more() {
			id := r.next()
			if group, ok := d.attributeGroups[id]; ok {
				list[group.target] = group.attributes
			}
		}
		d.attributeLists = append(d.attributeLists, list)
	}
}

func (d *decoder) nextAttributes(r *record) AttributeList {
	return lookupOptional(d.stream, "attribute list", d.attributeLists, r.next())
}
