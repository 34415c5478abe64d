define void @main() {
  %id = call i32 @llvm.dx.thread.index(i32 0)
  ret void
}
