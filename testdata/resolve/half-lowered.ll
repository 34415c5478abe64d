; Between LLVM's metadata and operation passes, a resource has both a record and a creation call.
target triple = "dxil-pc-shadermodel6.6-compute"
%Element = type { i32 }
%Tuning = type <{ i32, float }>
@name = private constant [6 x i8] c"Tally\00"
@Tally = external constant %Element
@Tuning.cb = global target("dx.CBuffer", %Tuning) poison ; info: incomplete-shader
@steps = external addrspace(2) global i32
@gain = external addrspace(2) global float

define void @main() #0 {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @name) ; declares: RWStructuredBuffer<int> Tally : register(u4, space0)
  %n = load i32, ptr addrspace(2) @steps ; accesses: @Tuning.cb[0]
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  store i32 %n, ptr %p ; accesses: u4,space0
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
!hlsl.cbs = !{!4}
!dx.resources = !{!0}
!0 = !{null, !1, null, null}
!1 = !{!2}
!2 = !{i32 0, ptr @Tally, !"Tally", i32 0, i32 4, i32 1, i32 12, i1 false, i1 false, i1 false, !3}
!3 = !{i32 1, i32 4}
!4 = !{ptr @Tuning.cb, ptr addrspace(2) @steps, ptr addrspace(2) @gain}
