define void @main() {
  %early = add i32 %late, 1
  %late = add i32 2, 3
  ret void
}
