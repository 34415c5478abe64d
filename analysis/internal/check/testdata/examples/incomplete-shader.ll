define void @main() "hlsl.shader"="compute" {
  ret void
}
target triple = "dxil-pc-shadermodel6.6-compute"
