; A tour of the language, with no diagnostic.
source_filename = "a \22b\22.c"
target datalayout = "e-m:e-ve-p:32:32-i64:64"
module asm "nop"
$group = comdat any
%pair = type { i32, [2 x <4 x float>] }
%"odd name" = type <{ i8, ptr addrspace(3) }>
%later = type opaque
@text = private unnamed_addr constant [3 x i8] c"a\0A\00", section ".x", align 1, !dbg !2
@table = thread_local(initialexec) global %pair { i32 -1, [2 x <4 x float>] [<4 x float> splat (float 1.0), <4 x float> zeroinitializer] }, comdat($group)
@inner = global ptr getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @table, i32 4)
@wide = global i128 170141183460469231731687303715884105727
@floats = global { half, double, x86_fp80, float, float } { half 0xH3C00, double 0x7FF8000000000000, x86_fp80 0xK3FFF8000000000000000, float -1.5e+10, float +inf }
@other = dso_local alias i32, ptr @table
declare !dbg !2 noundef range(i32 0, 7) i32 @varied(ptr captures(address, ret: address) byval(%pair), ...) brandnewattribute(3) #0

define internal fastcc <2 x i32> @all(i32, ptr %"p q", <vscale x 4 x i1> %mask) #0 personality ptr @varied !dbg !2 {
  %2 = add nuw nsw i32 %0, u0xFF /* a block comment */
  %3 = alloca %pair, i32 2, align 16, addrspace(0)
    #dbg_value(i32 %2, !2, !DIExpression(DW_OP_plus_uconst, 4), !3)
  %c = icmp samesign ult i32 %2, 7
  %f = fcmp nnan ninf uno float 1.0, 0x3FF0000000000000
  %old = atomicrmw volatile usub_sat ptr %"p q", i32 1 syncscope("agent") seq_cst, align 4
  %x = cmpxchg weak ptr %3, i32 0, i32 %old acq_rel monotonic
  %was = extractvalue { i32, i1 } %x, 0
  fence acquire
  call i32 (ptr, ...) @varied(ptr byval(%pair) %3, i32 %was) [ "deopt"(i32 %2) ]
  call void asm sideeffect "nop", "~{memory}"()
  tail call void @llvm.dx.invented.tomorrow(metadata i32 %4, metadata !{!"inline"}) ; warning: unknown-intrinsic
  switch i32 %4, label %5 [
    i32 0, label %"with space"
  ]

  invoke void @llvm.donothing() to label %"with space" unwind label %pad

"with space":
  %v = phi <2 x i32> [ poison, %1 ], [ <i32 1, i32 2>, %5 ]
  %s = shufflevector <2 x i32> %v, <2 x i32> undef, <2 x i32> zeroinitializer
  ret <2 x i32> %s

pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %caught
}
define void @short() { ret void }
attributes #0 = { nounwind memory(argmem: read) alignstack=8 "key"="value" "flag" }
!llvm.ident = !{!0}
!0 = !{!"text", null, ptr @text}
!1 = !DIFile(filename: "a.c",
             directory: "/")
!2 = distinct !DISubprogram(name: "all", file: !1, spFlags: DISPFlagDefinition | DISPFlagOptimized, newField: 7)
!3 = !DILocation(line: 1, scope: !2)
