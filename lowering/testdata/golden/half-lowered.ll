; IR from the middle of LLVM's own lowering: a record, and handles and operations of both dialects.
target triple = "dxil-pc-shadermodel6.6-compute"

%dx.types.Handle = type { ptr }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }

define void @main() #0 {
  %raw = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 3, i32 0, i8 1 }, i32 3, i1 false)
  %old = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %raw, %dx.types.ResourceProperties { i32 20492, i32 4 })
  %new = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.casthandle(%dx.types.Handle %old)
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %new, i32 %group, i32 0, i32 1)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %old, i32 0, i32 0, i32 2, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare i32 @dx.op.groupId.i32(i32, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.casthandle(%dx.types.Handle)
declare void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0), i32, i32, i32)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!dx.resources = !{!0}
!0 = !{null, !1, null, null}
!1 = !{!2}
!2 = !{i32 0, ptr undef, !"Coherent", i32 0, i32 3, i32 1, i32 12, i1 true, i1 false, i1 false, !3}
!3 = !{i32 1, i32 4}
