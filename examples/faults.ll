; Two faults: Totals lies inside the range of Tiles, and the last store may reach either Even or Odd.
;
;   RWBuffer<float> Tiles[4] : register(u0);
;   RWBuffer<float> Totals : register(u2);
;   RWBuffer<float> Even : register(u6);
;   RWBuffer<float> Odd : register(u7);

target triple = "dxil-pc-shadermodel6.6-compute"

@Tiles.str = private constant [6 x i8] c"Tiles\00"
@Totals.str = private constant [7 x i8] c"Totals\00"
@Even.str = private constant [5 x i8] c"Even\00"
@Odd.str = private constant [4 x i8] c"Odd\00"

define void @main() #0 {
entry:
  %tile = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 1, ptr @Tiles.str)
  %totals = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @Totals.str)
  %even = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr @Even.str)
  %odd = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr @Odd.str)

  %id = call i32 @llvm.dx.thread.id(i32 0)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %tile, i32 %id, float 1.0)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %totals, i32 %id, float 2.0)

  %is.odd = trunc i32 %id to i1
  %either = select i1 %is.odd, target("dx.TypedBuffer", float, 1, 0, 0) %odd, target("dx.TypedBuffer", float, 1, 0, 0) %even
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %either, i32 %id, float 3.0)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }
