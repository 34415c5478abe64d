target triple = "dxil-pc-shadermodel6.6-compute"
@A = private constant [2 x i8] c"A\00"
@B = private constant [2 x i8] c"B\00"

define void @main() #0 {
entry:
  %g = call i32 @llvm.dx.group.id(i32 0)
  %odd = trunc i32 %g to i1
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @A)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @B)
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  %either = select i1 %odd, target("dx.RawBuffer", i32, 1, 0) %a, target("dx.RawBuffer", i32, 1, 0) %b
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %either, i32 0)
  store i32 1, ptr %p ; error: ambiguous-handle ; says: A (u0, space0) or B (u1, space0) ; lowers: NOT LOWERED: the handle may be A
  call void @outside(target("dx.RawBuffer", i32, 1, 0) %either) ; info: incomplete-shader ; warning: ambiguous-handle
  %up = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %a, i8 1) ; error: counter-direction
  %down = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %a, i8 -1) ; error: counter-direction
  %fine = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %b, i8 -1) ; lowers: @dx.op.bufferUpdateCounter
  %heap0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 0)
  %heap1 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 1)
  %up0 = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %heap0, i8 1)
  %down1 = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %heap1, i8 -1)
  %srv = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 0, 0, 0) %srv, i32 0)
  store float 1.0, ptr %q ; error: invalid-access ; says: read-only
  %typed = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %count = call i32 @llvm.dx.resource.updatecounter(target("dx.TypedBuffer", float, 1, 0, 0) %typed, i8 1) ; error: invalid-access ; says: no counter
  %rw = call target("dx.Texture", float, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %depth = call <3 x i32> @llvm.dx.resource.getdimensions.xyz(target("dx.Texture", float, 1, 0, 0, 2) %rw) ; error: invalid-access ; says: no third dimension
  %mips = call <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", float, 1, 0, 0, 2) %rw, i32 0) ; error: invalid-access ; says: no mip levels
  br i1 %odd, label %set, label %join
set:
  store target("dx.RawBuffer", i32, 1, 0) %b, ptr %slot
  br label %join
join:
  %maybe = load target("dx.RawBuffer", i32, 1, 0), ptr %slot ; resolves: %maybe = u1,space0 | undef
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %maybe, i32 0, i32 0, i32 1) ; error: uninitialized-handle
  %never = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) poison, i32 0)
  %x = load i32, ptr %never ; error: uninitialized-handle ; accesses: undef
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) poison, i32 0, i32 0, i32 1) ; error: uninitialized-handle ; says: poison is a constant
  ret void
}

declare void @outside(target("dx.RawBuffer", i32, 1, 0))
attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
