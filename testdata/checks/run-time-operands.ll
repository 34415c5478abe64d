; An operand that must be constant is an error only where no folding can make it one.
target triple = "dxil-pc-shadermodel6.6-pixel"
%Tuning = type <{ i32, float }>
@Tuning.cb = global target("dx.CBuffer", %Tuning) poison
@steps = external addrspace(2) global i32
@orphan = external addrspace(2) global i32
@gain = external addrspace(2) global float

define void @main() "hlsl.shader"="pixel" {
  %cb = call target("dx.CBuffer", %Tuning) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Tuning) %cb, ptr @Tuning.cb
  %t = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %shorts = call target("dx.TypedBuffer", i16, 1, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %nowhere = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 poison, i32 2, i32 1, i32 0, ptr null) ; error: invalid-binding
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %nowhere, i32 0, i32 0, i32 1)
  %read = load i32, ptr addrspace(2) @steps
  %moving = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %read, i32 1, i32 0, ptr null) ; info: incomplete-shader
  %halves = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @steps, i32 2)
  %across = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @steps, i32 2) ; error: invalid-access ; says: across its scalars

  %moved = add i32 %read, 1
  %varying = insertelement <2 x i32> zeroinitializer, i32 %moved, i32 1
  %a = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> %varying) ; error: shader-model ; says: no constant
  %masked = and i32 %read, 0
  %folding = insertelement <2 x i32> zeroinitializer, i32 %masked, i32 1
  %b = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> %folding)
  %step = trunc i32 %read to i8
  %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 %step) ; error: invalid-access
  %leap = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 2) ; error: invalid-access ; says: move by 2

  %item = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %list, i32 0)
  %stored = load i32, ptr %item
  %first = insertelement <2 x i32> zeroinitializer, i32 %stored, i32 0
  %splat = shufflevector <2 x i32> %first, <2 x i32> poison, <2 x i32> zeroinitializer
  %c = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> %splat) ; error: shader-model
  %zeros = shufflevector <2 x i32> %varying, <2 x i32> poison, <2 x i32> zeroinitializer
  %d = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> %zeros)
  %slot = alloca <2 x i32>
  store <2 x i32> zeroinitializer, ptr %slot
  %kept = load <2 x i32>, ptr %slot
  %e = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> %kept)
  %lost = load i32, ptr addrspace(2) @orphan ; info: incomplete-shader ; says: belongs to no cbuffer
  store i32 %lost, ptr %item
  %byte = load i8, ptr %item
  store i8 %byte, ptr %item ; error: invalid-access ; says: use whole words
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %list, i32 0, i32 0, i24 1) ; error: invalid-access
  %short = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i16, 1, 0, 1) %shorts, i32 0)
  store i32 1, ptr %short ; error: invalid-access ; says: smaller than i32
  %behind = getelementptr i16, ptr %short, i32 1
  store i16 1, ptr %behind ; error: offset-out-of-range
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Tuning.cb, ptr addrspace(2) @steps, ptr addrspace(2) @gain}
