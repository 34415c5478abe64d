package lowering_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/lowering"
)

const entryAttributes = `"hlsl.shader"="compute" "hlsl.numthreads"="1,1,1"`

// shader makes a compute shader of a body, which has %id and may use $H, $CREATE and @shared.
func shader(body, rest string) string {
	const format = `target triple = "dxil-pc-shadermodel6.6-compute"
@shared = internal addrspace(3) global [4 x i32] undef
define void @main() %s {
start:
  %%id = call i32 @llvm.dx.group.id(i32 0)
  %s
  ret void
}
%s`
	return expandShorthand(fmt.Sprintf(format, entryAttributes, body, rest))
}

func library(text string) string { return expandShorthand(libraryTriple + text) }

var expandShorthand = strings.NewReplacer("$H", buffer, "$CREATE", create, "$ENTRY", entryAttributes).Replace

const constructors = `
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @construct, ptr null }]`

// TestWhatIsNotValidSaysWhy has a module for each way in which lowering itself withholds its promise.
func TestWhatIsNotValidSaysWhy(t *testing.T) {
	for _, c := range []struct {
		says, source string
		model        dxil.Model
	}{
		{says: "loop that has several entries", source: shader(`%c = icmp eq i32 %id, 0
			br i1 %c, label %a, label %b
			a: store i32 1, ptr addrspace(3) @shared
			br label %b
			b: br i1 %c, label %a, label %end
			end:`, "")},
		{says: "byte 16 of @shared", source: shader(`%p = getelementptr i32, ptr addrspace(3) @shared, i32 4
			store i32 1, ptr addrspace(3) %p`, "")},
		{says: "the case 1 twice", source: shader(`switch i32 %id, label %end [ i32 1, label %end
			i32 1, label %end ]
			end:`, "")},
		{says: "infinity", source: shader(`%x = call float @llvm.log2.f32(float 0x7FF0000000000000)
			store float %x, ptr addrspace(3) @shared`, "")},
		{says: "once flattened, @main uses 131072 bytes", source: shader(`
			%p = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
			store i8 1, ptr addrspace(3) %p`, "@bytes = internal addrspace(3) global [32768 x i8] undef")},
		{says: "has an initializer", source: shader("store i32 1, ptr addrspace(3) @set",
			"@set = internal addrspace(3) global i32 7")},
		{says: "also accessed in smaller parts", source: shader(`store i16 1, ptr addrspace(3) @shared
			%old = atomicrmw add ptr addrspace(3) @shared, i32 1 seq_cst`, "")},
		{says: "DXIL cannot link variables", source: shader("store i32 1, ptr @other", "@other = external global i32")},
		{says: "address space 7", source: shader("store i32 1, ptr addrspace(7) @far",
			"@far = addrspace(7) global i32 0")},
		{says: "only a library may call @other", source: shader("call void @other()", "declare void @other()")},
		{says: "DXIL has no recursion", source: shader("call void @again()",
			"define internal void @again() {\ncall void @again()\nret void\n}")},
		{says: "registers of the resource are not constant", source: shader(`
			%h = $CREATE(i32 0, i32 %id, i32 1, i32 0, ptr null)
			call void @llvm.dx.resource.store.rawbuffer($H %h, i32 0, i32 0, i32 1)`, "")},
		{says: "needs shader model 6.6", model: dxil.SM65, source: strings.Replace(shader("", ""),
			entryAttributes, entryAttributes+` "hlsl.wavesize"="32"`, 1)},
		{says: "hlsl.numthreads", source: strings.Replace(shader("", ""), ` "hlsl.numthreads"="1,1,1"`, "", 1)},
		{says: "has parameters or a result", source: strings.Replace(shader("", ""), "@main()", "@main(i32 %x)", 1)},
		{says: "DXIL has no i8", source: library("define i8 @f(i8 %x) {\n%y = add i8 %x, 1\nret i8 %y\n}")},
		{says: "an exported function cannot have it", source: library(`define i32 @f() {
			%id = call i32 @llvm.dx.thread.id(i32 0)
			ret i32 %id
			}`)},
		{says: "@f takes or gives a target", source: library("define void @f($H %h) {\nret void\n}")},
		{says: "@other takes or gives a target", source: library(`declare void @other($H)
			define void @f() {
			%h = $CREATE(i32 0, i32 0, i32 1, i32 0, ptr null)
			call void @other($H %h)
			ret void
			}`)},
		{says: "@fixed is constant", source: shader("%old = atomicrmw add ptr addrspace(3) @fixed, i32 1 seq_cst",
			"@fixed = internal addrspace(3) constant i32 undef")},
		{says: "disagree on its type", source: library(`declare void @other(ptr)
			define void @f() {
			%a = alloca i32
			%b = alloca float
			call void @other(ptr %a)
			call void @other(ptr %b)
			ret void
			}`)},
		{says: "a constructor uses @count", source: library(`@count = internal global i32 0
			define internal void @construct() {
			store i32 5, ptr @count
			ret void
			}
			define i32 @next() {
			%n = load i32, ptr @count
			store i32 0, ptr @count
			ret i32 %n
			}` + constructors)},
		{says: "a constructor does this once", source: library(`define internal void @construct() {
			%h = $CREATE(i32 0, i32 0, i32 1, i32 0, ptr null)
			%n = call i32 @llvm.dx.resource.updatecounter($H %h, i8 1)
			ret void
			}
			define void @f() {
			ret void
			}` + constructors)},
		{says: "another call may have changed the handle in @current", source: library(`
			@current = internal global $H poison
			define internal void @construct() {
			call void @choose(i32 0)
			ret void
			}
			define void @choose(i32 %i) {
			%h = $CREATE(i32 0, i32 0, i32 2, i32 %i, ptr null)
			store $H %h, ptr @current
			ret void
			}
			define void @write() {
			%h = load $H, ptr @current
			call void @llvm.dx.resource.store.rawbuffer($H %h, i32 0, i32 0, i32 1)
			ret void
			}` + constructors)},
		{says: "may lead to 33 variables, and the limit for one access is 32", source: choiceOfVariables(33)},
	} {
		output, err := lower(t, c.source, lowering.Options{Model: c.model})
		if err != nil {
			t.Fatal(err)
		}
		text := output.Text()
		if output.OK() || !strings.Contains(text, c.says) || !strings.Contains(text, "; This is not valid DXIL") {
			t.Errorf("want %q in:\n%s", c.says, text)
		}
	}
}

