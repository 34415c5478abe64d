; Unoptimised Clang output: every element of every array is made by one helper. The finding sits at the user's call.
target triple = "dxil-pc-shadermodel6.6-compute"

define linkonce_odr void @create(ptr %out, i32 %register, i32 %index) {
  %index.addr = alloca i32
  store i32 %index, ptr %index.addr
  %spilled = load i32, ptr %index.addr
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 8, i32 %spilled, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h, ptr %out
  ret void
}

define linkonce_odr i32 @NonUniformResourceIndex(i32 %i) {
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
  ret i32 %marked
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" {
entry:
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %z = call i32 @llvm.dx.thread.id(i32 2)
  call void @create(ptr %slot, i32 0, i32 %z)
  call void @create(ptr %slot, i32 0, i32 %x) ; warning: nonuniform-index ; says: u0-u7 ; fix: Mark the index as non-uniform
  call void @create(ptr %slot, i32 8, i32 %z)
  %marked = call i32 @NonUniformResourceIndex(i32 %x)
  %offset = add i32 %marked, 1
  call void @create(ptr %slot, i32 8, i32 %offset)
  br label %search
search:
  %i = phi i32 [0, %entry], [%next, %search]
  call void @create(ptr %slot, i32 16, i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %search, label %found
found:
  call void @create(ptr %slot, i32 16, i32 %i) ; warning: nonuniform-index ; says: u16-u23 ; fix: Mark the index as non-uniform
  ret void
}
