define void @main() {
  %c = call target("dx.CBuffer", <{ <4 x i32> }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %row = call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(target("dx.CBuffer", <{ <4 x i32> }>) %c, i32 1)
  ret void
}
