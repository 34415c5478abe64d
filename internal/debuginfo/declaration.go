package debuginfo

import (
	"iter"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// declarationOf follows the link between a global and its debug info, which Clang and DXC point in opposite ways:
//
//	define void @main() !dbg !4
//	!4 = !DISubprogram(name: "main", line: 7, function: void ()* @main)
func (x *Index) declarationOf(s *ir.Stmt) Position {
	attached, ok := s.Attachment("!dbg")
	if !ok {
		return x.declarations()[s]
	}
	node := x.module.Specialized(attached)
	if node.Kind == "DIGlobalVariableExpression" {
		node = x.module.Specialized(node.Field("var"))
	}
	return x.positionOf(node)
}

// readDeclarations finds the functions, variables and resource records that DXC's compile units describe.
func (x *Index) readDeclarations() map[*ir.Stmt]Position {
	positions := map[*ir.Stmt]Position{}
	link := func(node ir.SpecializedNode, field string) {
		global := node.Field(field)
		if s := x.module.Lookup(global.Global()); s != nil {
			positions[s] = x.positionOf(node)
		}
	}
	for function := range x.unitMembers("subprograms") {
		link(function, "function")
	}
	// A resource's variable is gone by the time of DXIL, and only its name is left to go by.
	byName := map[string][]Position{}
	for variable := range x.unitMembers("globals") {
		link(variable, "variable")
		if !isCBufferMember(variable) {
			name := variable.Text("name")
			byName[name] = append(byName[name], x.positionOf(variable))
		}
	}
	if len(byName) == 0 {
		return positions
	}
	for _, record := range dxil.Records(x.module) {
		if candidates := byName[record.Name]; len(candidates) == 1 {
			positions[record.Node] = candidates[0]
		}
	}
	return positions
}

// isCBufferMember recognises, by its mangled name, a member that is named as its cbuffer is: "\01?Tint@Tint@@3MB".
func isCBufferMember(variable ir.SpecializedNode) bool {
	name := variable.Text("name")
	return strings.Contains(variable.Text("linkageName"), "?"+name+"@"+name+"@")
}

// unitMembers yields the nodes of a list that each compile unit has.
func (x *Index) unitMembers(field string) iter.Seq[ir.SpecializedNode] {
	return func(yield func(ir.SpecializedNode) bool) {
		seen := map[string]bool{}
		for _, unit := range x.module.Node("!llvm.dbg.cu") {
			list := x.module.Specialized(unit).Field(field)
			if seen[list.Text] {
				continue
			}
			seen[list.Text] = true
			for _, member := range x.module.Tuple(&list) {
				if !yield(x.module.Specialized(member)) {
					return
				}
			}
		}
	}
}
