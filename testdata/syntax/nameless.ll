; LLVM numbers a global that has no name.
global i32 7
@pointer = global ptr @0
@broken = global ptr @missing ; error: undefined-name
