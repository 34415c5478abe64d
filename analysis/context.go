package analysis

import (
	"encoding/binary"
	"slices"

	"dxil-lsp/internal/ir"
)

// A callContext is all that a callee can see, renamed so as to say nothing of who is calling: objects and
// symbols are numbered in the order they are met. Equal keys then mean equal behaviour, which is what keeps
// a chain of functions that each call the next twice from taking exponential time.
type callContext struct {
	caller    *frame
	precision precision

	args       []*value
	memory     *memory
	nextObject objectID
	key        []byte

	objects []sharedObject
	inner   map[objectID]objectID // by the caller's name
	symbols []int64               // the caller's names for symbols -1, -2, ...
}

type sharedObject struct {
	outer, inner objectID
	contents     *contents // as the caller has them
	isCopy       bool      // passed byval, so that the caller does not see changes
}

func newContext(caller *frame, callee *plan, args []*value, precision precision) *callContext {
	r := caller.r
	c := &callContext{caller: caller, precision: precision, nextObject: objectID(len(r.globals))}
	for i, arg := range args {
		if param := callee.steps[i].stmt; param.Flags&ir.ByVal != 0 && param.Elem != nil && len(arg.places) > 0 {
			c.objects = append(c.objects, sharedObject{inner: c.nextObject, contents: caller.read(arg, r.layout.Size(param.Elem)), isCopy: true})
			arg = addressOf(c.nextObject)
			c.nextObject++
		} else {
			arg = arg.renamed(c.innerObject, c.innerNumber)
		}
		c.args = append(c.args, arg)
		c.describe(arg)
	}
	for _, id := range r.footprintOf(callee) {
		c.innerObject(id)
	}
	for i := 0; i < len(c.objects); i++ { // the list grows as pointers are met
		object := c.objects[i]
		contents := object.contents.mapValues(func(v *value) *value { return v.renamed(c.innerObject, c.innerNumber) })
		c.memory = c.memory.set(object.inner, contents)
		c.describeInts(int64(object.inner))
		c.describeContents(contents)
	}
	r.spend(len(c.key) / 16)
	return c
}

func (c *callContext) innerObject(outer objectID) (objectID, bool) {
	inner, ok := c.inner[outer]
	switch {
	case ok:
		return inner, true
	case c.caller.r.isConstant(outer):
		return outer, true
	case int(outer) < len(c.caller.r.globals):
		inner = outer
	default:
		inner = c.nextObject
		c.nextObject++
	}
	put(&c.inner, outer, inner)
	c.objects = append(c.objects, sharedObject{outer: outer, inner: inner, contents: c.caller.contentsOf(outer)})
	return inner, true
}

func (c *callContext) innerNumber(n number) number {
	if c.precision != tellsAll && n.kind != noNumber {
		return n.blend(n)
	}
	if n.kind == symbol {
		i := slices.Index(c.symbols, n.n)
		if i < 0 {
			i, c.symbols = len(c.symbols), append(c.symbols, n.n)
		}
		n.n = -1 - int64(i)
	}
	return n
}

// bringBack applies the callee's changes to the caller's memory, and returns its result in the caller's names.
func (c *callContext) bringBack(callee *frame, step int32) *value {
	outerObject := func(inner objectID) (objectID, bool) {
		if int(inner) < len(c.caller.r.globals) {
			return inner, true
		}
		i := slices.IndexFunc(c.objects, func(o sharedObject) bool { return o.inner == inner && !o.isCopy })
		if i < 0 {
			return 0, false
		}
		return c.objects[i].outer, true
	}
	// A symbol born in the callee is a new one at each call, though the calls share a frame.
	var born []int64
	outerNumber := func(n number) number {
		switch {
		case n.kind == symbol && n.n < 0:
			n.n = c.symbols[-1-n.n]
		case n.kind == symbol:
			if !slices.Contains(born, n.n) {
				born = append(born, n.n)
			}
			n.n = c.caller.derive(derivedSymbol{call: step, ordinal: slices.Index(born, n.n)})
		}
		return n
	}
	outer := func(v *value) *value { return v.renamed(outerObject, outerNumber) }
	result := outer(callee.result)
	for _, object := range c.objects {
		if after := callee.exit.get(object.inner); !object.isCopy && after != callee.entry.get(object.inner) {
			c.caller.memory = c.caller.memory.set(object.outer, after.mapValues(outer))
		}
	}
	return result
}

// sameEffects compares two memories as far as a caller can see them.
func (c *callContext) sameEffects(a, b *memory) bool {
	return !slices.ContainsFunc(c.objects, func(o sharedObject) bool { return !a.get(o.inner).equal(b.get(o.inner)) })
}

// renamed returns v in another frame's names. A pointer to an object that the other cannot name becomes unknown.
func (v *value) renamed(object func(objectID) (objectID, bool), rename func(number) number) *value {
	if v == zero {
		return v
	}
	if v.fields != nil {
		return v.fields.mapValues(func(v *value) *value { return v.renamed(object, rename) }).asValue()
	}
	next := *v
	next.number, next.targets, next.places = rename(v.number), nil, nil
	for _, t := range v.targets {
		if t.index.kind != constant {
			t.index = rename(t.index)
		}
		next.addTarget(t)
	}
	for _, p := range v.places {
		var named bool
		if p.object, named = object(p.object); named {
			next.addPlace(p)
		} else {
			next.unknown = true
		}
	}
	if next.equal(v) {
		return v
	}
	return new(next)
}

func (c *callContext) describeInts(ints ...int64) {
	for _, n := range ints {
		c.key = binary.AppendVarint(c.key, n)
	}
}

func bitsOf(flags ...bool) (bits int64) {
	for _, set := range flags {
		if bits <<= 1; set {
			bits |= 1
		}
	}
	return bits
}

func (c *callContext) describeNumber(n number) {
	c.describeInts(int64(n.kind), n.n, bitsOf(n.varying, n.marked))
}

func (c *callContext) describe(v *value) {
	r := c.caller.r
	c.describeNumber(v.number)
	c.describeInts(bitsOf(v.undefined, v.unknown, v.approximate, v.intoResource, v.fields != nil), int64(len(v.targets)), int64(len(v.places)))
	for _, t := range v.targets {
		c.describeInts(int64(t.Resource.serial), r.serialOf(t.Creation), r.serialOf(t.view), bitsOf(t.NonUniform))
		c.describeNumber(t.index)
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
			c.describeInts(c.caller.r.serialOf(writer))
		}
	}
}

func (r *resolver) serialOf(pointer any) int64 {
	serial, ok := r.serials[pointer]
	if !ok {
		serial = int64(len(r.serials))
		r.serials[pointer] = serial
	}
	return serial
}
