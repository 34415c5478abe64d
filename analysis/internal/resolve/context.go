package resolve

import (
	"encoding/binary"
	"slices"

	"dxil-lsp/analysis/internal/fact"
	"dxil-lsp/analysis/internal/plan"
	"dxil-lsp/analysis/internal/resource"
	"dxil-lsp/internal/ir"
)

// A callContext is all that a callee can see, in canonical form: objects and symbols are numbered as they are met.
//
//	call void @f(ptr %a, i32 %i)    ; both calls pass "object 0, symbol -1",
//	call void @f(ptr %b, i32 %j)    ; so they share a frame if %a and %b hold the same
//
// That keeps a chain of functions that each call the next twice from taking exponential time.
type callContext struct {
	caller *frame
	limit  resource.Limit // if set, numbers are not told

	args       []*value
	memory     *memory
	nextObject objectID
	key        []byte // equal for two contexts exactly if the callee sees the same in both

	footprint []objectID // the globals that the callee mentions, which keep their names
	objects   []sharedObject
	inner     map[objectID]objectID // the other objects, by the caller's name
	symbols   []int64               // the caller's names for symbols -1, -2, ...
}

type sharedObject struct {
	outer, inner objectID
	contents     *contents // as the caller has them
	isCopy       bool      // passed byval, so that the caller does not see changes
}

const typicalKeySize = 64

func newCallContext(caller *frame, callee *plan.Plan, args []*value, limit resource.Limit) *callContext {
	r := caller.r
	c := &callContext{caller: caller, limit: limit, nextObject: objectID(len(r.globals))}
	c.footprint = r.footprintOf(callee)
	c.key = make([]byte, 0, typicalKeySize)
	c.objects = make([]sharedObject, len(c.footprint))
	for i, id := range c.footprint {
		c.objects[i] = sharedObject{outer: id, inner: id, contents: caller.contentsOf(id)}
	}
	for i, arg := range args {
		inner := c.innerArgument(arg, callee.Steps[i].Stmt)
		c.args = append(c.args, inner)
		c.describe(inner)
	}
	batch := r.newBatch()
	for i := 0; i < len(c.objects); i++ { // the list grows as pointers are met
		object := c.objects[i]
		contents := object.contents.mapValues(c.innerValue)
		c.memory = c.memory.setIn(batch, object.inner, contents)
		c.describeInts(int64(object.inner))
		c.describeContents(contents)
	}
	r.spend(len(c.key) / 16)
	return c
}

func (c *callContext) innerArgument(arg *value, param *ir.Stmt) *value {
	if param.Flags&ir.ByVal == 0 || param.Elem == nil || len(arg.places) == 0 {
		return c.innerValue(arg)
	}
	copied := c.caller.read(arg, c.caller.r.layout.Size(param.Elem))
	c.objects = append(c.objects, sharedObject{inner: c.nextObject, contents: copied, isCopy: true})
	c.nextObject++
	return addressOf(c.nextObject - 1)
}

func (c *callContext) innerValue(v *value) *value { return v.renamed(c.innerObject, c.innerNumber) }

func (c *callContext) innerObject(outer objectID) (objectID, bool) {
	if _, isShared := slices.BinarySearch(c.footprint, outer); isShared {
		return outer, true
	}
	inner, ok := c.inner[outer]
	switch {
	case ok:
		return inner, true
	case c.caller.r.isConstant(outer):
		return outer, true
	case c.caller.r.isGlobal(outer):
		inner = outer
	default:
		inner = c.nextObject
		c.nextObject++
	}
	put(&c.inner, outer, inner)
	c.objects = append(c.objects, sharedObject{outer: outer, inner: inner, contents: c.caller.contentsOf(outer)})
	return inner, true
}

func (c *callContext) innerNumber(n resource.Number) resource.Number {
	if c.limit != resource.NoLimit && n.Kind != resource.NoNumber {
		return n.Blend(resource.Number{Limit: c.limit})
	}
	if n.Kind == resource.Symbol {
		n.N = -1 - int64(ordinalIn(&c.symbols, n.N))
	}
	return n
}

// ordinalIn returns the position of a symbol in a list, to which it adds one that is new.
func ordinalIn(symbols *[]int64, symbol int64) int {
	if i := slices.Index(*symbols, symbol); i >= 0 {
		return i
	}
	*symbols = append(*symbols, symbol)
	return len(*symbols) - 1
}

// bringBack applies the callee's changes to the caller's memory, and returns its result in the caller's names.
func (c *callContext) bringBack(callee *frame, step int32) *value {
	var born []int64 // a symbol born in the callee is a new one at each call, though the calls share a frame
	outerNumber := func(n resource.Number) resource.Number {
		switch {
		case n.Kind == resource.Symbol && n.N < 0:
			n.N = c.symbols[-1-n.N]
		case n.Kind == resource.Symbol:
			n.N = c.caller.derive(fact.Derivation{Call: step, Ordinal: ordinalIn(&born, n.N)})
		}
		return n
	}
	outerValue := func(v *value) *value { return v.renamed(c.outerObject, outerNumber) }
	result, batch := outerValue(callee.result), c.caller.r.newBatch()
	for _, object := range c.objects {
		after := callee.exit.get(object.inner)
		if !object.isCopy && after != callee.entry.get(object.inner) {
			changed := after.mapValues(outerValue)
			c.caller.memory = c.caller.memory.setIn(batch, object.outer, changed)
			c.caller.noteStored(object.outer, changed)
		}
	}
	return result
}

func (c *callContext) outerObject(inner objectID) (objectID, bool) {
	if c.caller.r.isGlobal(inner) {
		return inner, true
	}
	i := slices.IndexFunc(c.objects, func(o sharedObject) bool { return o.inner == inner && !o.isCopy })
	if i < 0 {
		return 0, false
	}
	return c.objects[i].outer, true
}

// sameEffects compares two memories as far as a caller can see them.
func (c *callContext) sameEffects(a, b *memory) bool {
	return !slices.ContainsFunc(c.objects, func(o sharedObject) bool { return !a.get(o.inner).equal(b.get(o.inner)) })
}

// renamed returns v in another frame's names. A pointer to an object that the other cannot name becomes unknown.
func (v *value) renamed(object func(objectID) (objectID, bool), number func(resource.Number) resource.Number) *value {
	if v == zero || v.isPlainHandle() {
		return v
	}
	if v.fields != nil {
		return v.fields.mapValues(func(v *value) *value { return v.renamed(object, number) }).asValue()
	}
	next := *v
	next.Number = number(v.Number)
	next.Targets, next.places = nil, nil
	for _, t := range v.Targets {
		if !t.Element.IsConstant() {
			t.Element = number(t.Element)
		}
		next.addTarget(t)
	}
	for _, p := range v.places {
		id, hasName := object(p.object)
		if !hasName {
			next.Unknown = true
			continue
		}
		p.object = id
		next.addPlace(p)
	}
	if next.equal(v) {
		return v
	}
	return new(next)
}

// isPlainHandle reports whether v is one constant element and nothing else, which is the same in every frame.
func (v *value) isPlainHandle() bool {
	isOneElement := len(v.Targets) == 1 && v.Targets[0].Element.IsConstant()
	return isOneElement && len(v.places) == 0 && v.Number.Kind == resource.NoNumber
}

func (c *callContext) describeInts(ints ...int64) {
	for _, n := range ints {
		c.key = binary.AppendVarint(c.key, n)
	}
}

func (c *callContext) describeFlags(flags ...bool) {
	bits := byte(0)
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	c.key = append(c.key, bits)
}

func (c *callContext) describeNumber(n resource.Number) {
	c.describeInts(int64(n.Kind), n.N, int64(n.Limit))
	c.describeFlags(n.Marked)
}

func (c *callContext) describe(v *value) {
	r := c.caller.r
	c.describeNumber(v.Number)
	c.describeFlags(v.Undefined, v.Unknown, v.Approximate, v.IntoResource, v.fields != nil)
	c.describeInts(int64(len(v.Targets)), int64(len(v.places)))
	for _, t := range v.Targets {
		c.describeInts(int64(t.Resource.Serial), serialOf(r.stmtSerials, t.Creation), serialOf(r.viewSerials, t.View))
		c.describeFlags(t.NonUniform)
		c.describeNumber(t.Element)
	}
	for _, p := range v.places {
		c.describeInts(int64(p.object), p.offset, p.stride, p.last)
	}
	if v.fields != nil {
		c.describeContents(v.fields)
	}
}

func (c *callContext) describeContents(contents *contents) {
	c.describeInts(int64(len(contents.cells)))
	for _, piece := range contents.cells {
		c.describeInts(piece.end, int64(len(piece.writers)))
		c.describe(piece.value)
		for _, writer := range piece.writers {
			c.describeInts(serialOf(c.caller.r.stmtSerials, writer))
		}
	}
}

// serialOf gives a pointer a number that can stand in a key.
func serialOf[T any](serials map[*T]int64, pointer *T) int64 {
	if pointer == nil {
		return 0
	}
	serial, ok := serials[pointer]
	if !ok {
		serial = int64(len(serials)) + 1
		serials[pointer] = serial
	}
	return serial
}
