define void @main() {
  %id = call i32 @llvm.dx.thread.id()
  ret void
}
