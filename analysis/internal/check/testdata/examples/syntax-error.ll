define void @main() {
  %sum = add i32 1,
  ret void
}
