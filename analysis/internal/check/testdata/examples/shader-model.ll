define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 0)
  ret void
}
target triple = "dxil-pc-shadermodel6.5-compute"
