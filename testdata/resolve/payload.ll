; An operation that is given a variable may change it.
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%struct.Payload = type { i32 }

define void @main() {
  %payload = alloca %struct.Payload
  %field = getelementptr %struct.Payload, %struct.Payload* %payload, i32 0, i32 0
  store i32 2, i32* %field
  %before = load i32, i32* %field
  %a = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %before, i1 false, i1 true) ; resolves: %a = heap[2]
  call void @dx.op.callShader.struct.Payload(i32 159, i32 0, %struct.Payload* %payload)
  %after = load i32, i32* %field
  %b = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %after, i1 false, i1 true) ; resolves: %b = heap[?]
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare void @dx.op.callShader.struct.Payload(i32, i32, %struct.Payload*)
