define void @main() {
  %h = call target("dx.RawBuffer", [1000 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
