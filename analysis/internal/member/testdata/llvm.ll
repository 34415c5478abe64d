%Frame = type <{ <4 x float>, [4 x <4 x float>], [4 x <4 x float>] }>
%Item = type { float, float, <3 x i32> }
%Spot = type <{ <2 x float>, float }>
%Old = type <{ float, [2 x target("dx.Layout", %Spot, 20, 0, 16)] }>
@frame = global target("dx.CBuffer", %Frame) poison

define void @frameUser(target("dx.CBuffer", %Frame) %h, i32 %i) {
  %tint = load <4 x float>, ptr addrspace(2) @tint ; part: tint ; scalars: tint.y tint.z tint.w
  %green = extractelement <4 x float> %tint, i32 1 ; part: tint.y
  %rest = shufflevector <4 x float> %tint, <4 x float> poison, <2 x i32> <i32 3, i32 2>
  %before = add i32 %i, -1
  %element = getelementptr <4 x float>, ptr addrspace(2) @far, i32 %before
  %far = load float, ptr addrspace(2) %element ; part: far[?].x
  %row = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Frame) %h, i32 2)
  %near = extractvalue { float, float, float, float } %row, 0 ; part: field1[1].x
  ret void
}

define ptr @subscript(target("dx.RawBuffer", %Item, 1, 0) %h) {
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %h, i32 7)
  ret ptr %p
}

define i64 @itemUser(target("dx.RawBuffer", %Item, 1, 0) %h, i32 %i, ptr %unknown) {
  %p = call ptr @subscript(target("dx.RawBuffer", %Item, 1, 0) %h)
  %both = load i64, ptr %p ; part: @0 ; scalars: field0 field1
  %lane = getelementptr %Item, ptr %p, i32 0, i32 2, i32 %i
  store i32 0, ptr %lane ; part: field2[?]
  call void @llvm.memcpy.p0.p0.i32(ptr %unknown, ptr %p, i32 12, i1 false) ; scalars: field0 field1 field2.x
  %lost = load float, ptr %unknown ; part: unknown ; uses: field0 field1 field2
  %pair = call { <2 x i32>, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", %Item, 1, 0) %h, i32 0, i32 12) ; part: field2.yz ; scalars: field2.y field2.z
  %value = extractvalue { <2 x i32>, i1 } %pair, 0
  %sum = add <2 x i32> %value, %value
  ret i64 %both
}

define void @oldUser(target("dx.CBuffer", target("dx.Layout", %Old, 68, 0, 16)) %h) {
  %spots = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", target("dx.Layout", %Old, 68, 0, 16)) %h, i32 16)
  %packed = getelementptr i8, ptr addrspace(2) %spots, i32 20
  %power = load float, ptr addrspace(2) %packed ; part: field1[1].field1
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @frame, ptr addrspace(2) @tint, null, ptr addrspace(2) @far}
