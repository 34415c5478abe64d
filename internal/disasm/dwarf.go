package disasm

import (
	"strconv"
	"strings"

	"dxil-lsp/internal/bitcode"
)

// dwarfNames has the constants that debug info for a language like C++ uses. Any other is written as a number.
var dwarfNames = map[bitcode.FieldKind]struct {
	prefix string
	names  []string
}{
	bitcode.TagField: {"DW_TAG_", []string{
		0x01: "array_type", 0x02: "class_type", 0x04: "enumeration_type", 0x08: "imported_declaration",
		0x0d: "member", 0x0f: "pointer_type", 0x10: "reference_type", 0x13: "structure_type",
		0x15: "subroutine_type", 0x16: "typedef", 0x17: "union_type", 0x1c: "inheritance",
		0x1f: "ptr_to_member_type", 0x24: "base_type", 0x26: "const_type", 0x2a: "friend",
		0x30: "template_value_parameter", 0x34: "variable", 0x35: "volatile_type", 0x37: "restrict_type",
		0x3a: "imported_module", 0x3b: "unspecified_type", 0x42: "rvalue_reference_type",
		0x100: "auto_variable", 0x101: "arg_variable",
		0x4106: "GNU_template_template_param", 0x4107: "GNU_template_parameter_pack",
	}},
	bitcode.EncodingField: {"DW_ATE_", []string{
		1: "address", "boolean", "complex_float", "float", "signed", "signed_char", "unsigned", "unsigned_char",
		0x10: "UTF",
	}},
	bitcode.LanguageField: {"DW_LANG_", []string{
		1: "C89", 2: "C", 4: "C_plus_plus", 0x0c: "C99",
		0x19: "C_plus_plus_03", 0x1a: "C_plus_plus_11", 0x1d: "C11", 0x21: "C_plus_plus_14",
	}},
	bitcode.VirtualityField: {"DW_VIRTUALITY_", []string{1: "virtual", "pure_virtual"}},
	bitcode.OperatorField:   {"DW_OP_", []string{0x06: "deref", 0x22: "plus", 0x9d: "bit_piece"}},
}

func dwarfName(kind bitcode.FieldKind, code uint64) string {
	family := dwarfNames[kind]
	if name := nameIn(family.names, code, ""); name != "" {
		return family.prefix + name
	}
	return strconv.FormatUint(code, 10)
}

var (
	// accessFlags share the two lowest bits.
	accessFlags = []string{1: "Private", "Protected", "Public"}
	debugFlags  = []string{
		2: "FwdDecl", "AppleBlock", "BlockByrefStruct", "Virtual", "Artificial", "Explicit", "Prototyped",
		"ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference",
	}
)

func debugFlagsText(flags uint64) string {
	var words []string
	if access := nameIn(accessFlags, flags&3, ""); access != "" {
		words = append(words, "DIFlag"+access)
	}
	for _, name := range namesOfBits(debugFlags, flags) {
		words = append(words, "DIFlag"+name)
	}
	if unknown := flags >> len(debugFlags) << len(debugFlags); unknown != 0 {
		words = append(words, strconv.FormatUint(unknown, 10))
	}
	return strings.Join(words, " | ")
}

// namesOfBits returns the names of the bits that are set and have one.
func namesOfBits(names []string, bits uint64) (set []string) {
	for bit, name := range names {
		if bits>>bit&1 != 0 && name != "" {
			set = append(set, name)
		}
	}
	return set
}
