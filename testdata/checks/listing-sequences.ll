; Mesh, amplification and work graph operations, in the wrong order or number.
target triple = "dxil-ms-dx"
%Payload = type { <3 x float>, i32 }
%dx.types.NodeRecordHandle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
@payload = external addrspace(3) global %Payload

define void @sound() {
  %payload = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
  %last = getelementptr %Payload, %Payload* %payload, i32 0, i32 1
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  ret void
}

define void @sometimes() { ; error: invalid-entry ; says: 16 bytes of payload, but its record says 8
  %payload = call %Payload* @dx.op.getMeshPayload.Payload(i32 170)
  %past = getelementptr %Payload, %Payload* %payload, i32 0, i32 0, i32 4 ; error: invalid-instruction
  %again = call %Payload* @dx.op.getMeshPayload.Payload(i32 170) ; error: invalid-sequence ; says: only once
  br i1 undef, label %count, label %emit
count:
  call void @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
  br label %emit
emit:
  call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2) ; error: invalid-sequence ; says: before SetMeshOutputCounts
  ret void
}

define void @never() { ; error: invalid-sequence ; says: never calls DispatchMesh
  ret void
}

define void @avoided() {
  br i1 undef, label %launch, label %done
launch:
  call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload addrspace(3)* @payload) ; error: invalid-sequence ; says: every path
  br label %done
done:
  ret void
}

define void @overfull() { ; error: invalid-entry ; says: its record says 4
  call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload addrspace(3)* @payload)
  ret void
}

define void @handOn(%dx.types.NodeRecordHandle %records, %dx.types.ResRet.i32 %read) { ; error: invalid-instruction ; says: cannot pass between
  call void @fill(%dx.types.NodeRecordHandle %records) ; error: invalid-call
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %records) ; error: invalid-stage
  call void @fill(%dx.types.NodeRecordHandle %records) ; error: invalid-call ; error: invalid-sequence ; says: handed on
  %status = extractvalue %dx.types.ResRet.i32 %read, 4
  %mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %status)
  %value = extractvalue %dx.types.ResRet.i32 %read, 3
  %wrong = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %value) ; error: invalid-call ; says: not the status
  call void @dx.op.ignoreHit(i32 155) ; error: invalid-stage ; says: call it from the anyhit shader
  unreachable
}

define void @miss(%Payload* %payload) {
  ret void
}

define void @smallMiss(%Payload* %payload) { ; error: invalid-entry ; says: its record says 12
  ret void
}

define void @hit(%Payload* %payload) { ; error: invalid-entry ; says: takes 2 parameters
  ret void
}

define void @scalarMiss(i32* %payload) { ; error: invalid-entry ; says: use a struct
  ret void
}

declare void @dx.op.ignoreHit(i32)
declare void @fill(%dx.types.NodeRecordHandle)
declare %Payload* @dx.op.getMeshPayload.Payload(i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)
declare void @dx.op.dispatchMesh.Payload(i32, i32, i32, i32, %Payload addrspace(3)*)
declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle)
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1, !2, !3, !4, !5, !6, !7, !8, !10}
!0 = !{!"lib", i32 6, i32 8}
!1 = !{void ()* @sound, !"sound", null, null, !{i32 8, i32 13, i32 9, !{!9, i32 3, i32 1, i32 2, i32 16}}}
!2 = !{void ()* @sometimes, !"sometimes", null, null, !{i32 8, i32 13, i32 9, !{!9, i32 3, i32 1, i32 2, i32 8}}}
!3 = !{void ()* @never, !"never", null, null, !{i32 8, i32 14, i32 10, !{!9, i32 16}}}
!4 = !{void ()* @avoided, !"avoided", null, null, !{i32 8, i32 14, i32 10, !{!9, i32 16}}}
!5 = !{void (%Payload*)* @miss, !"miss", null, null, !{i32 8, i32 11, i32 6, i32 16}}
!6 = !{void (%Payload*)* @smallMiss, !"smallMiss", null, null, !{i32 8, i32 11, i32 6, i32 12}}
!7 = !{void (%Payload*)* @hit, !"hit", null, null, !{i32 8, i32 10, i32 6, i32 16}}
!8 = !{void (i32*)* @scalarMiss, !"scalarMiss", null, null, !{i32 8, i32 11, i32 6, i32 4}}
!9 = !{i32 1, i32 1, i32 1}
!10 = !{void ()* @overfull, !"overfull", null, null, !{i32 8, i32 14, i32 10, !{!9, i32 4}}}
