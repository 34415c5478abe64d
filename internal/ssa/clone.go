package ssa

import "slices"

// cloneBlocks copies blocks, with the instructions that keep picks. Operands are mapped through copies, which gains
// the new instructions.
func (m *Module) cloneBlocks(blocks []*Block, copies map[*Value]*Value, keep func(*Value) bool) []*Block {
	clones := make([]*Block, len(blocks))
	cloneOf := make(map[*Block]*Block, len(blocks))
	for i, block := range blocks {
		clone := &Block{Name: block.Name, Source: block.Source}
		for _, v := range block.Values {
			m.Poll()
			if keep(v) {
				copies[v] = new(*v)
				clone.Values = append(clone.Values, copies[v])
			}
		}
		clones[i] = clone
		cloneOf[block] = clone
	}
	for _, clone := range clones {
		for _, v := range clone.Values {
			v.Args = mapOperands(v.Args, copies)
			v.Targets = slices.Clone(v.Targets)
			for i, target := range v.Targets {
				if cloneOf[target] != nil {
					v.Targets[i] = cloneOf[target]
				}
			}
		}
	}
	return clones
}

func everything(*Value) bool { return true }

func mapOperands(args []*Value, copies map[*Value]*Value) []*Value {
	args = slices.Clone(args)
	for i, arg := range args {
		if copied := copies[arg]; copied != nil {
			args[i] = copied
		} else if arg.Kind == Composite {
			args[i] = &Value{Kind: Composite, Type: arg.Type, Name: arg.Name, Args: mapOperands(arg.Args, copies)}
		}
	}
	return args
}

// Slice returns a copy of f with the effects that isNeeded picks, its branches, and what those use.
func (f *Func) Slice(isNeeded func(effect *Value) bool) *Func {
	f.markLive(func(v *Value) bool { return v.Op.IsTerminator() || v.HasEffect() && isNeeded(v) })
	slice := new(*f)
	slice.Blocks = f.Module.cloneBlocks(f.Blocks, map[*Value]*Value{}, func(v *Value) bool { return v.live })
	slice.inlinedSize = slice.Size()
	slice.CleanCFG()
	return slice
}
