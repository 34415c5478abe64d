; A word of a 64-bit typed element is read from, and written with, the whole element.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.TypedBuffer", i64, 1, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i64, 1, 0, 1) %h, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i64, 1, 0, 1) %h, i32 1)
  %upper = getelementptr i8, ptr %from, i32 4
  %word = load i32, ptr %upper ; lowers: @dx.op.bufferLoad.i32(i32 68
  store i32 %word, ptr %to ; lowers: @dx.op.bufferLoad.i32(i32 68 ; lowers: @dx.op.bufferStore.i32(i32 69
  ret void ; lacks: NOT LOWERED
}
