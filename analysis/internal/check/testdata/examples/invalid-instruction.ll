define i32 @share(i32 %total) {
  %each = udiv i32 %total, 0
  ret i32 %each
}
target triple = "dxil-pc-shadermodel6.6-library"
