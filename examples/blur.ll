; A compute shader that blends two taps of a texture into one of four buffers. In HLSL:
;
;   cbuffer Params : register(b0) { float2 Step; float Weight; };
;   Texture2D<float4> Source : register(t0);
;   SamplerState Linear : register(s0);
;   RWBuffer<float4> Rows[4] : register(u1, space2);

target triple = "dxil-pc-shadermodel6.6-compute"

%Params = type <{ <2 x float>, float }>

@Params.cb = internal global target("dx.CBuffer", %Params) poison
@Step = external addrspace(2) global <2 x float>
@Weight = external addrspace(2) global float

@Params.str = private constant [7 x i8] c"Params\00"
@Source.str = private constant [7 x i8] c"Source\00"
@Linear.str = private constant [7 x i8] c"Linear\00"
@Rows.str = private constant [5 x i8] c"Rows\00"

define void @main() #0 {
entry:
  %params = call target("dx.CBuffer", %Params) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Params.str)
  store target("dx.CBuffer", %Params) %params, ptr @Params.cb
  %source = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Source.str)
  %linear = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Linear.str)
  %row = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 1, i32 4, i32 2, ptr @Rows.str)

  %id = call i32 @llvm.dx.thread.id(i32 0)
  %step = load <2 x float>, ptr addrspace(2) @Step
  %weight = load float, ptr addrspace(2) @Weight
  %x = uitofp i32 %id to float
  %texel = insertelement <2 x float> <float 0.0, float 2.0>, float %x, i32 0
  %here = fmul <2 x float> %texel, %step
  %next = fadd <2 x float> %here, %step

  %near = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %source, target("dx.Sampler", 0) %linear, <2 x float> %here, float 0.0, <2 x i32> zeroinitializer)
  %far = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %source, target("dx.Sampler", 0) %linear, <2 x float> %next, float 0.0, <2 x i32> zeroinitializer)
  %sum = fadd <4 x float> %near, %far
  %weight.x = insertelement <4 x float> poison, float %weight, i32 0
  %weights = shufflevector <4 x float> %weight.x, <4 x float> poison, <4 x i32> zeroinitializer
  %color = fmul <4 x float> %sum, %weights
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %row, i32 %id, <4 x float> %color)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!hlsl.cbs = !{!0}
!0 = !{ptr @Params.cb, ptr addrspace(2) @Step, ptr addrspace(2) @Weight}
