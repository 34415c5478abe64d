package ssa_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/ssa"
)

// Each test runs one pass on a function @f, and compares what it then does.
// Package lowering runs them together under LLVM's interpreter.

func imported(t *testing.T, text string) *ssa.Func {
	source := ir.Parse(text)
	for _, problem := range source.Problems() {
		t.Fatal(problem.Message)
	}
	layout := source.Layout("", func(*ir.Type) (int64, bool) { return 0, false })
	f := ssa.NewModule(t.Context(), source, layout, plainTarget{}).Declare(source.Function("@f"))
	f.Import()
	return f
}

type plainTarget struct{}

func (plainTarget) IsOpaque(*ir.Type) bool          { return false }
func (plainTarget) IsPadding([]*ir.Type, int) bool  { return false }
func (plainTarget) Refusal(construct string) string { return "no " + construct }

func (plainTarget) EffectOf(callee string) ssa.Effect {
	if strings.HasPrefix(callee, "@llvm.memcpy") {
		return ssa.Copies
	}
	return ssa.Writes
}

// inline inlines all that f calls.
func inline(f *ssa.Func) error {
	m, funcs := f.Module, map[string]*ssa.Func{"@f": f}
	load := func(caller *ssa.Func) {
		if caller != f {
			caller.Import()
		}
		for v := range caller.Instructions {
			if source := m.Source.Function(v.Text); source != nil {
				funcs[v.Text] = cmp.Or(funcs[v.Text], m.Declare(source))
				v.Callee = funcs[v.Text]
			}
		}
	}
	inliner := ssa.Inliner{Load: load, Tidy: (*ssa.Func).Simplify, IsHeld: func(*ssa.Func) bool { return false }}
	return ssa.Run(func() { inliner.Inline(f) })
}

