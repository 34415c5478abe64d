; What lowering folds, the analysis folds too.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %group = call i32 @llvm.dx.group.id(i32 0)
  %zero = mul i32 %group, 0
  %same = add i32 %group, %zero
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %zero, ptr null) ; resolves: %a = u0,space0
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 %group, ptr null) ; key: %b = group
  %c = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 %same, ptr null) ; key: %c = group
  switch i32 %zero, label %other [ i32 1, label %other i32 0, label %join ]
other:
  br label %join
join:
  %h = phi target("dx.RawBuffer", i32, 1, 0) [ %a, %entry ], [ %b, %other ] ; resolves: %h = u0,space0
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0)
  %q = call ptr @llvm.launder.invariant.group.p0(ptr %p)
  store i32 1, ptr %q ; accesses: u0,space0
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
