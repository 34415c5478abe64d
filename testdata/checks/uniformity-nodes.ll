; Each thread of a thread launch has its own record. The threads of a broadcasting launch share one.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.NodeRecordHandle = type { i8* }

define void @perThread() {
  %record = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  %field = call i32 addrspace(6)* @dx.op.getNodeRecordPtr.i32(i32 239, %dx.types.NodeRecordHandle %record, i32 0)
  %index = load i32, i32 addrspace(6)* %field
  %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %index, i1 false, i1 false) ; warning: nonuniform-index ; says: must wrap the whole index
  ret void
}

define void @broadcast() {
  %record = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)
  %field = call i32 addrspace(6)* @dx.op.getNodeRecordPtr.i32(i32 239, %dx.types.NodeRecordHandle %record, i32 0)
  %index = load i32, i32 addrspace(6)* %field
  %h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %index, i1 false, i1 false)
  ret void
}

declare %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32, i32)
declare i32 addrspace(6)* @dx.op.getNodeRecordPtr.i32(i32, %dx.types.NodeRecordHandle, i32)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1, !2}
!0 = !{!"lib", i32 6, i32 8}
!1 = !{void ()* @perThread, !"perThread", null, null, !3}
!2 = !{void ()* @broadcast, !"broadcast", null, null, !4}
!3 = !{i32 8, i32 15, i32 13, i32 3, i32 4, !5}
!4 = !{i32 8, i32 15, i32 13, i32 1, i32 4, !6}
!5 = !{i32 1, i32 1, i32 1}
!6 = !{i32 32, i32 1, i32 1}
