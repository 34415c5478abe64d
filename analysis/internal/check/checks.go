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
	Example  string // the body of a function that has the fault, and after a blank line anything that follows the function
}

const (
	codeOverlappingBinding       = "overlapping-binding"
	codeAmbiguousHandle          = "ambiguous-handle"
	codeIndexOutOfRange          = "index-out-of-range"
	codeInvalidBinding           = "invalid-binding"
	codeImplicitBindingExhausted = "implicit-binding-exhausted"
	codeCounterDirection         = "counter-direction"
	codeInvalidAccess            = "invalid-access"
	codeHeapMismatch             = "heap-mismatch"
	codeAnnotationMismatch       = "annotation-mismatch"
	codeShaderModel              = "shader-model"
	codeNonuniformIndex          = "nonuniform-index"
	codeUninitialized            = "uninitialized-handle"
	// CodeLimit is the code of a diagnostic that says where the tool stopped.
	CodeLimit = "limit-reached"
	// CodeUnreadable is the code of the one diagnostic for a file that is not LLVM assembly at all.
	CodeUnreadable = "unreadable-input"
)

const (
	exampleType   = `target("dx.RawBuffer", i32, 1, 0)`
	exampleCreate = "call " + exampleType + " @llvm.dx.resource.handlefrombinding"
	exampleStep   = "call i32 @llvm.dx.resource.updatecounter(" + exampleType
	exampleDXIL   = "\n\n%dx.types.Handle = type { i8* }\n%dx.types.ResourceProperties = type { i32, i32 }\n" +
		"declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)\n"
	exampleAnnotate = "%a = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %h, %dx.types.ResourceProperties "
)

// All returns every diagnostic code.
func All() []Check { return slices.Clone(checks) }

