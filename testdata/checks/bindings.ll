target triple = "dxil-pc-shadermodel6.5-compute"
@A = private constant [2 x i8] c"A\00"
@B = private constant [2 x i8] c"B\00"

define internal target("dx.RawBuffer", i32, 1, 0) @create(i32 %lower, ptr %name) {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 7, i32 %lower, i32 2, i32 0, ptr %name)
  ret target("dx.RawBuffer", i32, 1, 0) %h
}

define void @main() #0 {
  %a = call target("dx.RawBuffer", i32, 1, 0) @create(i32 0, ptr @A) ; error: overlapping-binding ; fix: Move A to u3-u4, space7
  %b = call target("dx.RawBuffer", i32, 1, 0) @create(i32 1, ptr @B) ; error: overlapping-binding
  %wide = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, ptr @A) ; error: overlapping-binding ; says: A (u0-u3, space0) overlaps B (u3, space0) at u3
  %again = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 1, ptr @A)
  %edge = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @B) ; error: overlapping-binding ; fix: Move B to u6, space0
  %after = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 2, i32 2, ptr null) ; error: index-out-of-range ; says: from 0 to 1
  %past = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 -1, i32 2, i32 0, ptr null) ; error: invalid-binding ; fix: Move RWStructuredBuffer<int> to u0-u1, space1
  %odd = call target("dx.Texture", float, 0, 0, 0, 12) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; error: invalid-binding
  %short = call target("dx.RawBuffer", i32) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; error: invalid-binding ; resolves: %short = unknown
  %heap = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 0) ; error: shader-model
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %half = lshr i32 %id, 1
  %varies = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 -1, i32 %half, ptr null) ; warning: nonuniform-index ; fix: Mark the index as non-uniform
  %old = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 0, i32 %id, i1 false) ; warning: nonuniform-index ; fix: Mark the index as non-uniform
  %wave = call i32 @llvm.dx.wave.reduce.umin(i32 %id)
  %uniform = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 -1, i32 %wave, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %uniform, i32 0, i32 0, i32 1)
  %noRoom = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 2, i32 1, i32 0, ptr @A) ; error: implicit-binding-exhausted ; fix: Bind A explicitly to u0, space3
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %noRoom, i32 0, i32 0, i32 1)
  %unusedExplicit = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 5, i32 0, i32 1, i32 0, ptr null)
  %unusedImplicit = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 5, i32 1, i32 0, ptr @A) ; resolves: %unusedImplicit = @A[0]
  %placed = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 2, i32 5, i32 1, i32 0, ptr @B) ; resolves: %placed = u0,space5
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %placed, i32 0, i32 0, i32 1)
  %pinned = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 3, i32 6, i32 3, i32 2, ptr @B) ; fix: Bind B explicitly to u0-u2, space6
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %pinned, i32 0, i32 0, i32 1)
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
