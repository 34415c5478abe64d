; A library's handle is its global and all its indices.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
@"\01?Grid@@3PAY02UB@@A" = external constant [2 x [3 x %dx.types.Handle]]
@Loose = external constant %dx.types.Handle

define void @export(i32 %i, i32 %j) {
  %1 = load %dx.types.Handle, %dx.types.Handle* getelementptr inbounds ([2 x [3 x %dx.types.Handle]], [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", i32 0, i32 1, i32 2)
  %2 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1) ; resolves: %2 = t15,space1
  %3 = getelementptr [2 x [3 x %dx.types.Handle]], [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", i32 0, i32 %i, i32 %j ; key: %3 = ij
  %4 = getelementptr [2 x [3 x %dx.types.Handle]], [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", i32 0, i32 %j, i32 %i ; key: %4 = ji
  %5 = getelementptr [2 x [3 x %dx.types.Handle]], [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", i32 0, i32 %i, i32 %j
  %6 = load %dx.types.Handle, %dx.types.Handle* %5 ; accesses: nothing
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %6) ; resolves: %7 = t10+?,space1 ; key: %7 = ij
  %8 = load %dx.types.Handle, %dx.types.Handle* @Loose
  %9 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %8) ; resolves: %9 = @Loose[0] ; declares: ByteAddressBuffer Loose
  %10 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)
  %11 = getelementptr [2 x [3 x %dx.types.Handle]], [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", i32 0, i32 0, i32 %10
  %12 = load %dx.types.Handle, %dx.types.Handle* %11
  %13 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %12) ; warning: nonuniform-index ; fix: Mark the index as non-uniform
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
declare i32 @dx.op.dispatchRaysIndex.i32(i32, i8)

!dx.resources = !{!0}
!0 = !{!1, null, null, null}
!1 = !{!2, !3}
!2 = !{i32 0, [2 x [3 x %dx.types.Handle]]* @"\01?Grid@@3PAY02UB@@A", !"Grid", i32 1, i32 10, i32 6, i32 11, i32 0, null}
!3 = !{i32 1, %dx.types.Handle* @Loose, !"Loose", i32 -1, i32 -1, i32 1, i32 11, i32 0, null}
