; A load, a store or an atomic instruction is judged as the operation that it becomes.
target triple = "dxil-pc-shadermodel6.0-compute"

@total = addrspace(3) global i64 undef
@own = internal global i32 0

define void @main() #0 {
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pairs = call target("dx.RawBuffer", { i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %heat = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %frame = call target("dx.CBuffer", <{ <4 x i32>, i32 }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %ordered = call target("dx.RawBuffer", i32, 1, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null) ; error: invalid-resource ; says: rasterizer-ordered

  %at4 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 4)
  store i32 1, ptr %at4
  store half 1.0, ptr %at4 ; error: shader-model ; says: 16-bit data
  %at6 = getelementptr i8, ptr %at4, i32 2
  store i32 1, ptr %at6 ; warning: misaligned-access ; says: at byte 6
  %wide = atomicrmw add ptr %at4, i64 1 seq_cst ; error: shader-model ; says: 64-bit atomic
  %nand = atomicrmw nand ptr %at4, i32 1 seq_cst ; error: invalid-access ; says: no atomic nand

  %pair = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { i32, i32 }, 1, 0) %pairs, i32 9)
  %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  store i32 1, ptr %second
  %beyond = getelementptr i32, ptr %pair, i32 2
  store i32 1, ptr %beyond ; error: offset-out-of-range ; says: offset 8 is outside

  %cell = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 1, 0, 0) %heat, i32 0)
  %swapped = atomicrmw xchg ptr %cell, float 1.0 seq_cst
  %added = atomicrmw add ptr %cell, i32 1 seq_cst ; error: invalid-access ; says: can only exchange

  %last = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", <{ <4 x i32>, i32 }>) %frame, i32 16)
  %a = load i32, ptr addrspace(2) %last
  %past = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", <{ <4 x i32>, i32 }>) %frame, i32 32)
  %b = load i32, ptr addrspace(2) %past ; error: offset-out-of-range ; says: row 2 is outside

  %shared = atomicrmw add ptr addrspace(3) @total, i64 1 seq_cst ; error: shader-model
  %private = atomicrmw add ptr @own, i32 1 seq_cst ; error: invalid-access ; says: private to a thread
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
