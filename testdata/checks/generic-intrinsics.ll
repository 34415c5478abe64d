; An intrinsic of any target is checked too, in a module that has a shader model.
target triple = "dxil-pc-shadermodel6.6-library"

define i32 @cosine(i32 %x) {
  %y = call i32 @llvm.cos.i32(i32 %x) ; error: invalid-call
  ret i32 %y
}
