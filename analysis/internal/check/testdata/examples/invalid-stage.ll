define void @main() "hlsl.shader"="vertex" {
  call void @llvm.dx.discard(i1 true)
  ret void
}
