; The IR in the middle of lowering: the helper is inlined, and the handle has left its variable.
; options: print-after=promote
target triple = "dxil-pc-shadermodel6.6-compute"

define internal void @make(ptr %slot, i32 %register) {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h, ptr %slot
  ret void
}

define void @main() #0 {
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  call void @make(ptr %slot, i32 3)
  %loaded = load target("dx.RawBuffer", i32, 1, 0), ptr %slot
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %loaded, i32 7)
  store i32 1, ptr %p
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
