; The rules for signatures, callees and loops hold in finished DXIL too.
target triple = "dxil-ms-dx"

define void @main(i32 %extra) { ; error: invalid-entry ; says: has parameters
  %cells = alloca [2 x float]
  %wraps = getelementptr [2 x float], [2 x float]* %cells, i32 0, i32 -1
  %accepted = load float, float* %wraps
  %past = getelementptr [2 x float], [2 x float]* %cells, i32 0, i32 2 ; error: invalid-instruction
  %bits = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %absent = call float @dx.op.evalCentroid.f32(i32 89, i32 2, i32 0, i8 0) ; error: invalid-signature ; says: no element 2
  %unused = udiv i32 %bits, 0 ; error: invalid-instruction
  call void @elsewhere() ; error: invalid-call
  ret void
}

declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8)
declare void @elsewhere()

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{void (i32)* @main, !"main", !2, null, null}
!2 = !{!3, !4, null}
!3 = !{!5, !6}
!4 = !{!7}
!5 = !{i32 0, !"A", i8 9, i8 0, !8, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!6 = !{i32 1, !"B", i8 9, i8 0, !8, i8 2, i32 1, i8 2, i32 0, i8 1, null} ; error: invalid-signature ; says: overlaps
!7 = !{i32 0, !"SV_Depth", i8 9, i8 17, !8, i8 0, i32 1, i8 1, i32 -1, i8 -1, null} ; error: invalid-signature
!8 = !{i32 0}
