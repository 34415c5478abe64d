// Package sample makes the modules that tests and benchmarks of several packages share.
package sample

import (
	"fmt"
	"regexp"
	"strings"
)

// Buffer is the handle type of most generated resources.
const Buffer = `target("dx.RawBuffer", i32, 1, 0)`

// Bind spells a creation call for Buffer. The index is an operand, such as "0" or "%i".
func Bind(space, lower, size int, index string) string {
	return fmt.Sprintf("call %s @llvm.dx.resource.handlefrombinding(i32 %d, i32 %d, i32 %d, i32 %s, ptr null)",
		Buffer, space, lower, size, index)
}

// Touch spells an access through a handle of type Buffer.
func Touch(handle string) string {
	return fmt.Sprintf("call void @llvm.dx.resource.store.rawbuffer(%s %s, i32 0, i32 0, i32 1)", Buffer, handle)
}

// A Text collects the lines of a module.
type Text struct{ strings.Builder }

// Line adds one line.
func (t *Text) Line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

const computeEntry = `attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }`

// Optimized is LLVM IR with one access in twenty lines, over 200 resources.
func Optimized(lines, functions int) string {
	var t Text
	t.Line(`target triple = "dxil-pc-shadermodel6.6-library"`)
	for f := range functions {
		t.Line("define void @f%d(i32 %%i) {\n  br label %%b0", f)
		blocks := lines / functions / 20
		for n := range blocks {
			t.Line("b%d:\n  %%h%d = %s", n, n, Bind(0, (f*7+n)%200*2, 2, "1"))
			t.Line("  %%p%d = call ptr @llvm.dx.resource.getpointer(%s %%h%[1]d, i32 %%i)\n"+
				"  %%v%[1]d.0 = load i32, ptr %%p%[1]d, align 4", n, Buffer)
			for k := range 14 {
				t.Line("  %%v%d.%d = mul nsw i32 %%v%[1]d.%[3]d, %%v%[1]d.0", n, k+1, k)
			}
			t.Line("  store i32 %%v%d.14, ptr %%p%[1]d, align 4\n  br label %%b%d", n, n+1)
		}
		t.Line("b%d:\n  ret void\n}", blocks)
	}
	return t.String()
}

// ThroughHelper is [Optimized] in one function, but each register reaches its creation through a call and a variable.
func ThroughHelper(lines int) string {
	creation := regexp.MustCompile(`@llvm\.dx\.resource\.handlefrombinding\(i32 0, (i32 \d+).*`)
	var t Text
	t.WriteString(creation.ReplaceAllString(Optimized(lines, 1), "@make($1)"))
	t.Line("define internal %s @make(i32 %%register) {", Buffer)
	t.Line("  %%slot = alloca i32\n  store i32 %%register, ptr %%slot\n  %%lower = load i32, ptr %%slot")
	t.Line("  %%h = call %s @llvm.dx.resource.handlefrombinding(i32 0, i32 %%lower, i32 2, i32 1, ptr null)", Buffer)
	t.Line("  ret %s %%h\n}", Buffer)
	return t.String()
}

// Listing is DXIL as DXC prints it, with numbered values and blocks that have no labels.
func Listing(lines int) string {
	var t Text
	t.Line("target triple = \"dxil-ms-dx\"\n%%dx.types.Handle = type { i8* }\n" +
		"%%dx.types.ResRet.f32 = type { float, float, float, float, i32 }\ndefine void @main() {")
	for n := 0; n < lines; n += 20 {
		t.Line("  %%%d = call %%dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %d, "+
			"i1 false)  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)", n+1, n/20%64)
		t.Line("  %%%d = call %%dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %%dx.types.Handle %%%d, i32 0, "+
			"i32 undef)  ; BufferLoad(srv,index,wot)", n+2, n+1)
		t.Line("  %%%d = extractvalue %%dx.types.ResRet.f32 %%%d, 0", n+3, n+2)
		for k := 4; k < 20; k++ {
			t.Line("  %%%d = fmul fast float %%%d, %%%d", n+k, n+k-1, n+3)
		}
		t.Line("  br label %%%d\n; <label>:%[1]d", n+20)
	}
	t.Line("  ret void\n}\ndeclare %%dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)")
	t.Line("declare %%dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %%dx.types.Handle, i32, i32)")
	t.Line("!dx.resources = !{!0}\n!0 = !{null, !1, null, null}\n!1 = !{!2}\n!3 = !{i32 0, i32 9}")
	t.Line(`!2 = !{i32 0, i8* undef, !"Data", i32 0, i32 0, i32 64, i32 10, i1 false, i1 false, i1 false, !3}`)
	return t.String()
}

