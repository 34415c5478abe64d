; Each call is followed with its own constants and names, and recursion ends.
target triple = "dxil-pc-shadermodel6.6-compute"
@In = private constant [3 x i8] c"In\00"
@Out = private constant [4 x i8] c"Out\00"

define internal target("dx.RawBuffer", i32, 1, 0) @create(i32 %lower, i32 %index, ptr %name) {
  %slot = alloca i32
  store i32 %lower, ptr %slot
  %loaded = load i32, ptr %slot
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 %loaded, i32 4, i32 %index, ptr %name) ; resolves: %h = u1,space2 | u4+?,space2
  ret target("dx.RawBuffer", i32, 1, 0) %h
}

define internal target("dx.RawBuffer", i32, 1, 0) @either(i1 %first, target("dx.RawBuffer", i32, 1, 0) %x, target("dx.RawBuffer", i32, 1, 0) %y) {
  br i1 %first, label %one, label %other
one:
  ret target("dx.RawBuffer", i32, 1, 0) %x
other:
  ret target("dx.RawBuffer", i32, 1, 0) %y
}

define internal target("dx.RawBuffer", i32, 1, 0) @descend(target("dx.RawBuffer", i32, 1, 0) %h, i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %again
again:
  %m = sub i32 %n, 1
  %deeper = call target("dx.RawBuffer", i32, 1, 0) @descend(target("dx.RawBuffer", i32, 1, 0) %h, i32 %m) ; error: invalid-control-flow
  ret target("dx.RawBuffer", i32, 1, 0) %deeper
stop:
  ret target("dx.RawBuffer", i32, 1, 0) %h
}

define internal target("dx.RawBuffer", i32, 1, 0) @next(target("dx.RawBuffer", i32, 1, 0) %counter) {
  %n = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %counter, i8 1)
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %n)
  %h = call target("dx.RawBuffer", i32, 1, 0) @create(i32 4, i32 %marked, ptr @Out)
  ret target("dx.RawBuffer", i32, 1, 0) %h
}

define void @main() #0 {
  %g = call i32 @llvm.dx.group.id(i32 0)
  %in = call target("dx.RawBuffer", i32, 1, 0) @create(i32 0, i32 1, ptr @In) ; resolves: %in = u1,space2 ; declares: RWStructuredBuffer<int> In[4] : register(u0, space2)
  %out = call target("dx.RawBuffer", i32, 1, 0) @create(i32 4, i32 %g, ptr @Out) ; key: %out = group
  %same = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 4, i32 4, i32 %g, ptr @Out) ; key: %same = group
  %flagged = call target("dx.RawBuffer", i32, 1, 0) @either(i1 false, target("dx.RawBuffer", i32, 1, 0) %in, target("dx.RawBuffer", i32, 1, 0) %out) ; resolves: %flagged = u4+?,space2 ; key: %flagged = group
  %deep = call target("dx.RawBuffer", i32, 1, 0) @descend(target("dx.RawBuffer", i32, 1, 0) %in, i32 %g) ; resolves: %deep = u1,space2
  %once = call target("dx.RawBuffer", i32, 1, 0) @next(target("dx.RawBuffer", i32, 1, 0) %in) ; key: %once = first
  %twice = call target("dx.RawBuffer", i32, 1, 0) @next(target("dx.RawBuffer", i32, 1, 0) %in) ; key: %twice = second
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %flagged, i32 0, i32 0, i32 1)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %deep, i32 0, i32 0, i32 1)
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
