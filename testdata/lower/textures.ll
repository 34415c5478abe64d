target triple = "dxil-pc-shadermodel6.7-compute"

define void @main() #0 {
  %flat = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; lowers: %dx.types.ResBind { i32 0, i32 0, i32 0, i8 0 } ; lowers: { i32 2, i32 1033 }
  %layers = call target("dx.Texture", float, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %cube = call target("dx.Texture", <4 x float>, 0, 0, 0, 5) @llvm.dx.resource.handlefromheap(i32 9) ; lowers: @dx.op.createHandleFromHeap(i32 218, i32 9, i1 false, i1 false)
  %multi = call target("dx.MSTexture", <4 x float>, 0, 4, 0, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null) ; lowers: { i32 3, i32 263177 }
  %volume = call target("dx.Texture", <4 x float>, 1, 0, 0, 4) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %linear = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %shadow = call target("dx.Sampler", 1) @llvm.dx.resource.handlefromheap(i32 9) ; lowers: i1 true, i1 false) ; lowers: { i32 32782, i32 0 }
  %a = call <4 x float> @llvm.dx.resource.sample.clamp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 0) %linear, <2 x float> <float 1.0, float 2.0>, <2 x i32> <i32 3, i32 -4>, float 5.0) ; lowers: float 2.000000e+00, float undef, float undef, i32 3, i32 -4, i32 undef, float 5.000000e+00)
  %b = call <4 x float> @llvm.dx.resource.samplebias(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 0) %linear, <2 x float> <float 1.0, float 2.0>, float 6.0, <2 x i32> <i32 3, i32 -4>) ; lowers: i32 undef, float 6.000000e+00, float undef)
  %c = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 5) %cube, target("dx.Sampler", 0) %linear, <3 x float> <float 1.0, float 2.0, float 3.0>, float 7.0, <3 x i32> zeroinitializer) ; lowers: i32 undef, i32 undef, i32 undef, float 7.000000e+00)
  %d = call <4 x float> @llvm.dx.resource.samplegrad(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 0) %linear, <2 x float> <float 1.0, float 2.0>, <2 x float> splat (float 8.0), <2 x float> splat (float 9.0), <2 x i32> <i32 3, i32 -4>) ; lowers: float 8.000000e+00, float undef, float 9.000000e+00, float 9.000000e+00, float undef, float undef)
  %e = call <4 x float> @llvm.dx.resource.gather.cmp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 1) %shadow, <2 x float> <float 1.0, float 2.0>, float 0.5, i32 0, <2 x i32> <i32 3, i32 -4>) ; lowers: i32 3, i32 -4, i32 0, float 5.000000e-01)
  %f = call <4 x float> @llvm.dx.resource.load.ms(target("dx.MSTexture", <4 x float>, 0, 4, 0, 3) %multi, <2 x i32> <i32 1, i32 2>, i32 3, <2 x i32> zeroinitializer) ; lowers: i32 3, i32 1, i32 2, i32 undef, i32 undef, i32 undef, i32 undef)
  %lit = call float @llvm.dx.resource.samplecmplevelzero(target("dx.Texture", float, 0, 0, 0, 7) %layers, target("dx.Sampler", 1) %shadow, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.25, <2 x i32> <i32 3, i32 -4>) ; lowers: @dx.op.sampleCmpLevelZero.f32(i32 65
  %lod = call float @llvm.dx.resource.calculate.lod.unclamped(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 0) %linear, <2 x float> <float 1.0, float 2.0>) ; lowers: float undef, i1 false)
  %size = call { i32, i32, i32, i32 } @llvm.dx.resource.getdimensions.levels.xyz(target("dx.Texture", float, 0, 0, 0, 7) %layers, i32 2) ; lowers: %levels = extractvalue %dx.types.Dimensions
  %levels = extractvalue { i32, i32, i32, i32 } %size, 3
  %ab = fadd <4 x float> %a, %b ; lowers: %ab.i2 = fadd float %a.i2, %b.i2
  %cd = fadd <4 x float> %c, %d
  %ef = fadd <4 x float> %e, %f
  %both = fadd float %lit, %lod
  %abcd = fadd <4 x float> %ab, %cd
  %part = insertelement <4 x float> %ef, float %both, i32 %levels
  %sum = fadd <4 x float> %abcd, %part
  %texel = call ptr @llvm.dx.resource.getpointer(target("dx.Texture", <4 x float>, 1, 0, 0, 4) %volume, <3 x i32> <i32 1, i32 2, i32 3>)
  store <4 x float> %sum, ptr %texel ; lowers: i32 1, i32 2, i32 3, float %sum.i0
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
