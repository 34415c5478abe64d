; Two old findings, which the baselines beside this file hold. Their lines have moved since.
target triple = "dxil-pc-shadermodel6.6-compute"

@Out.str = private constant [4 x i8] c"Out\00"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %varying = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %id, ptr @Out.str)
  %past = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 4, ptr @Out.str)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %varying, i32 0, i32 0, i32 1)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %past, i32 0, i32 0, i32 1)
  ret void
}

attributes #0 = { "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" }
