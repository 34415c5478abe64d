; A geometry shader that takes triangles has three input vertices. The validator numbers elements by their places.
target triple = "dxil-ms-dx"

define void @main() {
  %last = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
  %fourth = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 3) ; error: offset-out-of-range ; says: has 3 input vertices
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"gs", i32 6, i32 2}
!1 = !{void ()* @main, !"main", !2, null, !5}
!2 = !{!3, null, null}
!3 = !{!4, !7}
!4 = !{i32 7, !"A", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 0, i8 0, null}
; Without the flag for 16-bit types, a half takes a word, and may share a row with floats.
!7 = !{i32 1, !"B", i8 8, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 0, i8 2, null}
!5 = !{i32 1, !6}
!6 = !{i32 3, i32 3, i32 1, i32 5, i32 1}
