; Nested arrays of vectors, groupshared or static, become flat arrays of scalars behind typed pointers.
target triple = "dxil-pc-shadermodel6.6-compute"

@tile = internal addrspace(3) global [4 x [8 x <2 x float>]] undef ; lowers: addrspace(3) global [64 x float]
@weights = internal constant [2 x <2 x float>] [<2 x float> <float 1.0, float 2.0>, <2 x float> zeroinitializer] ; lowers: constant [4 x float] [float 1.000000e+00, float 2.000000e+00, float 0.000000e+00, float 0.000000e+00]

define void @main() #0 {
  %id = call i32 @llvm.dx.group.id(i32 0)
  %weight = getelementptr [2 x <2 x float>], ptr @weights, i32 0, i32 %id
  %pair = load <2 x float>, ptr %weight ; lowers: getelementptr inbounds [4 x float], [4 x float]* @weights, i32 0
  %cell = getelementptr [4 x [8 x <2 x float>]], ptr addrspace(3) @tile, i32 0, i32 1, i32 2
  store <2 x float> %pair, ptr addrspace(3) %cell ; lowers: @tile, i32 0, i32 20 ; lowers: @tile, i32 0, i32 21
  ret void ; lacks: <2 x
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
