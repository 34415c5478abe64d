; A merge within one array becomes a merge of indices, for handles and for pointers.
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() #0 {
entry:
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 4, i32 1, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 4, i32 3, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %a, i32 10)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %b, i32 20)
  br label %loop
loop:
  %from = phi ptr [ %p, %entry ], [ %to, %loop ] ; resolves: %from = u5,space0 | u7,space0 ; lowers: phi i32 [ 1, %entry ] ; lowers: phi i32 [ 10, %entry ]
  %to = phi ptr [ %q, %entry ], [ %from, %loop ] ; lowers: @dx.op.createHandle(i32 57
  %x = load i32, ptr %from ; lowers: i32 0, i8 1, i32 4)
  store i32 %x, ptr %to
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %done
done:
  ret void ; lacks: phi %dx.types.Handle
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
