; A library: resources are globals, exports keep their signatures, and memory becomes flat arrays behind typed pointers.
target triple = "dxil-pc-shadermodel6.3-library"
%Cell = type { float, i32 }
@Rows = private constant [5 x i8] c"Rows\00"
@tile = external hidden addrspace(3) global [4 x <2 x float>] ; lowers: addrspace(3) global [8 x float] undef
@count = external hidden addrspace(3) global i32
@weights = internal constant [2 x [2 x i8]] [[2 x i8] c"\01\02", [2 x i8] c"\03\FF"] ; lowers: [4 x i32] [i32 1, i32 2, i32 3, i32 255]

define <2 x float> @scale(<2 x float> %v, ptr byval(%Cell) %cell, ptr %out) { ; lowers: (<2 x float> %v, %Cell* %cell, i32* %out)
  %factor = load float, ptr %cell ; lowers: getelementptr inbounds %Cell, %Cell* %cell, i32 0, i32 0
  %one = insertelement <2 x float> poison, float %factor, i32 0
  %both = shufflevector <2 x float> %one, <2 x float> poison, <2 x i32> zeroinitializer
  %scaled = fmul <2 x float> %v, %both
  %negated = fneg <2 x float> %scaled ; lowers: fsub float -0.000000e+00
  store i32 7, ptr %out
  ret <2 x float> %negated ; lowers: insertelement <2 x float>
}

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.flattened.thread.id.in.group()
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %some = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 -1, i32 %marked, ptr @Rows) ; lowers: !dx.nonuniform ; lowers: @"dx.op.createHandleForLib.class.RWStructuredBuffer<int>"
  %third = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 -1, i32 2, ptr @Rows) ; lowers: getelementptr inbounds ([0 x
  %mine = getelementptr [4 x <2 x float>], ptr addrspace(3) @tile, i32 0, i32 %id
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(3) %mine ; lowers: mul i32 %id, 2
  %ticket = atomicrmw add ptr addrspace(3) @count, i32 1 monotonic ; lowers: atomicrmw add i32 addrspace(3)*
  call void @llvm.dx.group.memory.barrier.with.group.sync() ; lowers: @dx.op.barrier(i32 80, i32 9)
  %at = getelementptr i8, ptr @weights, i32 %ticket
  %weight = load i8, ptr %at
  %frozen = freeze i8 %weight
  %signed = sext i8 %frozen to i32 ; lowers: ashr i32 ; lacks: i8 % ; lacks: freeze
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %some, i32 0, i32 0, i32 %signed)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %third, i32 0, i32 0, i32 poison) ; lowers: i32 0, i32 0, i32 0, i32 undef
  ret void
}

define hidden void @leftover() { ; lacks: void @leftover
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
; output: !{i32 8, i32 5, i32 4,
