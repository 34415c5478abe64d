package dxil

import (
	"slices"
	"strings"
	"testing"
)

func TestOperationRowsAreWellFormed(t *testing.T) {
	classes := map[string]bool{}
	for _, op := range Ops() {
		classes[op.Class] = true
		takesHandle := op.Params.Index("handle") >= 0
		for fault, holds := range map[string]bool{
			"an unknown role":          int(op.Role) >= len(roleNames),
			"an unknown access":        int(op.Access) >= len(accessNames),
			"an unknown stage":         op.Stages == 0 || op.Stages&^allStages != 0,
			"no model":                 op.Model == 0,
			"no description":           !strings.HasSuffix(op.Summary, "."),
			"too many operands":        len(op.Params) > maxOperands,
			"an access without handle": (op.Role == Accesses) != (takesHandle && op.Role != Annotates),
			"a sampler without a rule": (op.Params.Index("sampler") >= 0) != (op.rules.sampler != noSampler),
			"T without overloads":      op.IsOverloaded() && op.overloads == "-",
		} {
			if holds {
				t.Errorf("%s has %s", op.Name, fault)
			}
		}
		for _, c := range op.rules.constants {
			if op.Params.Index(c.name) < 0 {
				t.Errorf("%s has a rule for %s, and no such operand", op.Name, c.name)
			}
		}
	}
	for class := range rulesByClass {
		if !classes[class] {
			t.Errorf("there are rules for %s, which is no class", class)
		}
	}
}

func TestIntrinsicRowsAreWellFormed(t *testing.T) {
	for _, in := range Intrinsics() {
		isAccess := in.Op != nil && in.Op.Role == Accesses
		if int(in.Role) >= len(roleNames) || isAccess != (in.Role == Accesses) {
			t.Errorf("%s has the role %s", in.Name, in.Role)
		}
		if IntrinsicOf("@llvm."+in.Name+".f32") != in {
			t.Errorf("%s is not found under a suffix", in.Name)
		}
	}
}

func TestIntrinsicName(t *testing.T) {
	for function, want := range map[string]string{
		"@main":                        "",
		"@llvm.dx.thread.id":           "dx.thread.id",
		"@llvm.dx.dot4add.i8packed":    "dx.dot4add.i8packed",
		"@llvm.memcpy.p0i8.p0i8.i64":   "memcpy",
		"@llvm.fabs.v4f32":             "fabs",
		"@llvm.fabs.bf16":              "fabs",
		"@llvm.ssa.copy.sl_i32s":       "ssa.copy",
		"@llvm.dx.legacyf16tof32.i32":  "dx.legacyf16tof32",
		`@"llvm.dx.x.2.tdx.CBuffer_t"`: "dx.x.2",
	} {
		if got := IntrinsicName(function); got != want {
			t.Errorf("IntrinsicName(%s) = %q, want %q", function, got, want)
		}
	}
}

func TestCreationOperandsHaveOneName(t *testing.T) {
	const binding = "ptr @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 3, i32 7"
	for call, want := range map[string]string{
		binding + ", i1 true)":                                          "7 true -",
		binding + ", i1 true, ptr @name)":                               "7 true @name",
		binding + ", ptr @name)":                                        "7 - @name",
		"ptr @llvm.dx.resource.handlefrombinding(i32 1)":                "- - -",
		"ptr @llvm.dx.resource.handlefromheap(i32 7)":                   "7 - -",
		"ptr @llvm.dx.handle.fromHeap(i32 7, i1 true)":                  "7 true -",
		"H @dx.op.createHandle(i32 57, i8 0, i32 1, i32 7, i1 true)":    "7 true -",
		"H @dx.op.createHandleFromHeap(i32 218, i32 7, i1 0, i1 true)":  "7 true -",
		"H @dx.op.createHandleFromBinding(i32 217, %R %r, i32 7, i1 1)": "7 1 -",
	} {
		_, c := parseCall(t, call)
		var got []string
		for _, name := range []string{"index", "nonUniform", "name"} {
			text := "-"
			if v := c.Operand(name); v != nil && c.NameAt(c.Position(name)) == name {
				text = v.Text
			}
			got = append(got, text)
		}
		if !c.Role.Creates() || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: role %s, operands %v, want %s", call, c.Role, got, want)
		}
	}
}

func TestRequirements(t *testing.T) {
	sample := OpSample.Op()
	for _, test := range []struct{ got, want string }{
		{sample.Requirements()[0], "only in pixel, compute, mesh, amplification or node shaders"},
		{sample.Requirement("handle"), "a read-only texture that is not multisampled"},
		{sample.Requirement("offset1"), "from -8 to 7, and a constant before shader model 6.7"},
		{sample.Requirement("clamp"), ""},
		{OpAtomicBinOp.Op().Requirement("op"), "a constant from 0 to 8"},
		{OpFAbs.Op().Requirements()[0], "for half, float or double"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
