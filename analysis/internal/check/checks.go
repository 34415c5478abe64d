package check

import (
	"slices"

	"dxil-lsp/internal/ir"
)

// A Check is one kind of diagnostic. The command line, the server and docs/diagnostics.md all read this table.
type Check struct {
	Code     string
	Severity Severity
	When     string
	Cure     string
}

const (
	codeOverlappingBinding       = "overlapping-binding"
	codeIndexOutOfRange          = "index-out-of-range"
	codeInvalidBinding           = "invalid-binding"
	codeImplicitBindingExhausted = "implicit-binding-exhausted"
	codeInvalidResource          = "invalid-resource"
	codeAmbiguousHandle          = "ambiguous-handle"
	codeUninitialized            = "uninitialized-handle"
	codeHandleOverwritten        = "handle-overwritten"
	codeHeapMismatch             = "heap-mismatch"
	codeAnnotationMismatch       = "annotation-mismatch"
	codeCoherenceLost            = "coherence-lost"
	codeNonuniformIndex          = "nonuniform-index"
	codeInvalidAccess            = "invalid-access"
	codeOffsetOutOfRange         = "offset-out-of-range"
	codeMisalignedAccess         = "misaligned-access"
	codeCounterDirection         = "counter-direction"
	codeInvalidCall              = "invalid-call"
	codeUnknownIntrinsic         = "unknown-intrinsic"
	codeShaderModel              = "shader-model"
	codeInvalidStage             = "invalid-stage"
	codeInvalidEntry             = "invalid-entry"
	codeInvalidSignature         = "invalid-signature"
	codeInvalidInstruction       = "invalid-instruction"
	codeInvalidControlFlow       = "invalid-control-flow"
	codeInvalidSequence          = "invalid-sequence"
	codeIncompleteShader         = "incomplete-shader"

	// CodeLimit is the code of a diagnostic that says where the tool stopped.
	CodeLimit = "limit-reached"
	// CodeUnreadable is the code of the one diagnostic for a file that is not LLVM assembly at all.
	CodeUnreadable = "unreadable-input"
)

// All returns every diagnostic code.
func All() []Check { return slices.Clone(checks) }

// Each code has an example in testdata/examples, unless it concerns files and not one module.
var checks = []Check{
	// Bindings
	{
		Code: codeOverlappingBinding, Severity: Error,
		When: "Two resources share a register. It is reported at each one's first creation call or, in DXIL, at " +
			"each one's record.",
		Cure: "Move one of them. The quick fix picks the first free range.",
	},
	{
		Code: codeIndexOutOfRange, Severity: Error,
		When: "The constant index of a creation call leaves the resource's range.",
		Cure: "Use a smaller index or a larger range. LLVM's indices count from the lower bound; DXIL's are " +
			"absolute registers.",
	},
	{
		Code: codeInvalidBinding, Severity: Error,
		When: "A range runs past register 4294967295, or a creation call's handle type, range or registers are " +
			"malformed.",
		Cure: "Lower or shorten the range, or give the type the parameters that the message lists.",
	},
	{
		Code: codeImplicitBindingExhausted, Severity: Error,
		When: "No gap in the register space fits an implicitly bound resource.",
		Cure: "Bound an unbounded array, or use another space. The quick fix binds the resource in the first " +
			"space with room.",
	},
	{
		Code: codeInvalidResource, Severity: Error,
		When: "The resource cannot exist. Its size, stride, kind, element type, sample count, flags or record ID " +
			"is wrong, the stage has no such view, or no record matches its creation call. Or the members of a " +
			"cbuffer overlap or do not fit, by its type annotations. It is reported at the first creation call " +
			"or, in DXIL, at the record or the annotation.",
		Cure: "Change the resource's declaration as the message says.",
	},

	// Handles
	{
		Code: codeAmbiguousHandle, Severity: Error,
		When: "Within one calling context, an access may reach more than one range. Choosing among the elements " +
			"of one range or heap is legal. It is a warning if such a handle is only passed to a function " +
			"without a body, or if the module is a `lib_6_x` library, which is yet to be linked.",
		Cure: "Access each resource in its own branch, or put them in one array and choose the index.",
	},
	{
		Code: codeUninitialized, Severity: Error,
		When: "On some path, the handle of an access was never given a resource.",
		Cure: "Assign the handle on every path that leads to the access.",
	},
	{
		Code: codeHandleOverwritten, Severity: Warning,
		When: "One function stores the results of two creation calls in one global. LLVM's pass " +
			"`dxil-forward-handle-accesses` rejects that.",
		Cure: "Give each handle a global of its own, or keep them in local values.",
	},
	{
		Code: codeHeapMismatch, Severity: Error,
		When: "`annotateHandle` calls a descriptor from the sampler heap a resource, or one from the resource " +
			"heap a sampler.",
		Cure: "Take the descriptor from the other heap, which the quick fix does, or correct the annotation.",
	},
	{
		Code: codeAnnotationMismatch, Severity: Error,
		When: "`annotateHandle` contradicts the resource's record. A clear counter bit, an alignment, a sample " +
			"count or coherence is no contradiction.",
		Cure: "Correct the annotation, which the quick fix does, or the record.",
	},
	{
		Code: codeCoherenceLost, Severity: Warning,
		When: "A coherent resource is annotated without its coherence, so other thread groups may not see the " +
			"accesses through that handle.",
		Cure: "Restore the flag, which the quick fix does. In HLSL, declare the variable or parameter " +
			"`globallycoherent` too.",
	},
	{
		Code: codeNonuniformIndex, Severity: Warning,
		When: "A resource index can differ between lanes and is not marked. The related places show the chain from " +
			"the source, and docs/uniformity.md says what varies.",
		Cure: "Add the mark, which the quick fix does. In HLSL, `NonUniformResourceIndex` must wrap the whole index.",
	},

	// Accesses
	{
		Code: codeInvalidAccess, Severity: Error,
		When: "The access does not fit its resource. That covers the class and kind, the sampler's mode, which " +
			"coordinates, offsets and mip operands are `undef`, the store mask, the element type of a sample or " +
			"an atomic operation, and operands that must be constants.",
		Cure: "Change the resource's type, or the operation or operand that the message names.",
	},
	{
		Code: codeOffsetOutOfRange, Severity: Error,
		When: "A constant cbuffer row, offset in a structure or texel offset is outside its bounds.",
		Cure: "Use a value in the range that the message gives.",
	},
	{
		Code: codeMisalignedAccess, Severity: Warning,
		When: "A constant address in a byte-address buffer is no multiple of the access's alignment.",
		Cure: "Correct the address, or state a smaller alignment.",
	},
	{
		Code: codeCounterDirection, Severity: Error,
		When: "One resource's counter is both incremented and decremented. Each entry point of a library is " +
			"judged by itself.",
		Cure: "Move it one way only in this shader, or use two buffers.",
	},

	// Operations
	{
		Code: codeInvalidCall, Severity: Error,
		When: "An intrinsic or a DXIL operation has the wrong number or types of operands, an overload that does " +
			"not exist, a variable where it needs a constant, or matrices whose scopes, uses or sizes do not fit.",
		Cure: "Pass what the message lists. Hovering over the call shows its operands.",
	},
	{
		Code: codeUnknownIntrinsic, Severity: Warning,
		When: "An `llvm.dx.*` name or an opcode is in no table. Nothing is concluded about its operands.",
		Cure: "Correct the name. If it is newer than this tool, ignore the warning.",
	},
	{
		Code: codeShaderModel, Severity: Error,
		When: "An operation needs another shader model than the module states: always, or in this stage, or for " +
			"this type.",
		Cure: "Raise the model in the triple or in `!dx.shaderModel`, or do without the operation.",
	},
	{
		Code: codeInvalidStage, Severity: Error,
		When: "An entry point reaches an operation that its stage lacks, directly or through calls. Derivatives " +
			"outside a pixel shader also need threads that form quads. In DXIL, some operations must stand in the " +
			"entry point itself, or in a hull shader's patch constant function.",
		Cure: "Keep the operation out of that stage.",
	},
	{
		Code: codeInvalidEntry, Severity: Error,
		When: "An entry point breaks a limit: its thread counts, wave size, groupshared memory, or numbers of " +
			"vertices, primitives or control points. Or the target does not allow its stage, or several entry " +
			"points. In DXIL, its parameters, payload size, topology, tessellator state or input record do not " +
			"fit its stage, or it has no body.",
		Cure: "Stay within the limit that the message gives, or target a library.",
	},

	// The shader as a whole
	{
		Code: codeInvalidSignature, Severity: Error,
		When: "An element of a signature has a semantic, type, interpolation or place that its stage does not " +
			"allow, an access does not fit its element, or an output system value is not written in full. " +
			"Or the signatures are too large for the stage, or do not fit its tessellation domain.",
		Cure: "Correct the element or the access as the message says.",
	},
	{
		Code: codeInvalidSequence, Severity: Error,
		When: "Operations come in the wrong order or number: a mesh shader's output before its counts, a second or " +
			"a missing `DispatchMesh`, or a node's records after `OutputComplete`.",
		Cure: "Call each such operation once, in a place that every path passes.",
	},
	{
		Code: codeInvalidInstruction, Severity: Error,
		When: "DXIL has no such instruction, type or variable. That covers `fence`, exceptions, indirect calls, " +
			"casts between pointers and integers, arithmetic on more than 64 bits, a division by a constant " +
			"zero, foreign address spaces, and a constant address that is null or outside its variable. In DXIL, " +
			"it also covers a choice between groupshared pointers, and a function that is passed a resource.",
		Cure: "Use what the message suggests instead.",
	},
	{
		Code: codeInvalidControlFlow, Severity: Error,
		When: "A function calls itself, directly or not, or a loop has several entries or no exit.",
		Cure: "Turn the recursion into a loop, and give each loop one header and an exit.",
	},
	{
		Code: codeIncompleteShader, Severity: Info,
		When: "The LLVM IR is sound, but lacks something that `lower` needs to make a shader of it: an entry " +
			"point, its thread counts or signatures, the body of a callee, a variable's definition, or the " +
			"registers behind a handle. Or a library exports a function that is passed a resource, or that has an " +
			"operation of entry points. Only a module that states its target is held to this.",
		Cure: "Add what the message names. `lower --keep-all` shows most such code as it stands.",
	},

	// Pipelines, which internal/engine judges
	{
		Code: "invalid-root-signature", Severity: Error,
		When: "A root signature breaks its own rules. It is reported at its metadata node, or in its own file.",
		Cure: "Correct the parameter that the message names.",
	},
	{
		Code: "root-signature-mismatch", Severity: Error,
		When: "A resource that the shader uses is not bound for its stage, or is bound by a parameter that cannot " +
			"hold it.",
		Cure: "Add the registers to the root signature, or bind them in a descriptor table.",
	},
	{
		Code: "signature-mismatch", Severity: Error,
		When: "A stage reads an input that the stage before it does not write in that place and type.",
		Cure: "Declare the same elements, in the same order, in both stages.",
	},
	{
		Code: "stage-conflict", Severity: Warning,
		When: "Two stages give one register different types or layouts, and no root signature keeps them apart.",
		Cure: "Move one resource to another register, or give each a visibility of its own.",
	},

	// Input
	{
		Code: ir.SyntaxError, Severity: Error,
		When: "The text is not LLVM assembly.",
		Cure: "The message says what was expected. The rest of the file keeps working meanwhile.",
	},
	{
		Code: ir.UndefinedName, Severity: Error,
		When: "A value, block, global, type or metadata node is used and never defined. `llvm.*` functions need " +
			"no `declare`.",
		Cure: "Define it, or correct the name.",
	},
	{
		Code: ir.DuplicateName, Severity: Error,
		When: "A name is defined twice.",
		Cure: "Rename one of the two.",
	},
	{
		Code: ir.TypeMismatch, Severity: Error,
		When: "A value is used with another type than it has, or than the instruction needs.",
		Cure: "Correct the written type, or convert the value.",
	},
	{
		Code: ir.InvalidSSA, Severity: Error,
		When: "A definition does not dominate its use, a phi does not match its block's predecessors or stands " +
			"below other instructions, or a branch goes to the entry block.",
		Cure: "Move the definition up, or give the phi one entry for each predecessor.",
	},
	{
		Code: CodeUnreadable, Severity: Error,
		When: "The file cannot be read, holds nothing that this tool reads, or is larger than the limit.",
		Cure: "The message names the cause.",
	},
	{
		Code: "empty-input", Severity: Warning,
		When: "A file given to `check` holds no module, or a folder holds no file to check.",
		Cure: "Check the path, and that the build wrote the file.",
	},
	{
		Code: CodeLimit, Severity: Info,
		When: "There are more diagnostics than the limit, or a limit kept a handle from being followed. It is " +
			"then `unknown`, and its accesses are not checked.",
		Cure: "Fix the problems that are shown, or analyse the optimised module.",
	},
}
