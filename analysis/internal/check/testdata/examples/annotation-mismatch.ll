define void @main() {
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %a = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %h, %dx.types.ResourceProperties { i32 13, i32 32 })
  ret void
}
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
!dx.resources = !{!0}
!0 = !{null, null, !1, null}
!1 = !{!2}
!2 = !{i32 0, i8* undef, !"Frame", i32 0, i32 0, i32 1, i32 16, null}
