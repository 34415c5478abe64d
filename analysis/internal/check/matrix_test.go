package check_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
)

// A matrix is written <component rows columns use scope>. A half is 8; the scopes are thread, wave and group.
var matrixType = regexp.MustCompile(`<(\d+) (\d+) (\d+) (\d) (\d)>`)

// matrixCall returns a listing with one call of an operation, on operands that are all null.
func matrixCall(name, result string, operands []string) string {
	ops := dxil.Ops()
	op := ops[slices.IndexFunc(ops, func(op *dxil.Op) bool { return op.Name == "LinAlg"+name })]
	var types []string
	for i, operand := range operands {
		if strings.HasSuffix(operand, ">") || strings.HasSuffix(operand, "Handle") {
			operands[i] += " zeroinitializer"
		}
		types = append(types, operands[i][:strings.LastIndexByte(operands[i], ' ')])
	}
	head := result + " @dx.op." + op.Class
	text := fmt.Sprintf("define void @f() {\ncall %s(i32 %d, %s)\nret void\n}\ndeclare %[1]s(i32, %[4]s)\n",
		head, op.Code, strings.Join(operands, ", "), strings.Join(types, ", "))
	matrices := matrixType.FindAllString(text, -1)
	slices.Sort(matrices)
	var nodes []string
	for _, matrix := range slices.Compact(matrices) {
		text += matrix + " = type { i8* }\n"
		fields := matrixType.ReplaceAllString(matrix, "i32 $1, i32 $2, i32 $3, i32 $4, i32 $5")
		nodes = append(nodes, "!{"+matrix+" undef, "+fields+"}")
	}
	text += "!dx.targetTypes = !{" + strings.Join(nodes, ", ") + "}\n"
	text += "!dx.shaderModel = !{!{!\"lib\", i32 6, i32 10}}\n!dx.entryPoints = !{!0}\n"
	text += "%dx.types.Handle = type { i8* }\n"
	text += `!0 = !{void ()* @f, !"f", null, null, !{i32 8, i32 5, i32 4, !{i32 1, i32 1, i32 1}}}`
	return matrixType.ReplaceAllString(text, "%dx.types.LinAlgMatrixC${1}M${2}N${3}U${4}S${5}")
}

func TestMatrices(t *testing.T) {
	const vector = "<8 4 16 0 0>; i1 true; <4 x i32>; i32 19; <4 x half>"
	const address = "%dx.types.Handle; i32 0; "
	for _, c := range []struct{ name, result, operands, says string }{
		{"MatrixMultiply", "<8 4 6 2 1>", "<8 4 5 0 1>; <8 5 6 1 1>", ""},
		{"MatrixMultiply", "<8 4 6 2 1>", "<8 4 5 0 1>; <8 4 6 1 1>", "matrixB is 4 by 6"},
		{"MatrixMultiply", "<8 6 4 2 1>", "<8 4 5 0 1>; <8 5 6 1 1>", "the result is 6 by 4"},
		{"MatrixMultiply", "<8 4 6 2 1>", "<8 4 5 0 1>; <8 5 6 0 1>", "matrixB has the use A"},
		{"MatrixMultiply", "<8 4 6 2 1>", "<8 4 5 0 1>; <8 5 6 1 2>", "give them the same"},
		{"MatrixMultiply", "<8 4 6 2 1>", "<8 4 3 0 1>; <8 3 6 1 1>", "inner dimension of 3"},
		{"MatrixMultiply", "<8 4 6 2 2>", "<8 4 3 0 2>; <8 3 6 1 2>", ""},
		{"MatrixAccumulate", "<8 4 6 2 1>", "<8 4 6 2 1>; <8 4 6 1 1>", ""},
		{"MatrixAccumulate", "<9 4 6 2 1>", "<8 4 6 2 1>; <8 4 6 1 1>", "another component type"},
		{"MatrixAccumulate", "<8 4 6 2 1>", "<8 4 6 2 1>; <8 4 5 1 1>", "matrixRHS is 4 by 5"},
		{"FillMatrix", "<8 4 4 0 0>", "i32 1", "has the scope Thread"},
		{"FillMatrix", "<1 4 4 0 1>", "i32 1", "component type 1"},
		{"FillMatrix", "<23 4 4 0 1>", "i32 1", ""},
		{"FillMatrix", "<19 4 4 0 1>", "i32 1", ""},
		{"FillMatrix", "<10 4 4 0 1>", "i32 1", ""},
		{"FillMatrix", "<2 4 4 0 1>", "i32 1", ""},
		{"FillMatrix", "<8 4 4 0 1>", "i32 undef", "is undef"},
		{"CopyConvertMatrix", "<9 5 4 0 1>", "<8 4 5 0 1>; i1 true", ""},
		{"CopyConvertMatrix", "<9 5 4 0 1>", "<8 4 5 0 1>; i1 false", "make it 4 by 5"},
		{"MatVecMulAdd", "<4 x half>", vector, ""},
		{"MatVecMulAdd", "<4 x half>", strings.Replace(vector, "i32 19", "i32 8", 1), "pass 16"},
		{"MatVecMulAdd", "<4 x half>", strings.Replace(vector, "true", "false", 1), "floats is signed"},
		{"MatVecMulAdd", "<4 x half>", strings.Replace(vector, "i32 19", "i32 22", 1), ""},
		{"MatVecMulAdd", "<5 x half>", vector, "give it 4"},
		{"MatVecMulAdd", "<4 x float>", vector, "the bias is"},
		{"MatrixLoadFromDescriptor", "<8 4 4 0 1>", address + "i32 0; i32 2; i32 128", "by rows or columns"},
		{"MatrixLoadFromDescriptor", "<8 4 4 0 0>", address + "i32 8; i32 2; i32 128", "has no stride"},
		{"MatrixAccumulateToDescriptor", "void", "<8 4 4 2 0>; " + address + "i32 0; i32 1; i32 128", "outer products"},
		{"MatrixAccumulateToDescriptor", "void", "<8 4 4 2 0>; " + address + "i32 8; i32 5; i32 128", "has no stride"},
		{"MatrixAccumulateToDescriptor", "void", "<8 4 4 2 1>; " + address + "i32 0; i32 4; i32 128", "by rows or"},
		{"MatrixAccumulateToDescriptor", "void", "<8 4 4 0 1>; " + address + "i32 8; i32 0; i32 128", "has the use A"},
		{"MatrixLoadFromMemory", "<8 4 4 0 1>", "<4 x i8> addrspace(3)* null; i32 0; i32 4; i32 0", "memory of bytes"},
		{"MatrixLoadFromMemory", "<8 4 4 0 1>", "<4 x i32> addrspace(3)* null; i32 0; i32 4; i32 0", ""},
	} {
		source, all := matrixCall(c.name, c.result, strings.Split(c.operands, "; ")), ""
		for _, d := range diagnose(t, source) {
			all += d.Message + "\n"
		}
		if !strings.Contains(all, c.says) || (all == "") != (c.says == "") {
			t.Errorf("want %q, got %q for:\n%s", c.says, all, source)
		}
	}
}
