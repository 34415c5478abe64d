; What LLVM's parser and verifier demand of casts, switches and integer intrinsics, for any target.
define void @f(i32 %n, float %x, ptr %p, <2 x i32> %v) {
  %a = zext i32 %n to i16 ; error: type-mismatch ; says: zext cannot turn i32 into i16
  %b = trunc i32 %n to i32 ; error: type-mismatch
  %c = sext <2 x i32> %v to i64 ; error: type-mismatch
  %d = fpext float %x to half ; error: type-mismatch
  %e = fptrunc float %x to double ; error: type-mismatch
  %f = fptosi i32 %n to i32 ; error: type-mismatch
  %g = sitofp float %x to float ; error: type-mismatch
  %h = bitcast i32 %n to double ; error: type-mismatch
  %i = bitcast ptr %p to i64 ; error: type-mismatch
  %j = ptrtoint i32 %n to i64 ; error: type-mismatch
  %k = inttoptr float %x to ptr ; error: type-mismatch
  %l = addrspacecast i32 %n to ptr ; error: type-mismatch
  %m = call float @llvm.bswap.f32(float %x) ; error: type-mismatch ; says: works on integers
  %wider = sext <2 x i32> %v to <2 x i64>
  %joined = bitcast <2 x i32> %v to double
  %number = ptrtoint ptr %p to i64
  %far = addrspacecast ptr %p to ptr addrspace(1)
  switch i32 %n, label %next [ i32 1, label %next  i32 1, label %next ] ; error: invalid-ssa ; says: case 1 twice
next:
  switch i32 %n, label %done [ i32 1, label %done  i8 2, label %done ] ; error: type-mismatch
done:
  ret void
}
