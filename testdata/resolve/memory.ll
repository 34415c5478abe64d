; Handles keep their identity through variables, fields, copies and aggregates.
target triple = "dxil-pc-shadermodel6.6-compute"
%pair = type { i32, target("dx.RawBuffer", i32, 1, 0), target("dx.RawBuffer", i32, 1, 0) }
@kept = internal global target("dx.RawBuffer", i32, 1, 0) poison
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr null }]

define internal void @init() {
  %c = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %c, ptr @kept
  ret void
}

define internal void @clobber(ptr byval(%pair) %own, target("dx.RawBuffer", i32, 1, 0) %with) {
  %field = getelementptr %pair, ptr %own, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %with, ptr %field
  ret void
}

define void @main() #0 {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %from = alloca %pair
  %to = alloca %pair
  %half = insertvalue %pair poison, target("dx.RawBuffer", i32, 1, 0) %a, 1
  %whole = insertvalue %pair %half, target("dx.RawBuffer", i32, 1, 0) %b, 2
  %picked = extractvalue %pair %whole, 2 ; resolves: %picked = u1,space0
  store %pair %whole, ptr %from
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 12, i1 false)
  %first = getelementptr i8, ptr %to, i32 4
  call void @clobber(ptr byval(%pair) %to, target("dx.RawBuffer", i32, 1, 0) %b)
  %copied = load target("dx.RawBuffer", i32, 1, 0), ptr %first ; resolves: %copied = u0,space0 ; accesses: nothing
  store target("dx.RawBuffer", i32, 1, 0) %b, ptr %first
  %replaced = load target("dx.RawBuffer", i32, 1, 0), ptr %first ; resolves: %replaced = u1,space0
  %bits = load i32, ptr %first
  store i32 %bits, ptr %from
  %punned = load target("dx.RawBuffer", i32, 1, 0), ptr %from ; resolves: %punned = u1,space0
  %constructed = load target("dx.RawBuffer", i32, 1, 0), ptr @kept ; resolves: %constructed = u9,space0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %constructed, i32 0, i32 0, i32 1) ; accesses: u9,space0
  call void @outside(ptr %to) ; info: incomplete-shader
  %lost = load target("dx.RawBuffer", i32, 1, 0), ptr %first ; resolves: %lost = unknown ; key: %lost = none
  ret void
}

declare void @outside(ptr)
attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
