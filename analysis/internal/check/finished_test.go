package check_test

import (
	"fmt"
	"strings"
	"testing"
)

// expectOnly demands one diagnostic that says something, or none if says is empty.
func expectOnly(t *testing.T, source, says string) {
	t.Helper()
	var messages []string
	for _, d := range diagnose(t, source) {
		messages = append(messages, d.Message)
	}
	all := strings.Join(messages, "\n")
	if len(messages) > 1 || !strings.Contains(all, says) || (all == "") != (says == "") {
		t.Errorf("want %q, got %q for:\n%s", says, all, source)
	}
}

func TestClassOfAHalfDependsOnTheValidator(t *testing.T) {
	const listing = `define void @f(%[1]s %%x) {
		call i1 @dx.op.isSpecialFloat.%[2]s(i32 8, %[1]s %%x)
		ret void
		}
		declare i1 @dx.op.isSpecialFloat.%[2]s(i32, %[1]s)
		!dx.shaderModel = !{!{!"lib", i32 6, i32 %[3]d}}
		!dx.valver = !{!{i32 1, i32 %[4]d}}
		!dx.entryPoints = !{}`
	expectOnly(t, fmt.Sprintf(listing, "half", "f16", 8, 10), "IsNaN of a half needs shader model 6.9")
	expectOnly(t, fmt.Sprintf(listing, "half", "f16", 8, 9), "")
	expectOnly(t, fmt.Sprintf(listing, "half", "f16", 9, 10), "")
	expectOnly(t, fmt.Sprintf(listing, "float", "f32", 8, 10), "")
}

func TestHalvesTakeWordsWithout16BitTypes(t *testing.T) {
	const listing = `%%Block = type { half, half }
		!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
		!dx.entryPoints = !{!0}
		!dx.resources = !{!1}
		!dx.typeAnnotations = !{!{i32 0, %%Block undef, !3}}
		!0 = !{null, !"", null, !1, !{i32 0, i64 %d}}
		!1 = !{null, null, !{!2}, null}
		!2 = !{i32 0, %%Block* undef, !"block", i32 0, i32 0, i32 1, i32 8, null}
		!3 = !{i32 8, !{i32 3, i32 0, i32 7, i32 8}, !{i32 3, i32 2, i32 7, i32 8}}`
	const native16 = 1 << 23
	expectOnly(t, fmt.Sprintf(listing, native16), "")
	expectOnly(t, fmt.Sprintf(listing, 0), "at byte 2")
}

func TestThreadMatricesComeFromReadOnlyBuffers(t *testing.T) {
	const listing = `%%dx.types.Handle = type { i8* }
		%%dx.types.ResourceProperties = type { i32, i32 }
		%%dx.types.LinAlgMatrixM = type { i8* }
		define void @f() {
		%%heap = call %%dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
		%%buffer = call %%dx.types.Handle @dx.op.annotateHandle(i32 216, %%dx.types.Handle %%heap,
			%%dx.types.ResourceProperties { i32 %d, i32 0 })
		call %%dx.types.LinAlgMatrixM @dx.op.linAlgMatrixLoadFromDescriptor(i32 -2147483634,
			%%dx.types.Handle %%buffer, i32 0, i32 8, i32 0, i32 128)
		ret void
		}
		declare %%dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
		declare %%dx.types.Handle @dx.op.annotateHandle(i32, %%dx.types.Handle, %%dx.types.ResourceProperties)
		declare %%dx.types.LinAlgMatrixM @dx.op.linAlgMatrixLoadFromDescriptor(
			i32, %%dx.types.Handle, i32, i32, i32, i32)
		!dx.shaderModel = !{!{!"lib", i32 6, i32 10}}
		!dx.targetTypes = !{!{%%dx.types.LinAlgMatrixM undef, i32 8, i32 4, i32 4, i32 0, i32 %d}}
		!dx.entryPoints = !{}`
	const readOnly, writeable, thread, wave = 11, 11 | 1<<12, 0, 1
	expectOnly(t, fmt.Sprintf(listing, writeable, thread), "use a ByteAddressBuffer")
	expectOnly(t, fmt.Sprintf(listing, writeable, wave), "")
	expectOnly(t, fmt.Sprintf(listing, readOnly, thread), "")
}

func TestOnlyAnEntryPointHasInputs(t *testing.T) {
	const listing = `define void @main() {
		ret void
		}
		define i32 @helper() {
		%coverage = call i32 @dx.op.coverage.i32(i32 91)
		ret i32 %coverage
		}
		declare i32 @dx.op.coverage.i32(i32)
		!dx.shaderModel = !{!{!"ps", i32 6, i32 0}}
		!dx.entryPoints = !{!0}
		!0 = !{void ()* @main, !"main", null, null, null}`
	expectOnly(t, listing, "inline this function")
}

func TestOnlyDXILMustEnable16BitTypes(t *testing.T) {
	const module = `target triple = "dxil-pc-shadermodel6.6-library"
		define void @f() {
		%h = call target("dx.RawBuffer", half, 1, 0) @llvm.dx.resource.handlefrombinding(
			i32 0, i32 0, i32 1, i32 0, ptr null)
		call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", half, 1, 0) %h, i32 0, i32 0, half 1.0)
		ret void
		}`
	expectOnly(t, module, "")
}
