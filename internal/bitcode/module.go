// Package bitcode reads the LLVM 3.7 bitcode in which DXIL is stored.
//
// It reads what a shader can hold, and refuses the rest of LLVM, such as exceptions and inline assembly.
// A module that it returns is complete, with every reference resolved, but has not been verified.
package bitcode

// A Module is what one bitcode file holds.
type Module struct {
	DataLayout, Triple string
	Variables          []*Variable
	Functions          []*Function
	NamedMetadata      []NamedMetadata
}

// Named returns the nodes of a name such as "dx.entryPoints", or nil.
func (m *Module) Named(name string) []*Metadata {
	for _, named := range m.NamedMetadata {
		if named.Name == name {
			return named.Nodes
		}
	}
	return nil
}

// A Global is what variables and functions have in common. Keywords are empty where assembly writes none.
type Global struct {
	*Value      // its address
	Linkage     string
	Visibility  string
	DLLStorage  string
	UnnamedAddr bool
	Align       uint64
	Section     string
	Comdat      *Comdat
}

// A Comdat is a group of globals that a linker keeps or drops together.
type Comdat struct{ Name, Selection string }

// A Variable is a global variable.
type Variable struct {
	Global
	ThreadLocal           string
	IsConstant            bool
	ExternallyInitialized bool
	Initializer           *Value // nil in a declaration
}

// A Function is a definition, or a declaration if it has no blocks.
type Function struct {
	Global
	Convention  uint64
	Attributes  AttributeList
	Params      []*Value
	Blocks      []*Block
	Attachments []Attachment
}

// A Block is a basic block.
type Block struct {
	Label        *Value
	Instructions []*Instruction
	// Predecessors has a label for each edge into the block, in the order of LLVM's use list.
	Predecessors []*Value
}

// A ValueKind says which fields of a Value are set.
type ValueKind uint8

// The kinds of value. The zero kind is that of a value that has been used and not yet defined.
const (
	GlobalValue ValueKind = iota + 1 // Name or Number
	LocalValue                       // Name or Number: a parameter, a result or a label
	Scalar                           // Bits: an integer, sign-extended, or a float's encoding
	Null                             // of a pointer or an aggregate
	Undef
	Data          // Elements: an array or vector of scalars
	Aggregate     // Operands
	Expression    // Operation
	MetadataValue // Metadata: an argument of a debug intrinsic
)

// A Value is an operand.
type Value struct {
	Kind      ValueKind
	Type      *Type
	Name      string
	Number    int // the slot of a global or local value without a name
	Bits      uint64
	Elements  []uint64
	Operands  []*Value
	Operation *Operation
	Metadata  *Metadata
}

// A Form is a family of opcodes that are written alike.
type Form uint8

// The forms.
const (
	OtherForm  Form = iota
	BinaryForm      // two operands of one type: arithmetic and comparisons
	CastForm
)

// An Operation is the part of an instruction that a constant expression has too.
type Operation struct {
	Opcode   string
	Form     Form
	Keywords string   // those after the opcode, each after a space: " nuw nsw", " fast olt"
	Operands []*Value // in the order of assembly; a call's callee is first
	Element  *Type    // what is allocated, loaded, stepped through or called
}

// An Instruction is an operation in a block.
type Instruction struct {
	Operation
	Type     *Type    // of the result
	Result   *Value   // nil if there is none
	Indices  []uint64 // of extractvalue and insertvalue
	Ordering string   // of an atomic operation, with a space before each word: " singlethread seq_cst"
	Align    uint64

	Tail       string // of a call: "tail" or "musttail"
	Convention uint64
	Attributes AttributeList

	Location    *Metadata
	Attachments []Attachment // other than Location, in the order of their kinds
}

// Callee returns what a call calls.
func (in *Instruction) Callee() *Value { return in.Operands[0] }

// Arguments returns what a call passes.
func (in *Instruction) Arguments() []*Value { return in.Operands[1:] }

// An Attachment is metadata on an instruction or a function, such as !dx.precise !7.
type Attachment struct {
	Kind string
	Node *Metadata
}
