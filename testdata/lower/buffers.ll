; Shader model 6.0: createHandle, bufferLoad for every kind, and 64-bit data as pairs of words.
target triple = "dxil-pc-shadermodel6.0-compute"
%Item = type { i32, <3 x float>, i64 }
%__cblayout_Frame = type <{ float, target("dx.Padding", 12), <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }> }>
@Frame.cb = internal global target("dx.CBuffer", %__cblayout_Frame) poison
@gain = external addrspace(2) global float
@steps = external addrspace(2) global <{ [2 x <{ i32, target("dx.Padding", 12) }>], i32 }>

define void @main() #0 {
  %frame = call target("dx.CBuffer", %__cblayout_Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %__cblayout_Frame) %frame, ptr @Frame.cb
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %items = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 8, i32 %marked, ptr null) ; lowers: add i32 %id, 4 ; lowers: i1 true)
  %gain = load float, ptr addrspace(2) @gain ; accesses: b2,space0 ; member: gain ; lowers: %gain = extractvalue %dx.types.CBufRet.f32
  %last = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @steps, i32 32) ; member: steps[2] ; lowers: , i32 3)
  %step = getelementptr [16 x i8], ptr addrspace(2) @steps, i32 %id
  %n = load i32, ptr addrspace(2) %step ; lowers: add i32 %id, 1
  %item = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %items, i32 %n)
  %field = getelementptr %Item, ptr %item, i32 0, i32 1, i32 2
  store float %gain, ptr %field ; member: field1.z ; lowers: i32 %n, i32 12, float %gain, float undef, float undef, float undef, i8 1)
  %wide = getelementptr i8, ptr %item, i32 16
  %big = load i64, ptr %wide ; lowers: @dx.op.bufferLoad.i32 ; lowers: shl i64
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; lowers: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 8, i32 poison, i64 %big) ; lowers: i32 8, i32 undef ; lowers: i8 3)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 %last)
  %old = atomicrmw sub ptr %at, i32 5 monotonic ; lowers: i32 0, i32 %last, i32 undef, i32 undef, i32 -5)
  %swap = cmpxchg ptr %item, i32 %old, i32 1 monotonic monotonic ; lowers: @dx.op.atomicCompareExchange.i32(i32 79
  %doubles = call target("dx.TypedBuffer", <2 x double>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %read = call { <2 x double>, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <2 x double>, 1, 0, 0) %doubles, i32 0) ; lowers: @dx.op.makeDouble.f64 ; lowers: @dx.op.checkAccessFullyMapped.i32
  %pair = extractvalue { <2 x double>, i1 } %read, 0
  %mapped = extractvalue { <2 x double>, i1 } %read, 1
  %where = zext i1 %mapped to i32
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <2 x double>, 1, 0, 0) %doubles, i32 %where, <2 x double> %pair) ; lowers: @dx.op.splitDouble.f64 ; lowers: i8 15)
  %colors = call target("dx.TypedBuffer", <3 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %color = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <3 x float>, 1, 0, 0) %colors, i32 0)
  %green = getelementptr float, ptr %color, i32 1
  store float 0.5, ptr %green ; lowers: @dx.op.bufferLoad.f32 ; lowers: float 5.000000e-01
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, ptr addrspace(2) @gain, ptr addrspace(2) @steps}
; output: i64 1093652,
