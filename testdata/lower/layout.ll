; LLVM 21 addresses the structs in a dx.Layout as if they were packed. The cbuffer is
;   struct Light { float range; float3 color; };
;   struct Scene { float time; float4 fog; float weights[3]; Light sun; float2 jitter; };
;   cbuffer Frame { float gain; Scene scene; Light lights[3]; float2 grid[2][3]; };
target triple = "dxil-pc-shadermodel6.5-library"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
%Light = type <{ float, <3 x float> }>
%Scene = type <{ float, <4 x float>, [3 x float], target("dx.Layout", %Light, 16, 0, 4), <2 x float> }>
%__cblayout_Frame = type <{ float, target("dx.Layout", %Scene, 104, 0, 16, 32, 80, 96), [3 x target("dx.Layout", %Light, 16, 0, 4)], [2 x [3 x <2 x float>]] }>
%struct.Light = type <{ float, <3 x float> }>
@Frame.cb = global target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 264, 0, 16, 128, 176)) poison
@gain = external addrspace(2) global float
@scene = external addrspace(2) global target("dx.Layout", %Scene, 104, 0, 16, 32, 80, 96)
@lights = external addrspace(2) global [3 x target("dx.Layout", %Light, 16, 0, 4)]
@grid = external addrspace(2) global [2 x [3 x <2 x float>]]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @bind, ptr null }]

define internal void @bind() {
  %frame = call target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 264, 0, 16, 128, 176))
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %__cblayout_Frame, 264, 0, 16, 128, 176)) %frame, ptr @Frame.cb
  ret void
}

define float @fogY() {
  %y = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @scene, i32 8) ; lowers: i32 2) ; lowers: , 1
  ret float %y
}

define float @sunColorZ() {
  %z = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @scene, i32 44) ; lowers: i32 6) ; lowers: , 3
  ret float %z
}

define float @lastOfGrid() {
  %y = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @grid, i32 44) ; lowers: i32 16) ; lowers: , 1
  ret float %y
}

define float @weight(i32 %i) {
  %at = getelementptr [3 x float], ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @scene, i32 20), i32 0, i32 %i
  %weight = load float, ptr addrspace(2) %at ; lowers: add i32 %i, 3 ; lowers: , 0
  ret float %weight
}

define float @lightColorX(i32 %i) {
  %at = getelementptr [3 x %struct.Light], ptr addrspace(2) @lights, i32 0, i32 %i, i32 1
  %x = load float, ptr addrspace(2) %at ; lowers: add i32 %i, 8 ; lowers: , 1
  ret float %x
}

; The optimiser copies two floats as one i64.
define i64 @twoWeights() {
  %both = load i64, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @scene, i32 20) ; lowers: i32 3) ; lowers: i32 4)
  ret i64 %both
}

define i32 @narrowed() {
  %high = load i16, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @scene, i32 26) ; lowers: cbufferLoadLegacy.i32 ; lowers: i32 4) ; lowers: , 16
  %wide = zext i16 %high to i32
  ret i32 %wide
}

define float @either(i1 %flag) {
  br i1 %flag, label %other, label %join
other:
  br label %join
join:
  %at = phi ptr addrspace(2) [ @gain, %0 ], [ getelementptr (i8, ptr addrspace(2) @scene, i32 28), %other ] ; lowers: [ 0, %0 ], [ 80, %other ]
  %x = load float, ptr addrspace(2) %at
  ret float %x
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Frame.cb, ptr addrspace(2) @gain, ptr addrspace(2) @scene, ptr addrspace(2) @lights, ptr addrspace(2) @grid}