// An export finds a variable as another has left it, so its first value decides nothing.
func TestStateThatExportsShareIsNotFolded(t *testing.T) {
	text := lowerFully(t, library(`@which = internal global i32 0
		define void @write() {
		%i = load i32, ptr @which
		%isFirst = icmp eq i32 %i, 0
		%a = $CREATE(i32 0, i32 0, i32 2, i32 0, ptr null)
		%b = $CREATE(i32 0, i32 0, i32 2, i32 1, ptr null)
		%h = select i1 %isFirst, $H %a, $H %b
		call void @llvm.dx.resource.store.rawbuffer($H %h, i32 0, i32 0, i32 1)
		store i32 1, ptr @which
		ret void
		}`))
	if !strings.Contains(text, "select i1 %isFirst, i32 0, i32 1") {
		t.Error(text)
	}
}

func TestAnExportLeavesItsByValArgumentAlone(t *testing.T) {
	text := lowerFully(t, library(`define i32 @f(ptr byval(i32) %p) {
		%old = load i32, ptr %p
		store i32 1, ptr %p
		ret i32 %old
		}`))
	if strings.Contains(text, "store") || !strings.Contains(text, "%old = load i32, i32* %p") {
		t.Error(text)
	}
}

func TestTheIndexOfASingleResourceIsConstant(t *testing.T) {
	for _, index := range []string{"undef", "%id"} {
		text := lowerFully(t, shader("%h = $CREATE(i32 0, i32 7, i32 1, i32 "+index+", ptr null)\n"+storeID, ""))
		if !strings.Contains(text, "i8 1 }, i32 7, i1 false)") {
			t.Error(text)
		}
	}
}

