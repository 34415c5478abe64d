package ir

import (
	"slices"
	"strings"
)

// An Op says what a statement is. The comments show the layout of [Stmt.Args].
type Op uint8

const (
	Bad    Op = iota // a statement with a syntax error; it keeps only its name
	Trivia           // comments and blank lines before the first statement

	Directive // target triple = "...", source_filename, module asm, uselistorder, ^0 = ...: value
	TypeDef   // %T = type { i32 }; Elem is the body
	ComdatDef // $c = comdat any
	GlobalVar // @g = global i32 0: initializer, if any; Elem is the value's type
	Alias     // @a = alias i32, ptr @g: aliasee
	Declare   // declare void @f(i32); Elem is the function's type
	Define    // define void @f(i32 %x) {
	AttrGroup // attributes #0 = { nounwind }
	Metadata  // !0 = !{i32 1} or !name = !{!0}: the node
	End       // the "}" of a function
	Param     // a parameter inside a Define; Elem is its byval or sret type

	Label       // entry:
	DebugRecord // #dbg_value(i32 %x, !1, !DIExpression(), !2)

	Ret         // value, if any
	Br          // label, or condition, label, label
	Switch      // value, default label, then pairs of constant and label
	IndirectBr  // address, labels
	Invoke      // callee, arguments, labels
	CallBr      // callee, arguments, labels
	Resume      // value
	CatchSwitch // parent, labels
	CatchRet    // pad, label
	CleanupRet  // pad, label if any
	Unreachable

	Add // left, right, like all up to FRem
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc // value, like all up to Freeze
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast
	FNeg
	Freeze

	ICmp           // left, right
	FCmp           // left, right
	Select         // condition, if true, if false
	Phi            // pairs of value and label
	Call           // callee, arguments
	Alloca         // count, if any; Elem is the allocated type
	Load           // pointer
	Store          // value, pointer
	GetElementPtr  // pointer, indices; Elem is the source element type
	AtomicRMW      // pointer, value
	CmpXchg        // pointer, expected, new
	Fence          // none
	ExtractElement // vector, index
	InsertElement  // vector, element, index
	ShuffleVector  // vector, vector, mask
	ExtractValue   // aggregate, indices
	InsertValue    // aggregate, element, indices
	VAArg          // list
	LandingPad     // clauses
	CatchPad       // parent, arguments
	CleanupPad     // parent, arguments
)

// mnemonics follows the order of the constants from Ret on.
var mnemonics = strings.Fields(`
	ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable
	add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem
	trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp
	ptrtoint ptrtoaddr inttoptr bitcast addrspacecast fneg freeze
	icmp fcmp select phi call alloca load store getelementptr atomicrmw cmpxchg fence
	extractelement insertelement shufflevector extractvalue insertvalue va_arg landingpad catchpad cleanuppad`)

// opsByBucket is a hash table of the instructions. The parser asks it on every line, and it is several times faster
// than a map.
var opsByBucket = func() (table [256][]Op) {
	for i, word := range mnemonics {
		table[bucketOf(word)] = append(table[bucketOf(word)], Ret+Op(i))
	}
	return table
}()

func bucketOf(word string) byte { return word[0] + 7*word[len(word)/2] + 31*word[len(word)-1] }

// opOf returns the instruction that starts with a word, or Bad.
func opOf(word string) Op {
	for _, op := range opsByBucket[bucketOf(word)] {
		if mnemonics[op-Ret] == word {
			return op
		}
	}
	if word == "tail" || word == "musttail" || word == "notail" {
		return Call
	}
	return Bad
}

// Mnemonics lists the names of all instructions.
func Mnemonics() []string { return slices.Clone(mnemonics) }

// String returns the mnemonic of an instruction.
func (op Op) String() string {
	if !op.IsInstruction() {
		return "statement"
	}
	return mnemonics[op-Ret]
}

// Flags are the keywords of a statement that matter to its meaning. Others are accepted and dropped.
type Flags uint16

const (
	NUW Flags = 1 << iota
	NSW
	Exact
	InBounds
	Volatile
	Fast     // "fast", or "reassoc", the strongest of its parts
	Internal // internal or private linkage
	LinkOnce // discarded if unused
	Hidden
	Constant
	ByVal
	external      // "external" or "extern_weak": a variable has no initializer
	typedPointers // a top-level statement writes a pointer as i8*
)

func flagOf(word string) Flags {
	switch word {
	case "nuw":
		return NUW
	case "nsw":
		return NSW
	case "exact":
		return Exact
	case "inbounds":
		return InBounds
	case "volatile":
		return Volatile
	case "fast", "reassoc":
		return Fast
	case "internal", "private":
		return Internal
	case "linkonce", "linkonce_odr", "available_externally":
		return LinkOnce
	case "byval":
		return ByVal
	case "hidden":
		return Hidden
	case "external", "extern_weak":
		return external
	}
	return 0
}

// A Variant is the predicate of a comparison or the operation of an atomicrmw.
type Variant uint8

var (
	intPredicates   = strings.Fields("eq ne ugt uge ult ule sgt sge slt sle")
	floatPredicates = strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
	atomicOps       = strings.Fields("xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin")
	variants        = slices.Concat([]string{""}, intPredicates, floatPredicates, atomicOps)
)

// variantOf returns the zero Variant for a word that it does not know.
func variantOf(word string) Variant { return Variant(max(0, slices.Index(variants, word))) }

func (v Variant) String() string { return variants[v] }

// Predicates lists the predicates of ICmp or FCmp.
func Predicates(op Op) []string { return slices.Clone(predicatesOf(op)) }

func predicatesOf(op Op) []string {
	if op == FCmp {
		return floatPredicates
	}
	return intPredicates
}
