; Operands of ray tracing, work graphs and groupshared memory that the validator refuses.
target triple = "dxil-ms-dx"
%dx.types.HitObject = type { i8* }
%dx.types.NodeHandle = type { i8* }
%Payload = type { i32 }
@first = addrspace(3) global [2 x i32] undef
@second = addrspace(3) global i32 undef
@fixed = addrspace(3) constant [2 x i32] undef

define void @rays(i32 %n) {
  %hit = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %hit, i32 undef, i32 0)
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %hit, i32 undef, i32 2) ; error: invalid-call ; says: the hint has 2 bits
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %hit, i32 1, i32 undef) ; error: invalid-call ; says: is undef
  call void @dx.op.hitObject_Invoke.Payload(i32 267, %dx.types.HitObject %hit, %Payload* undef) ; error: invalid-call ; says: payload of HitObject_Invoke is undef
  %word = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %hit, i32 12)
  %torn = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %hit, i32 6) ; error: invalid-call ; says: starts at byte 6
  %plain = call i32 @dx.op.allocateRayQuery2(i32 258, i32 0, i32 0)
  %allowed = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
  %forced = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 0) ; error: invalid-call ; says: allows opacity micromaps
  %cluster = call i32 @dx.op.rayQuery_StateScalar.i32(i32 -2147483644, i32 undef) ; error: invalid-call ; says: is undef
  ret void
}

define void @nodes() {
  %isValid = call i1 @dx.op.nodeOutputIsValid(i32 252, %dx.types.NodeHandle zeroinitializer) ; error: invalid-stage ; error: invalid-call ; says: no node or record
  ret void
}

define void @shared(i1 %which, i32 %i) {
  %element = getelementptr [2 x i32], [2 x i32] addrspace(3)* @first, i32 0, i32 %i
  %sum = atomicrmw add i32 addrspace(3)* %element, i32 1 seq_cst
  %either = select i1 %which, i32 addrspace(3)* %element, i32 addrspace(3)* @second ; error: invalid-instruction ; says: no select can give it
  %constant = getelementptr [2 x i32], [2 x i32] addrspace(3)* @fixed, i32 0, i32 %i
  %old = atomicrmw add i32 addrspace(3)* %constant, i32 1 seq_cst ; error: invalid-access ; says: @fixed is constant
  %bits = bitcast %Payload zeroinitializer to i32 ; error: type-mismatch
  ret void
}

declare %dx.types.HitObject @dx.op.hitObject_MakeNop(i32)
declare void @dx.op.maybeReorderThread(i32, %dx.types.HitObject, i32, i32)
declare void @dx.op.hitObject_Invoke.Payload(i32, %dx.types.HitObject, %Payload*)
declare i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32, %dx.types.HitObject, i32)
declare i32 @dx.op.allocateRayQuery2(i32, i32, i32)
declare i32 @dx.op.rayQuery_StateScalar.i32(i32, i32)
declare i1 @dx.op.nodeOutputIsValid(i32, %dx.types.NodeHandle)

!dx.shaderModel = !{!{!"lib", i32 6, i32 10}}
!dx.entryPoints = !{}
