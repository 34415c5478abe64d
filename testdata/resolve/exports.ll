; An export may run after another, so a variable that one sets is unknown to the rest, and not uninitialised.
target triple = "dxil-pc-shadermodel6.6-library"
@chosen = internal global target("dx.RawBuffer", i32, 1, 0) poison

define void @choose() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h, ptr @chosen
  ret void
}

define void @use(target("dx.RawBuffer", i32, 1, 0) %given) { ; resolves: %given = unknown ; info: incomplete-shader
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr @chosen ; resolves: %h = unknown
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0, i32 0, i32 1) ; accesses: unknown
  ret void
}

define hidden void @leftover() {
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) poison, i32 0, i32 0, i32 1) ; accesses: nothing
  ret void
}