// expression prints a value as a tree. A phi within itself is "self".
func expression(v *ssa.Value, open map[*ssa.Value]bool) string {
	switch v = v.Resolved(); {
	case open[v]:
		return "self"
	case v.Kind == ssa.Int:
		return fmt.Sprint(v.Int)
	case v.Kind == ssa.Undef:
		return "undef"
	case v.Kind == ssa.Param || v.Is(ir.Alloca):
		return v.Name
	case v.Is(ssa.Comment):
		return "; " + v.Text
	}
	open[v] = true
	defer delete(open, v)
	var args []string
	for _, arg := range v.Args {
		args = append(args, expression(arg, open))
	}
	name := v.Op.String()
	if v.Text != "" {
		name = v.Text
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// expect compares the instructions that have no result, other than jumps.
func expect(t *testing.T, f *ssa.Func, want ...string) {
	t.Helper()
	if err := f.Verify(); err != nil {
		t.Error(err)
	}
	var got []string
	for v := range f.Instructions {
		if v.Type == ir.Void && (v.Op != ir.Br || len(v.Args) > 0) {
			got = append(got, expression(v, map[*ssa.Value]bool{}))
		}
	}
	if g, w := strings.Join(got, "\n"), strings.Join(want, "\n"); g != w {
		t.Errorf("got:\n%s\nwant:\n%s", g, w)
	}
}

func count(f *ssa.Func, op ir.Op) (n int) {
	for v := range f.Instructions {
		if v.Op == op {
			n++
		}
	}
	return n
}

func never(*ir.Type) bool  { return false }
func always(*ir.Type) bool { return true }

func TestSimplifyFoldsConstantsAndBranches(t *testing.T) {
	f := imported(t, `define i8 @f(i8 %x) {
  %wrapped = mul i8 16, 17
  %small = icmp ult i8 %wrapped, 20
  br i1 %small, label %yes, label %no
yes:
  br label %join
no:
  br label %join
join:
  %chosen = phi i8 [ %wrapped, %yes ], [ 0, %no ]
  %sum = add i8 %x, %chosen
  ret i8 %sum
}`)
	f.Simplify()
	expect(t, f, "ret(add(x, 16))")
	if len(f.Blocks) != 1 {
		t.Errorf("%d blocks are left", len(f.Blocks))
	}
}

func TestRemoveDeadCodeKeepsEffectsAndDropsCycles(t *testing.T) {
	f := imported(t, `define void @f(i1 %more, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %unused = call i32 @effect()
  store i32 7, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret void
}
declare i32 @effect()`)
	f.RemoveDeadCode()
	expect(t, f, "store(7, p)", "br(more)", "ret()")
	if count(f, ir.Phi)+count(f, ir.Add) != 0 || count(f, ir.Call) != 1 {
		t.Errorf("%d phis, %d additions and %d calls are left", count(f, ir.Phi), count(f, ir.Add), count(f, ir.Call))
	}
}

func TestInlineGivesEachCallItsArguments(t *testing.T) {
	f := imported(t, `define i32 @f(i32 %x, i32 %y) {
  %a = call i32 @square(i32 %x)
  %b = call i32 @square(i32 %y)
  %difference = sub i32 %a, %b
  ret i32 %difference
}
define i32 @square(i32 %n) {
  %product = mul i32 %n, %n
  ret i32 %product
}`)
	if err := inline(f); err != nil {
		t.Fatal(err)
	}
	expect(t, f, "ret(sub(mul(x, x), mul(y, y)))")
}

func TestPromoteFollowsFieldsThroughBranches(t *testing.T) {
	f := imported(t, `define i32 @f(i1 %c, i32 %x) {
  %pair = alloca { i32, i32 }
  %second = getelementptr i8, ptr %pair, i32 4
  store i32 1, ptr %pair
  store i32 2, ptr %second
  br i1 %c, label %change, label %join
change:
  store i32 %x, ptr %second
  br label %join
join:
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  %difference = sub i32 %a, %b
  ret i32 %difference
}`)
	f.Simplify()
	f.Promote()
	expect(t, f, "br(c)", "ret(sub(1, phi(2, x)))")
}

func TestPromoteLeavesAVariableThatEscapes(t *testing.T) {
	f := imported(t, `define i32 @f() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @change(ptr %slot)
  %now = load i32, ptr %slot
  ret i32 %now
}
declare void @change(ptr)`)
	f.Simplify()
	f.Promote()
	expect(t, f, "store(1, slot)", "@change(slot)", "ret(load(slot))")
}

func TestExpandCopiesMovesEachMember(t *testing.T) {
	f := imported(t, `define void @f(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 8, i1 false)
  ret void
}`)
	f.ExpandTypedCopies(func(*ssa.Value) *ir.Type { return ir.ArrayOf(3, ir.Float) })
	expect(t, f, "store(load(from), to)", "store(load(getelementptr(from, 4)), getelementptr(to, 4))", "ret()")
}

func TestScalarizeKeepsLanesApart(t *testing.T) {
	f := imported(t, `define i32 @f(i32 %x, i32 %y) {
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  %both = insertelement <2 x i32> %half, i32 %y, i32 1
  %swapped = shufflevector <2 x i32> %both, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %scaled = mul <2 x i32> %swapped, <i32 3, i32 5>
  %last = extractelement <2 x i32> %scaled, i32 1
  ret i32 %last
}`)
	f.Scalarize()
	expect(t, f, "ret(mul(x, 5))")
}

func TestPeelLoopUnrollsACountedWalk(t *testing.T) {
	f := imported(t, `define i32 @f() {
entry:
  %array = alloca [3 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr %array, i32 %i
  %next = add i32 %i, 1
  store i32 %next, ptr %element
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}`)
	f.Simplify()
	if f.PeelLoops(never) {
		t.Error("a loop over an unwanted type was peeled")
	}
	for f.PeelLoops(always) {
		f.Promote()
	}
	expect(t, f, "store(1, getelementptr(array, 0))", "store(2, getelementptr(array, 1))",
		"store(3, getelementptr(array, 2))", "ret(0)")
}

func TestMergeOffsetsOfPointersLeavesOneBase(t *testing.T) {
	f := imported(t, `define i32 @f(i1 %c) {
  %array = alloca [4 x i32]
  %second = getelementptr i32, ptr %array, i32 1
  %last = getelementptr i32, ptr %array, i32 3
  %chosen = select i1 %c, ptr %second, ptr %last
  %value = load i32, ptr %chosen
  ret i32 %value
}`)
	f.MergeOffsetsOfPointers()
	expect(t, f, "ret(load(getelementptr(array, select(c, 4, 12))))")
}

func TestSplitMixedAccessesGivesEachVariableItsOwn(t *testing.T) {
	f := imported(t, `define void @f(i1 %c, ptr %a, ptr %b) {
  %chosen = select i1 %c, ptr %a, ptr %b
  store i32 7, ptr %chosen
  ret void
}`)
	f.SplitMixedAccesses()
	expect(t, f, "switch(select(c, 1, 2), 2)", "store(7, a)", "store(7, b)", "ret()")
}

func TestShareCommonWorkSparesNamedValues(t *testing.T) {
	f := imported(t, `define void @f(i32 %x, ptr %p) {
  %1 = mul i32 %x, 3
  %2 = mul i32 %x, 3
  %named = mul i32 %x, 3
  store i32 %1, ptr %p
  store i32 %2, ptr %p
  store i32 %named, ptr %p
  ret void
}`)
	f.ShareCommonWork()
	if n := count(f, ir.Mul); n != 2 {
		t.Errorf("%d multiplications are left, want 2", n)
	}
}

func TestFailAbandonsOneInstruction(t *testing.T) {
	f := imported(t, `define i32 @f(i32 %x, ptr %p) {
  %quotient = udiv i32 1, %x
  store i32 %x, ptr %p
  ret i32 %quotient
}`)
	f.Rewrite(func(b *ssa.Builder, v *ssa.Value) *ssa.Value {
		if v.Op == ir.UDiv {
			b.Store(ssa.I32(0), f.Params[1], 0)
			ssa.Fail("no division")
		}
		return v
	})
	expect(t, f, "; no division", "store(x, p)", "ret(undef)")
}

func TestVerifyFindsAUseBeforeItsDefinition(t *testing.T) {
	f := imported(t, `define i32 @f(i32 %x) {
  %double = add i32 %x, %x
  %square = mul i32 %double, %double
  ret i32 %square
}`)
	f.Simplify()
	values := f.Blocks[0].Values
	values[0], values[1] = values[1], values[0]
	if err := f.Verify(); err == nil || !strings.Contains(err.Error(), "operand 0 is not defined") {
		t.Errorf("the error is %v", err)
	}
}

func TestNamespaceSkipsTheSuffixesThatAreTaken(t *testing.T) {
	names := ssa.Namespace{}
	var got []string
	for _, stem := range []string{"x", "x.2", "x", "x", "x.1"} {
		got = append(got, names.Unique(stem))
	}
	if list := strings.Join(got, " "); list != "x x.2 x.1 x.3 x.1.1" {
		t.Error(list)
	}
}
