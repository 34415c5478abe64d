package lowering_test

import (
	"strings"
	"testing"

	"dxil-lsp/lowering"
)

func TestGapsNameTheirCause(t *testing.T) {
	for says, body := range map[string]string{
		"DXIL cannot compute with addresses": `%p = getelementptr i32, ptr addrspace(3) @shared, i32 %id
			%isFirst = icmp eq ptr addrspace(3) %p, @shared
			%n = zext i1 %isFirst to i32
			store i32 %n, ptr addrspace(3) @shared`,
		"needs 2 operands, and has 1": `%x = call float @llvm.pow.f32(float 2.0)
			store float %x, ptr addrspace(3) @shared`,
	} {
		output, err := lower(t, shader(body, ""), lowering.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if output.OK() || !strings.Contains(output.Text(), says) {
			t.Errorf("want a gap that says %q in:\n%s", says, output.Text())
		}
	}
}

// A variable that holds a handle becomes a local. Another module may call back and read the numbers beside the handle.
func TestAStaticIsWrittenBackBeforeACallOut(t *testing.T) {
	text := lowerFully(t, library(`@state = internal global { $H, i32 } zeroinitializer
		declare void @other()
		define void @write() {
		store i32 111, ptr getelementptr ({ $H, i32 }, ptr @state, i32 0, i32 1)
		call void @other()
		store i32 222, ptr getelementptr ({ $H, i32 }, ptr @state, i32 0, i32 1)
		ret void
		}
		define i32 @read() {
		%n = load i32, ptr getelementptr ({ $H, i32 }, ptr @state, i32 0, i32 1)
		ret i32 %n
		}`))
	beforeCall, _, _ := strings.Cut(text, "call void @other()")
	if !strings.Contains(beforeCall, "store i32 111") {
		t.Error(text)
	}
}