func TestALibraryDeclaresOnlyTheGlobalsThatItsCodeNames(t *testing.T) {
	const module = `target triple = "dxil-pc-shadermodel6.5-library"
		define i32 @f() {
		%dead = $CREATE(i32 0, i32 0, i32 1, i32 0, ptr null)
		%loaded = call {i32, i1} @llvm.dx.resource.load.rawbuffer($H %dead, i32 0, i32 0)
		%unused = extractvalue {i32, i1} %loaded, 0
		%live = $CREATE(i32 0, i32 1, i32 4, i32 2, ptr null)
		call void @llvm.dx.resource.store.rawbuffer($H %live, i32 0, i32 0, i32 1)
		ret i32 0
		}`
	text := lowerFully(t, expandShorthand(module))
	if strings.Contains(text, "@u0.space0") || !strings.Contains(text, "* @u1.space0, !") {
		t.Error(text)
	}
}

func TestNarrowLanesAreAViewOfATypedElement(t *testing.T) {
	const module = `define i32 @f(i32 %i) {
		%h = call INTS @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
		%p = call ptr @llvm.dx.resource.getpointer(INTS %h, i32 %i)
		%halves = load <8 x i16>, ptr %p, align 16
		%low = extractelement <8 x i16> %halves, i64 2
		%wide = sext i16 %low to i32
		ret i32 %wide
		}`
	text := lowerFully(t, library(strings.ReplaceAll(module, "INTS", `target("dx.TypedBuffer", <4 x i32>, 0, 0, 1)`)))
	if !regexp.MustCompile(`extractvalue %dx.types.ResRet.i32 %\S+, 1\n`).MatchString(text) {
		t.Error(text)
	}
}

func TestAnOperationIsLeftOutOnlyIfNoCopyOfItRemains(t *testing.T) {
	const lane = `define internal i32 @lane() {
		%lane = call i32 @llvm.dx.wave.getlaneindex()
		ret i32 %lane
		}`
	const unused = "%unused = call i32 @lane()\n"
	const used = `%used = call i32 @lane()
		store i32 %used, ptr addrspace(3) @shared`
	for body, isLeftOut := range map[string]bool{unused: true, unused + used: false} {
		if text := lowerFully(t, shader(body, lane)); strings.Contains(text, "on lines 5, ") != isLeftOut { // 5 is %id
			t.Error(text)
		}
	}
}

func TestAssumptionsAreNoted(t *testing.T) {
	old := strings.Replace(library("define void @f() {\nret void\n}"), "6.6", "6.1", 1)
	visible := library("@g = global i32 0\ndefine void @f() {\nstore i32 1, ptr @g\nret void\n}")
	for says, source := range map[string]string{
		"so this one is for 6.3 and not for 6.1":      old,
		"so a compute shader of model 6.6 is assumed": strings.Replace(shader("", ""), "target triple", "; ", 1),
		"@g is internal here":                         visible,
		"!dx.valver is 1.8 and not 1.4":               shader("", "!dx.valver = !{!0}\n!0 = !{i32 1, i32 4}"),
	} {
		if text := lowerFully(t, source); !strings.Contains(text, says) {
			t.Errorf("want %q in:\n%s", says, text)
		}
	}
}

func TestDerivativesInAMeshShaderSetTheirFlag(t *testing.T) {
	source := shader("%d = call float @llvm.dx.ddx.coarse(float 1.0)\nstore float %d, ptr addrspace(3) @shared", "")
	source = strings.NewReplacer("compute", "mesh", "1,1,1", "8,8,1").Replace(source)
	output, err := lower(t, source, lowering.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{fmt.Sprint("i64 ", uint64(dxil.FlagMeshDerivatives)), "!{i32 8, i32 8, i32 1}"} {
		if output.OK() || !strings.Contains(output.Text(), want) {
			t.Errorf("want %q, and an error, in:\n%s", want, output.Text())
		}
	}
}
