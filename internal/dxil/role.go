package dxil

import "slices"

// A Role is what a call means for resources and memory. It is where the two dialects become one model.
type Role uint8

const (
	Computes Role = iota // plain data from plain data

	BindsExplicitly // handlefrombinding
	BindsImplicitly // handlefromimplicitbinding
	IndexesHeap     // handlefromheap, createHandleFromHeap
	IndexesRecord   // createHandle
	IndexesRange    // createHandleFromBinding
	WrapsGlobal     // createHandleForLib

	Annotates     // annotateHandle
	Marks         // nonuniformindex
	Forwards      // casthandle: gives its handle under another type
	Points        // getpointer: gives a pointer into the resource of its handle
	Accesses      // reads, writes or queries the resource of its handle
	Interlocks    // dx.interlocked.add: an atomic update through a pointer
	Copies        // memcpy, memmove
	Fills         // memset
	PassesThrough // expect: gives its first operand unchanged
	Hints         // lifetime.start, dbg.value, assume: only informs an optimiser or a debugger
)

// roleNames spells the roles as the tables do.
var roleNames = []string{
	Computes: "-", BindsExplicitly: "binding", BindsImplicitly: "implicit", IndexesHeap: "heap",
	IndexesRecord: "record", IndexesRange: "range", WrapsGlobal: "global", Annotates: "annotate", Marks: "mark",
	Forwards: "forward", Points: "point", Accesses: "access", Interlocks: "interlock", Copies: "copy", Fills: "fill",
	PassesThrough: "pass", Hints: "hint",
}

func roleNamed(name string) Role { return Role(slices.Index(roleNames, name)) }

func (r Role) String() string { return nameIn(r, roleNames...) }

// Creates reports whether the call makes a handle.
func (r Role) Creates() bool {
	switch r {
	case BindsExplicitly, BindsImplicitly, IndexesHeap, IndexesRecord, IndexesRange, WrapsGlobal:
		return true
	}
	return false
}

// HasAbsoluteIndex reports whether a creation's index is a register, and does not count from the lower bound.
func (r Role) HasAbsoluteIndex() bool { return r == IndexesRecord || r == IndexesRange }
