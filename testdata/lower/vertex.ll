; Each input has a row of its own. Outputs share rows where their interpolation agrees, and distances keep to theirs.
target triple = "dxil-pc-shadermodel6.8-vertex"

define void @main() "hlsl.shader"="vertex" {
  %view = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 0, i32 poison) ; lowers: @dx.op.viewID.i32(i32 138)
  %uv = call <2 x float> @llvm.dx.load.input.v2f32(i32 1, i32 %view, i8 0, i32 poison) ; lowers: (i32 4, i32 0, i32 %view, i8 1, i32 undef)
  %start = call i32 @llvm.dx.start.instance.location() ; lowers: @dx.op.startInstanceLocation.i32(i32 257)
  call void @llvm.dx.store.output.v2f32(i32 0, i32 0, i8 0, <2 x float> %uv) ; lowers: (i32 5, i32 0, i32 0, i8 1, float %uv.i1)
  call void @llvm.dx.store.output.f32(i32 1, i32 0, i8 0, float 1.0)
  call void @llvm.dx.store.output.i32(i32 3, i32 0, i8 0, i32 %start)
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3}, !{!4, !5, !6, !7}}
!1 = !{i32 0, !"SV_ViewID", i32 5, i32 27, !8, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"UV", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i32 2, i8 2, i32 0, i8 0,
!3 = !{i32 2, !"SV_Position", i32 9, i32 3, !8, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: !{i32 1, !"SV_Position", i8 9, i8 0,
!4 = !{i32 0, !"UV", i32 9, i32 0, !8, i32 2, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i8 2, i32 0, i8 0,
!5 = !{i32 1, !"SV_ClipDistance", i32 9, i32 6, !8, i32 2, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i8 1, i32 1, i8 0,
!6 = !{i32 2, !"FOG", i32 9, i32 0, !8, i32 2, i32 1, i8 1, i32 -1, i8 -1, i8 15, i8 0, i32 0} ; lowers: i8 1, i32 0, i8 2, null}
!7 = !{i32 3, !"SV_ViewportArrayIndex", i32 5, i32 5, !8, i32 1, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; lowers: i8 1, i32 2, i8 0,
!8 = !{i32 0}
; lacks: SV_ViewID"
; output: !{i32 2, i32 3, i32 3, i32 3}
; output: [13 x i32] [i32 10, i32 9, i32 3, i32 1, i32 2, i32 0, i32 0, i32 1, i32 2, i32 0, i32 0, i32 0, i32 0]
; output: i64 274880004608}