// Unoptimized is LLVM IR as Clang makes it: handles live in variables, and come from a helper.
func Unoptimized(lines int) string {
	var t Text
	t.Line(`target triple = "dxil-pc-shadermodel6.6-compute"`)
	t.Line("define linkonce_odr hidden void @create(ptr sret({ %s }) %%out, i32 %%lower) {\n  %%slot = alloca i32\n"+
		"  store i32 %%lower, ptr %%slot", Buffer)
	t.Line("  %%l = load i32, ptr %%slot\n  %%h = call %s @llvm.dx.resource.handlefrombinding(i32 0, i32 %%l, "+
		"i32 1, i32 0, ptr null)", Buffer)
	t.Line("  store %s %%h, ptr %%out\n  ret void\n}", Buffer)
	t.Line("define linkonce_odr hidden ptr @at(ptr %%this, i32 %%i) {\n  %%h = load %s, ptr %%this", Buffer)
	t.Line("  %%p = call ptr @llvm.dx.resource.getpointer(%s %%h, i32 %%i)\n  ret ptr %%p\n}", Buffer)
	t.Line("define void @main() #0 {\n  %%acc = alloca i32")
	const linesPerUse = 20
	for n := range lines / linesPerUse {
		t.Line("  %%tmp%d = alloca { %s }", n, Buffer)
	}
	t.Line("  store i32 0, ptr %%acc")
	for n := range lines / linesPerUse {
		t.Line("  call void @create(ptr %%tmp%d, i32 %d)\n  %%p%[1]d = call ptr @at(ptr %%tmp%[1]d, i32 0)\n"+
			"  %%x%[1]d = load i32, ptr %%p%[1]d", n, n%200)
		for k := range 4 {
			t.Line("  %%a%d.%d = load i32, ptr %%acc\n  %%s%[1]d.%[2]d = add i32 %%a%[1]d.%[2]d, %%x%[1]d\n"+
				"  store i32 %%s%[1]d.%[2]d, ptr %%acc", n, k)
		}
		t.Line("  store i32 %%s%d.3, ptr %%p%[1]d\n  br label %%b%[1]d\n\nb%[1]d:", n)
	}
	t.Line("  ret void\n}\n%s", computeEntry)
	return t.String()
}

// WithDebugInfo is LLVM IR in which every instruction has a location of its own.
func WithDebugInfo(lines int) string {
	var code, nodes Text
	count := 2
	for line := range strings.Lines(Optimized(lines/2, 1)) {
		if strings.HasPrefix(line, "  ") {
			line = fmt.Sprintf("%s, !dbg !%d\n", strings.TrimSuffix(line, "\n"), count)
			nodes.Line("!%d = !DILocation(line: %[1]d, column: 7, scope: !0)", count)
			count++
		}
		code.WriteString(line)
	}
	return code.String() + "!0 = distinct !DISubprogram(name: \"f\", file: !1, " +
		"spFlags: DISPFlagDefinition | DISPFlagOptimized)\n" +
		"!1 = !DIFile(filename: \"a.hlsl\", directory: \".\")\n" + nodes.String()
}
