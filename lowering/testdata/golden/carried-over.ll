; Hints, the validator's version and optnone are carried over. What is not, the header names.
target triple = "dxil-pc-shadermodel6.5-compute"

@total = internal addrspace(3) global i32 zeroinitializer

define hidden void @uncalled() {
  ret void
}

define void @main() #0 {
entry:
  %unused = call i32 @llvm.dx.wave.getlaneindex()
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %loop, label %done, !hlsl.controlflow.hint !0
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %i, i32 %i)
  %next = extractvalue { i32, i1 } %sum, 0
  %wrapped = extractvalue { i32, i1 } %sum, 1
  store i32 %i, ptr addrspace(3) @total
  br i1 %wrapped, label %done, label %loop, !llvm.loop !1
done:
  ret void
}

attributes #0 = { noinline optnone "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!dx.valver = !{!4}
!dx.rootsignatures = !{!5}
!0 = !{!"hlsl.controlflow.hint", i32 1}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{!"llvm.loop.unroll.count", i32 4}
!4 = !{i32 1, i32 6}
!5 = !{ptr @main, !6, i32 2}
!6 = !{}
