; A variable is one variable, whichever functions mention it and in whatever order they are read.
target triple = "dxil-pc-shadermodel6.6-library"

@count = internal addrspace(3) global [2 x i32] undef ; lacks: @count.1

define void @write(i32 %x) {
  store i32 %x, ptr addrspace(3) @count ; lowers: @count, i32 0
  call void @double()
  ret void
}

define internal void @double() {
  %old = load i32, ptr addrspace(3) @count
  %new = shl i32 %old, 1
  store i32 %new, ptr addrspace(3) @count ; lowers: store i32 %new
  ret void
}

define i32 @read() {
  %value = load i32, ptr addrspace(3) @count ; lowers: @count, i32 0
  ret i32 %value
}
