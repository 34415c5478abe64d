define void @main() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %id, ptr null)
  ret void
}
