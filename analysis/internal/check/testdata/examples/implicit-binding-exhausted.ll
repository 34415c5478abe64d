define void @main() {
  %all = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 -1, i32 0, ptr null)
  %more = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %m = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %all, i8 1)
  %n = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %more, i8 1)
  ret void
}
