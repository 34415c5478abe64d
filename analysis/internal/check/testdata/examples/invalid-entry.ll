define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,64,1" {
  ret void
}
