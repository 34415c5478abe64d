; A choice within an array becomes a choice of index, and the mark follows it through a helper and a vector.
; A load of two rows is mapped only if both are. An atomic keeps its unused coordinates undefined.
target triple = "dxil-pc-shadermodel6.6-compute"

define internal target("dx.RawBuffer", i8, 1, 0) @element(i32 %lower, i32 %i) {
  %h = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %lower, i32 4, i32 %i, ptr null)
  ret target("dx.RawBuffer", i8, 1, 0) %h
}

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %lanes = insertelement <2 x i32> zeroinitializer, i32 %marked, i32 1
  %lane = extractelement <2 x i32> %lanes, i32 1
  %i = call i32 @llvm.umin.i32(i32 %lane, i32 3)
  %some = call target("dx.RawBuffer", i8, 1, 0) @element(i32 8, i32 %i)
  %first = call target("dx.RawBuffer", i8, 1, 0) @element(i32 8, i32 0)
  %isOdd = trunc i32 %id to i1
  %chosen = select i1 %isOdd, target("dx.RawBuffer", i8, 1, 0) %some, target("dx.RawBuffer", i8, 1, 0) %first
  %rows = call { <8 x i32>, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %chosen, i32 0, i32 poison)
  %mapped = extractvalue { <8 x i32>, i1 } %rows, 1
  %flag = zext i1 %mapped to i64
  %heap = call target("dx.TypedBuffer", i64, 1, 0, 0) @llvm.dx.resource.handlefromheap(i32 5)
  %old = call i64 @llvm.dx.resource.atomic.compare.exchange(target("dx.TypedBuffer", i64, 1, 0, 0) %heap, i32 8, i32 poison, i64 0, i64 %flag)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" "hlsl.wavesize"="32" }
