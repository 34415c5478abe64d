@slot = internal global target("dx.RawBuffer", i32, 1, 0) poison
define void @main() {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %a, ptr @slot
  store target("dx.RawBuffer", i32, 1, 0) %b, ptr @slot
  ret void
}
