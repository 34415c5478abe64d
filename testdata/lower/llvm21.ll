; LLVM 21: six operands, dx.Layout, and array elements that each start a row though the types do not say so.
target triple = "dxil-pc-shadermodel6.6-compute"
%__cblayout_Frame = type <{ float, [3 x <2 x float>] }>
@Frame.cb = global target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 56, 0, 16)) poison
@gain = external addrspace(2) global float
@taps = external addrspace(2) global [3 x <2 x float>]
@name = private constant [6 x i8] c"Frame\00"

define void @main() #0 {
  %frame = call target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 56, 0, 16)) ; declares: cbuffer Frame : register(b0, space0) ; lowers: { i32 13, i32 56 }
      @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @name)
  store target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 56, 0, 16)) %frame, ptr @Frame.cb
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 4, i32 %id, i1 true, ptr null) ; lowers: i32 %id, i1 true)
  %same = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 4, i32 3, i1 false, ptr @name) ; resolves: %same = u3,space0
  %last = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @taps, i32 20) ; lowers: i32 3) ; lowers: %last = extractvalue %dx.types.CBufRet.f32 %5, 1
  %at = getelementptr [3 x <2 x float>], ptr addrspace(2) @taps, i32 0, i32 %id
  %tap = load float, ptr addrspace(2) %at ; lowers: add i32 %id, 1
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", float, 1, 0) %out, i32 0, i32 0, float %last)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", float, 1, 0) %same, i32 0, i32 0, float %tap)
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, ptr addrspace(2) @gain, ptr addrspace(2) @taps}
