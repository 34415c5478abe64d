; What hints say of members: a name where it is certain, and else the offset.
target triple = "dxil-pc-shadermodel6.6-compute"

%Frame = type <{ <3 x float>, target("dx.Padding", 4), [4 x <4 x float>], [4 x <4 x float>] }>
%Item = type { float, [3 x <2 x i32>] }
@Frame.cb = global target("dx.CBuffer", %Frame) poison
@tint = external addrspace(2) global <3 x float>
@near = external addrspace(2) global [4 x <4 x float>]
@far = external addrspace(2) global [4 x <4 x float>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %frame = call target("dx.CBuffer", %Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Frame) %frame, ptr @Frame.cb
  %i = call i32 @llvm.dx.group.id(i32 0)
  %color = load <3 x float>, ptr addrspace(2) @tint ; member: tint
  %blue = extractelement <3 x float> %color, i32 2 ; member: tint.z
  %first = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Frame) %frame, i32 0)
  %padding = extractvalue { float, float, float, float } %first, 3 ; member: offset 12
  %start = add i32 %i, 5
  %exact = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Frame) %frame, i32 %start)
  %certain = extractvalue { float, float, float, float } %exact, 1 ; member: far[?].y
  %between = add i32 %i, 4
  %displaced = call { float, float, float, float } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", %Frame) %frame, i32 %between)
  %either = extractvalue { float, float, float, float } %displaced, 0 ; member: offset 64+?

  %items = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %item = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %items, i32 0)
  %count = getelementptr %Item, ptr %item, i32 0, i32 1, i32 %i, i32 1
  %old = atomicrmw add ptr %count, i32 1 seq_cst ; member: field1[?].y
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, ptr addrspace(2) @tint, ptr addrspace(2) @near, ptr addrspace(2) @far}
