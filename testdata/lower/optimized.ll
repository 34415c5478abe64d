; What Clang 22 and its optimiser make of plain HLSL, and DXIL cannot say as it stands.
target triple = "dxil-pc-shadermodel6.5-library"
%struct.Vertex = type { <3 x float>, [4 x i8], i32, i32 }
%__cblayout_Frame = type <{ i32, <2 x i32> }>
@table = internal constant [3 x i32] [i32 3, i32 1, i32 4]
@even = internal addrspace(3) global [4 x i32] undef
@odd = internal addrspace(3) global [4 x i32] undef
@tile = internal addrspace(3) global [2 x %struct.Vertex] undef ; lowers: global [12 x float] ; lacks: @tile.8

define void @copySkipsPadding(i32 %i) {
  %vertices = call target("dx.RawBuffer", %struct.Vertex, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Vertex, 1, 0) %vertices, i32 %i)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Vertex, 1, 0) %vertices, i32 7)
  call void @llvm.memcpy(ptr %to, ptr %from, i32 24, i1 false) ; lowers: i32 7, i32 0, float ; lowers: i32 7, i32 16, i32 ; lacks: i32 7, i32 12,
  %whole = load %struct.Vertex, ptr %from
  store %struct.Vertex %whole, ptr addrspace(3) @tile
  ret void
}

define i32 @narrowedLoads(i32 %i) {
  %frame = call target("dx.CBuffer", %__cblayout_Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %size = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %__cblayout_Frame) %frame, i32 4)
  %secondByte = getelementptr i8, ptr addrspace(2) %size, i32 5
  %byte = load i8, ptr addrspace(2) %secondByte ; lowers: extractvalue %dx.types.CBufRet.i32 %2, 2 ; lowers: lshr i32 %3, 8
  %highHalf = getelementptr [2 x i16], ptr addrspace(3) @even, i32 %i, i32 1
  %half = load i16, ptr addrspace(3) %highHalf ; lowers: , 16 ; lacks: load i16
  %a = zext i8 %byte to i32
  %b = zext i16 %half to i32
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @narrowedInBytes(i32 %address) {
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 %address)
  %low = load i8, ptr %at, align 4 ; lowers: @dx.op.rawBufferLoad.i32
  %wide = zext i8 %low to i32 ; lowers: 255
  ret i32 %wide
}

define void @twoWordsAsOne() {
  %frame = call target("dx.CBuffer", %__cblayout_Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %size = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %__cblayout_Frame) %frame, i32 4)
  %both = load i64, ptr addrspace(2) %size, align 4 ; lowers: CBufRet.i32 %2, 1 ; lowers: CBufRet.i32 %2, 2
  %out = call target("dx.RawBuffer", [3 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [3 x i32], 1, 0) %out, i32 1)
  store i64 %both, ptr %element, align 4 ; lowers: @dx.op.rawBufferStore.i32 ; lowers: i8 3, i32 4)
  ret void
}

define i32 @bufferOrTable(i1 %flag, i32 %i) {
  br i1 %flag, label %buffer, label %constant
buffer:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  br label %join
constant:
  %entry = getelementptr i32, ptr @table, i32 %i
  br label %join
join:
  %either = phi ptr [ %element, %buffer ], [ %entry, %constant ]
  %x = load i32, ptr %either ; lowers: switch i32 ; lowers: @dx.op.rawBufferLoad.i32 ; lowers: [3 x i32]* @table ; lowers: %x = phi i32
  ret i32 %x
}

define void @evenOrOdd(i1 %flag, i32 %i) {
  %array = select i1 %flag, ptr addrspace(3) @even, ptr addrspace(3) @odd
  %at = getelementptr i32, ptr addrspace(3) %array, i32 %i
  %old = atomicrmw add ptr addrspace(3) %at, i32 1 monotonic ; lowers: addrspace(3)* @even ; lowers: addrspace(3)* @odd
  ret void
}

define i32 @narrowedAfterMerge(i1 %flag, i32 %i) {
  %texels = call target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) %texels, i32 0)
  %other = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) %texels, i32 %i)
  %texel = select i1 %flag, ptr %first, ptr %other
  %z = getelementptr i8, ptr %texel, i32 8
  %low = load i16, ptr %z ; lowers: @dx.op.bufferLoad.i32 ; lowers: , 2
  %wide = zext i16 %low to i32 ; lowers: 65535
  ret i32 %wide
}

define void @handlesMergedAsIntegers(i1 %flag) {
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 4, i32 1, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %first, ptr %slot
  %a = load i32, ptr %slot
  br i1 %flag, label %other, label %join
other:
  %last = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 4, i32 3, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %last, ptr %slot
  %b = load i32, ptr %slot
  br label %join
join:
  %bits = phi i32 [ %a, %0 ], [ %b, %other ] ; lowers: phi i32 [ 1, %0 ], [ 3, %other ]
  store i32 %bits, ptr %slot
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr %slot ; resolves: %handle = u5,space0 | u7,space0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 0, i32 0, i32 1) ; lowers: @dx.op.rawBufferStore.i32
  ret void
}
