; State outlives the call of an export, even beside a handle. An entry point shares its statics with the exports
; that another module may call back. A pointer parameter gets a type that has all its members.
target triple = "dxil-pc-shadermodel6.3-library"

%Log = type { target("dx.RawBuffer", i32, 1, 0), i32 }
@log = internal global %Log { target("dx.RawBuffer", i32, 1, 0) poison, i32 0 }
@level = internal global i32 0
@private = internal global i32 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @construct, ptr null }]

define internal void @construct() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h, ptr @log
  ret void
}

define void @append(ptr %out) {
  %count.p = getelementptr %Log, ptr @log, i32 0, i32 1
  %count = load i32, ptr %count.p
  %next = add i32 %count, 1
  store i32 %next, ptr %count.p
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr @log
  %now = load i32, ptr @level
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %h, i32 %count, i32 0, i32 %now)
  store float 1.0, ptr %out
  %second = getelementptr i8, ptr %out, i32 8
  store double 2.0, ptr %second
  ret void
}

declare void @elsewhere()

define void @main() #0 {
  %one = load i32, ptr @private
  store i32 %one, ptr @level
  call void @elsewhere()
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
