define void @main() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 -2, i32 4, i32 0, ptr null)
  ret void
}
