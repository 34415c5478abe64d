define void @main() {
  %sum = add i32 %missing, 1
  ret void
}
