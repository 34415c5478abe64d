; A target lies in the row of its index. Depth has no row, and reading the sample index declares it.
target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" {
  %front = call i1 @llvm.dx.load.input.i1(i32 0, i32 0, i8 0, i32 poison) ; lowers: @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %sample = call i32 @llvm.dx.sample.index() ; lowers: @dx.op.sampleIndex.i32(i32 90) ; lowers: !"SV_SampleIndex", i8 5, i8 12,
  %covered = call i32 @llvm.dx.inner.coverage() ; lowers: @dx.op.innerCoverage.i32(i32 92)
  %colour = select i1 %front, i32 %sample, i32 %covered
  call void @llvm.dx.store.output.i32(i32 0, i32 0, i8 1, i32 %colour)
  call void @llvm.dx.store.output.f32(i32 1, i32 0, i8 0, float poison) ; lowers: i8 0, float 0.0
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, !{!2, !3}}
!1 = !{i32 0, !"SV_IsFrontFace", i32 1, i32 13, !{i32 0}, i32 1, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i8 5, i8 13,
!2 = !{i32 0, !"SV_Target", i32 5, i32 16, !{i32 2}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i8 2, i32 2, i8 0,
!3 = !{i32 1, !"SV_Depth", i32 9, i32 17, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i32 -1, i8 -1,
; output: [3 x i32] [i32 1, i32 10, i32 512]
; output: i64 1024}