var checks = []Check{
	{
		Code: codeOverlappingBinding, Severity: Error,
		When: "Two resources share a register. It is reported at each one's first creation call or, in DXIL, at each one's record.",
		Cure: "Move one of them. The quick fix picks the first free range.",
		Example: "%array = " + exampleCreate + "(i32 0, i32 0, i32 4, i32 0, ptr null)\n" +
			"%single = " + exampleCreate + "(i32 0, i32 2, i32 1, i32 0, ptr null)",
	},
	{
		Code: codeAmbiguousHandle, Severity: Error,
		When: "Within one calling context, an access may reach more than one range. Choosing among the elements of one range or heap is legal. " +
			"It is a warning if such a handle is only passed to a function without a body.",
		Cure: "Access each resource in its own branch, or put them in one array and choose the index.",
		Example: "%a = " + exampleCreate + "(i32 0, i32 0, i32 1, i32 0, ptr null)\n" +
			"%b = " + exampleCreate + "(i32 0, i32 1, i32 1, i32 0, ptr null)\n" +
			"%h = select i1 %flag, " + exampleType + " %a, " + exampleType + " %b\n" +
			"%n = " + exampleStep + " %h, i8 1)",
	},
	{
		Code: codeUninitialized, Severity: Error,
		When: "On some path, the handle of an access was never given a resource.",
		Cure: "Assign the handle on every path that leads to the access.",
		Example: "%slot = alloca " + exampleType + "\n%h = load " + exampleType + ", ptr %slot\n" +
			"%n = " + exampleStep + " %h, i8 1)",
	},
	{
		Code: codeIndexOutOfRange, Severity: Error,
		When:    "The constant index of a creation call leaves the resource's range.",
		Cure:    "Use a smaller index or a larger range. LLVM's indices count from the lower bound; DXIL's are absolute registers.",
		Example: "%h = " + exampleCreate + "(i32 0, i32 8, i32 4, i32 4, ptr null)",
	},
	{
		Code: codeInvalidBinding, Severity: Error,
		When:    "A range runs past register 4294967295, or a creation call's handle type is malformed.",
		Cure:    "Lower or shorten the range, or give the type the parameters that the message lists.",
		Example: "%h = " + exampleCreate + "(i32 0, i32 -2, i32 4, i32 0, ptr null)",
	},
	{
		Code: codeImplicitBindingExhausted, Severity: Error,
		When: "No gap in the register space fits an implicitly bound resource.",
		Cure: "Bound an unbounded array, or use another space. The quick fix binds the resource in the first space with room.",
		Example: "%all = " + exampleCreate + "(i32 0, i32 0, i32 -1, i32 0, ptr null)\n" +
			"%more = call " + exampleType + " @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)\n" +
			"%m = " + exampleStep + " %all, i8 1)\n%n = " + exampleStep + " %more, i8 1)",
	},
	{
		Code: codeCounterDirection, Severity: Error,
		When: "One resource's counter is both incremented and decremented.",
		Cure: "Move it one way only in this shader, or use two buffers.",
		Example: "%h = " + exampleCreate + "(i32 0, i32 0, i32 1, i32 0, ptr null)\n" +
			"%up = " + exampleStep + " %h, i8 1)\n%down = " + exampleStep + " %h, i8 -1)",
	},
	{
		Code: codeInvalidAccess, Severity: Error,
		When: "The resource's class or kind forbids the access: a store to an SRV, a counter on a typed buffer, a dimension that it lacks.",
		Cure: "Change the resource's type, or use the operation that fits it.",
		Example: `%h = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)` + "\n" +
			`call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 0, 0) %h, i32 0, i32 0, i32 7)`,
	},
	{
		Code: codeHeapMismatch, Severity: Error,
		When: "`annotateHandle` calls a descriptor from the sampler heap a resource, or one from the resource heap a sampler.",
		Cure: "Take the descriptor from the other heap, which the quick fix does, or correct the annotation.",
		Example: "%h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 true, i1 false)\n" +
			exampleAnnotate + "{ i32 2, i32 1033 })" + exampleDXIL + "declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)",
	},
	{
		Code: codeAnnotationMismatch, Severity: Error,
		When: "`annotateHandle` contradicts the resource's record. A clear counter bit, an alignment, a sample count or coherence is no contradiction.",
		Cure: "Correct the annotation, which the quick fix does, or the record.",
		Example: "%h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)\n" +
			exampleAnnotate + "{ i32 13, i32 32 })" + exampleDXIL + "declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)\n" +
			"!dx.resources = !{!0}\n!0 = !{null, null, !1, null}\n!1 = !{!2}\n" + `!2 = !{i32 0, i8* undef, !"Frame", i32 0, i32 0, i32 1, i32 16, null}`,
	},
	{
		Code: codeShaderModel, Severity: Error,
		When: "An operation needs a newer shader model than the module states.",
		Cure: "Raise the model in the triple or in `!dx.shaderModel`, or do without the operation.",
		Example: "%h = call " + exampleType + " @llvm.dx.resource.handlefromheap(i32 0)\n\n" +
			`target triple = "dxil-pc-shadermodel6.5-compute"`,
	},
	{
		Code: codeNonuniformIndex, Severity: Warning,
		When:    "A resource index derives from something that differs between lanes, such as a thread ID or a shader input, and is not marked. Group IDs are uniform.",
		Cure:    "Add the mark, which the quick fix does. In HLSL it is `NonUniformResourceIndex`.",
		Example: "%id = call i32 @llvm.dx.thread.id(i32 0)\n%h = " + exampleCreate + "(i32 0, i32 0, i32 4, i32 %id, ptr null)",
	},
	{
		Code: ir.SyntaxError, Severity: Error, Example: "%sum = add i32 1,",
		When: "The text is not LLVM assembly.", Cure: "The message says what was expected. The rest of the file keeps working meanwhile.",
	},
	{
		Code: ir.UndefinedName, Severity: Error, Example: "%sum = add i32 %missing, 1",
		When: "A value, block, global, type or metadata node is used and never defined. `llvm.*` functions need no `declare`.",
		Cure: "Define it, or correct the name.",
	},
	{
		Code: ir.DuplicateName, Severity: Error, Example: "%x = add i32 1, 2\n%x = add i32 3, 4",
		When: "A name is defined twice.", Cure: "Rename one of the two.",
	},
	{
		Code: ir.TypeMismatch, Severity: Error, Example: "%sum = add i32 %flag, 1",
		When: "A value is used with another type than it has, or than the instruction needs.",
		Cure: "Correct the written type, or convert the value.",
	},
	{
		Code: CodeUnreadable, Severity: Error,
		When: "The file is bitcode or a DXBC container, or is larger than the limit.", Cure: "The message names the command that turns it into text.",
	},
	{
		Code: CodeLimit, Severity: Info,
		When: "There are more diagnostics than the limit, or a limit kept a handle from being followed. It is then `unknown`, and its accesses are not checked.",
		Cure: "Fix the problems that are shown, or analyse the optimised module.",
	},
}
