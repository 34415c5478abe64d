; DXC writes createHandleForLib for lib_6_1, though its table of operations lists it under 6.3.
%struct.Buffer = type { float }

@Values = external constant %struct.Buffer

define void @read() {
  %symbol = load %struct.Buffer, %struct.Buffer* @Values
  %values = call %dx.types.Handle @dx.op.createHandleForLib.struct.Buffer(i32 160, %struct.Buffer %symbol)
  %index = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0) ; error: shader-model
  ret void
}

%dx.types.Handle = type { i8* }

declare %dx.types.Handle @dx.op.createHandleForLib.struct.Buffer(i32, %struct.Buffer)
declare i32 @dx.op.dispatchRaysIndex.i32(i32, i8)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!0 = !{!"lib", i32 6, i32 1}
!1 = !{!2, null, null, null}
!2 = !{!3}
!3 = !{i32 0, %struct.Buffer* @Values, !"Values", i32 0, i32 0, i32 1, i32 11, i32 0, null}
