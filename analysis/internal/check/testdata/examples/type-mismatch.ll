define void @main(i1 %flag) {
  %sum = add i32 %flag, 1
  ret void
}
