define void @main() {
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr %slot
  %n = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %h, i8 1)
  ret void
}
