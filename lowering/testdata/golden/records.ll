; One resource of each class, in shader model 6.5: createHandle names a record by its ID.
target triple = "dxil-pc-shadermodel6.5-pixel"

%Frame = type <{ float, i32 }>
@Frame.name = private constant [6 x i8] c"Frame\00"
@Ordered.name = private constant [8 x i8] c"Ordered\00"
@Queue.name = private constant [6 x i8] c"Queue\00"

define void @main() #0 {
  %frame = call target("dx.CBuffer", %Frame) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @Frame.name)
  %image = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 2, i32 4, i32 8, i32 3, ptr null)
  %point = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %ordered = call target("dx.TypedBuffer", float, 1, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Ordered.name)
  %queue = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @Queue.name)
  %level.p = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Frame) %frame, i32 0)
  %level = load float, ptr addrspace(2) %level.p
  %texel = call float @llvm.dx.resource.samplelevel(target("dx.Texture", float, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %point, <2 x float> zeroinitializer, float %level, <2 x i8> <i8 -1, i8 1>)
  %slot = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %queue, i8 1)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 1, 0) %ordered, i32 %slot, float %texel)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }
