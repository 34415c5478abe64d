package ssa

import (
	"strconv"

	"dxil-lsp/internal/ir"
)

// A Namespace hands out names that differ: x, x.1, x.2.
type Namespace map[string]int32 // the last suffix that was tried for each name that is taken

// Unique returns stem, or stem with a suffix if that is taken.
func (n Namespace) Unique(stem string) string {
	suffix, isTaken := n[stem]
	name := stem
	for isTaken {
		suffix++
		name = stem + "." + strconv.Itoa(int(suffix))
		_, isTaken = n[name]
	}
	n[stem] = suffix
	if name != stem {
		n[name] = 0
	}
	return name
}

// NameValues makes the names of parameters, blocks and results unique, and numbers those that have none.
func (f *Func) NameValues() {
	names := make(Namespace, f.Size())
	next := int32(0)
	assign := func(name *string, number *int32) {
		if *name != "" {
			*name = names.Unique(*name)
			return
		}
		*number = next
		next++
	}
	for _, param := range f.Params {
		assign(&param.Name, &param.number)
	}
	for _, block := range f.Blocks {
		assign(&block.Name, &block.number)
		for _, v := range block.Values {
			f.Module.Poll()
			if v.Type != ir.Void {
				assign(&v.Name, &v.number)
			}
		}
	}
}

// Number returns what [Func.NameValues] has given a value without a name.
func (v *Value) Number() int { return int(v.number) }

// Number returns what [Func.NameValues] has given a block without a name.
func (b *Block) Number() int { return int(b.number) }
