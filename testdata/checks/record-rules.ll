; A finished DXIL module is held to its records.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
  %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4107, i32 0 }) ; warning: coherence-lost ; fix: Annotate as globallycoherent RWByteAddressBuffer
  %3 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %2, i32 8, i32 undef, i8 1, i32 4)
  %4 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %2, i32 8, i32 0, i8 1, i32 4) ; error: invalid-access ; says: Shared (u0, space0) is a
  %5 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 7, i32 7, i32 0, i8 1 }, i32 7, i1 false) ; error: invalid-resource ; says: no resource record
  %6 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 7, i32 6, i32 0, i8 1 }, i32 7, i1 false) ; error: invalid-binding
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false) ; error: shader-model ; says: up to shader model 6.5
  %8 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %7, i8 1)
  %9 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %7, i8 0) ; error: invalid-access ; says: cannot move by 0
  %10 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %10, %dx.types.ResourceProperties zeroinitializer) ; error: invalid-resource ; says: no kind of resource
  call void @dx.op.novel(i32 9000, %dx.types.Handle undef) ; warning: unknown-intrinsic
  ret void
}

define void @other() { ; error: invalid-entry ; says: second entry point
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
declare void @dx.op.novel(i32, %dx.types.Handle)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!8, !9}
!0 = !{!"cs", i32 6, i32 6}
!1 = !{!2, !3, null, null}
!2 = !{!4}
!3 = !{!5, !6}
!4 = !{i32 1, i8* undef, !"Late", i32 0, i32 0, i32 1, i32 11, i32 0, null} ; error: invalid-resource ; says: has the ID 1
!5 = !{i32 0, i8* undef, !"Shared", i32 0, i32 0, i32 1, i32 11, i1 true, i1 false, i1 false, null}
!6 = !{i32 1, i8* undef, !"Queue", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !7} ; error: invalid-resource ; says: a multiple of 4
!7 = !{i32 1, i32 6}
!8 = !{void ()* @main, !"main", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!9 = !{void ()* @other, !"other", null, !1, null}
