; A counted loop fills a local array of handles; a run-time index then chooses within one range.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %local = alloca [2 x [2 x target("dx.RawBuffer", i32, 1, 0)]]
  %single = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 2, i32 %i, ptr null) ; resolves: %element = u4+?,space0
  %top = getelementptr target("dx.RawBuffer", i32, 1, 0), ptr %local, i32 %i
  store target("dx.RawBuffer", i32, 1, 0) %single, ptr %top
  %bottom = getelementptr [2 x [2 x target("dx.RawBuffer", i32, 1, 0)]], ptr %local, i32 0, i32 1, i32 %i
  store target("dx.RawBuffer", i32, 1, 0) %element, ptr %bottom
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  %first = load target("dx.RawBuffer", i32, 1, 0), ptr %local ; resolves: %first = u0,space0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %first, i32 0, i32 0, i32 1) ; lowers: @dx.op.rawBufferStore.i32
  %g = call i32 @llvm.dx.group.id(i32 0)
  %row = getelementptr [2 x [2 x target("dx.RawBuffer", i32, 1, 0)]], ptr %local, i32 0, i32 1
  %some = getelementptr [2 x target("dx.RawBuffer", i32, 1, 0)], ptr %row, i32 0, i32 %g
  %chosen = load target("dx.RawBuffer", i32, 1, 0), ptr %some ; resolves: %chosen = u4,space0 | u5,space0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %chosen, i32 0, i32 0, i32 1) ; output: select i1 ; lacks: alloca
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
