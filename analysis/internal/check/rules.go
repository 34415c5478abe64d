// Package check finds what is wrong with a module, from its facts.
//
// checks.go documents each diagnostic code, and this file lists the rules that report them. A rule looks at one
// thing at a time. After an edit it runs again only on what changed, and on what it had something to say about.
package check

import (
	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A rule's silence may depend on its subject, the resources that it reaches, the module's top level and the call
// graph. A rule that reads anything else, such as the instructions behind an operand, calls [reporter.revisit].
var (
	// useRules run on each operand by which an instruction that can run reaches a resource.
	useRules = []func(*reporter, *use){
		(*reporter).ambiguousHandle,
		(*reporter).uninitializedHandle,
		(*reporter).invalidAccess,
		(*reporter).unfollowedAccess,
		(*reporter).unboundAccess,
	}
	// creationRules run on each creation call, in each calling context, whether or not it can run.
	creationRules = []func(*reporter, *handle){
		(*reporter).indexOutOfRange,
		(*reporter).malformedCreation,
		(*reporter).invalidCreation,
		(*reporter).nonUniformIndex,
		(*reporter).unfollowedCreation,
		(*reporter).unknownRegisters,
	}
	// annotationRules run likewise on each annotateHandle.
	annotationRules = []func(*reporter, *handle){
		(*reporter).heapMismatch,
		(*reporter).annotationMismatch,
		(*reporter).invalidAnnotation,
	}
	// callRules run once on each call of an intrinsic or a DXIL operation, known or not.
	callRules = []func(*reporter, *call){
		(*reporter).invalidCall,
		(*reporter).wrongFunction,
		(*reporter).unfitForExport,
		(*reporter).signatureAccess,
		(*reporter).outOfSequence,
	}
	// functionCallRules run once on each other call.
	functionCallRules = []func(*reporter, *call){
		(*reporter).recursion,
		(*reporter).missingCallee,
	}
	// functionRules run on each function, and again after each edit inside it.
	functionRules = []func(*reporter, *ir.Function){
		(*reporter).invalidLoops,
		(*reporter).unfitRoot,
		(*reporter).passedResources,
	}
	// moduleRules run after every edit, so they must not read every statement.
	moduleRules = []func(*reporter){
		(*reporter).overlaps,
		(*reporter).rangesPastTheEnd,
		(*reporter).exhaustion,
		(*reporter).invalidResources,
		(*reporter).invalidDeclarations,
		(*reporter).sparseRecordIDs,
		(*reporter).invalidEntries,
		(*reporter).incompleteEntries,
		(*reporter).bodilessEntries,
		(*reporter).invalidSignatures,
		(*reporter).invalidSequences,
		(*reporter).groupSharedSizes,
		(*reporter).counterDirections,
		(*reporter).unfollowedFunctions,
		(*reporter).unknownAccesses,
	}
)

// A use is a handle or pointer operand with what it reaches. Its Targets are valid only while the rule runs.
type use struct {
	fact.Use
	resource.Reach
}

func (u *use) location() fact.Location { return fact.UpToOperand(u.Stmt(), u.Position) }

func (u *use) node() fact.Node { return fact.Node{Site: u.Site, Position: u.Position} }

// A handle is the result of a creation or an annotation. Its Targets are valid only while the rule runs.
type handle struct {
	fact.Site
	resource.Reach
}

// A call is a call statement, apart from any calling context.
type call struct {
	dxil.Call
	Callee   *plan.Callee
	Function *ir.Function
}
