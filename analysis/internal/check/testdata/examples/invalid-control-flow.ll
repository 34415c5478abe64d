define void @spin() {
  br label %again
again:
  br label %again
}
target triple = "dxil-pc-shadermodel6.6-library"
