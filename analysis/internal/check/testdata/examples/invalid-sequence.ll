define void @main() {
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  ret void
}
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)
!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ms", i32 6, i32 5}
!1 = !{void ()* @main, !"main", null, null, !{i32 9, !2}}
!2 = !{!{i32 1, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 0}
