; What cannot be lowered is marked, and the rest is lowered all the same.
target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() #0 {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %broken = add i32 1, ; error: syntax-error ; lowers: NOT LOWERED: expected a value
  %input = call <2 x float> @llvm.dx.load.input(i32 0, i32 0, i8 0, i32 poison) ; lowers: @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  call void @llvm.dx.store.output(i32 0, i32 0, i8 2, <2 x float> %input) ; lowers: i8 3, float %input.i1)
  %new = call i32 @llvm.dx.invented(i32 1) ; warning: unknown-intrinsic ; lowers: NOT LOWERED: we do not lower llvm.dx.invented yet
  call void @main() ; output: NOT LOWERED: DXIL has no recursion
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0, i32 0, i32 1) ; lowers: @dx.op.bufferStore.i32
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }

