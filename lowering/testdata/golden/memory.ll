; Flattening keeps each byte once: the pairs stay 32 KiB, and a wide load sees a narrow store.
; The optimiser's view of four bools as 128 bits reads the fourth word.
target triple = "dxil-pc-shadermodel6.6-compute"

@pairs = internal addrspace(3) global [2048 x { float, double }] undef
@mixed = internal global [16 x { i32, i16, i16 }] zeroinitializer

define void @main() #0 {
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %single = getelementptr [2048 x { float, double }], ptr addrspace(3) @pairs, i32 0, i32 %t, i32 0
  %double = getelementptr [2048 x { float, double }], ptr addrspace(3) @pairs, i32 0, i32 %t, i32 1
  store float 1.0, ptr addrspace(3) %single
  store double 2.0, ptr addrspace(3) %double

  %whole = getelementptr [16 x { i32, i16, i16 }], ptr @mixed, i32 0, i32 %t
  %part = getelementptr i8, ptr %whole, i32 4
  store i16 7, ptr %part
  %wide = load i64, ptr %whole, align 4
  %high = lshr i64 %wide, 32
  %index = trunc i64 %high to i32

  %bools = call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x i32>, 1, 0) %bools, i32 %index)
  %bits = load <128 x i1>, ptr %p, align 16
  %w = extractelement <128 x i1> %bits, i64 96
  %word = zext i1 %w to i32
  store i32 %word, ptr %p
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
