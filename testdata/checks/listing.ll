; Buffer Definitions:
;
; cbuffer Frame
; {
;
;   struct Frame
;   {
;
;       float3 tint;                                  ; Offset:    0
;       float gain;                                   ; Offset:   12
;       struct struct.Lamp
;       {
;
;           float2 at;                                ; Offset:   16
;           float power;                              ; Offset:   24
;       
;       } lamps[2];;                                  ; Offset:   16
;
;       column_major float2x2 turn;                   ; Offset:   48
;   
;   } Frame;                                          ; Offset:    0 Size:    72
;
; }
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Frame                             cbuffer      NA          NA     CB0            cb0     1
; Maps                              texture     f32          2d      T0             t2     4
; Extra                             texture     f32          2d      T1             t5     2
;
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float> }

define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 2 }, i32 0, i1 false) ; declares: cbuffer Frame : register(b0, space0)
  %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 13, i32 64 }) ; error: annotation-mismatch ; fix: Annotate as CBuffer
  %3 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 0) ; accesses: b0,space0
  %4 = extractvalue %dx.types.CBufRet.f32 %3, 1 ; member: tint.y
  %5 = extractvalue %dx.types.CBufRet.f32 %3, 3 ; member: gain
  %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 2)
  %7 = extractvalue %dx.types.CBufRet.f32 %6, 2 ; member: lamps[1].power
  %8 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 4)
  %9 = extractvalue %dx.types.CBufRet.f32 %8, 0 ; member: turn._m01
  br label %10

; <label>:10
  %11 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %12 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 5, i32 6, i32 0, i8 0 }, i32 %11, i1 false) ; warning: nonuniform-index ; fix: Mark the index as non-uniform
  %13 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 5, i32 0, i8 0 }, i32 1, i1 false) ; error: index-out-of-range ; says: absolute
  %14 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 3, i1 true, i1 false)
  %15 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %14, %dx.types.ResourceProperties { i32 2, i32 1033 }) ; error: heap-mismatch ; fix: Take the descriptor from the resource heap
  %16 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %15, i32 0) ; error: invalid-access ; says: no dimension 2
  %17 = extractvalue %dx.types.Dimensions %16, 2
  %18 = extractvalue %dx.types.Dimensions %16, 3
  ret void
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)
declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32)
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32)
declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!8}
!0 = !{!"cs", i32 6, i32 6}
!1 = !{!2, null, !6, null}
!2 = !{!3, !4}
!3 = !{i32 0, [4 x %"class.Texture2D<vector<float, 4> >"]* undef, !"", i32 0, i32 2, i32 4, i32 2, i32 0, !5} ; error: overlapping-binding ; declares: Texture2D<float4> Maps[4] : register(t2, space0)
!4 = !{i32 1, [2 x %"class.Texture2D<vector<float, 4> >"]* undef, !"", i32 0, i32 5, i32 2, i32 2, i32 0, !5} ; error: overlapping-binding ; fix: Move Extra to t0-t1, space0
!5 = !{i32 0, i32 9}
!6 = !{!7}
!7 = !{i32 0, {}* undef, !"", i32 0, i32 0, i32 1, i32 72, null}
!8 = !{void ()* @main, !"main", null, !1, !9}
!9 = !{i32 0, i64 2147483664, i32 4, !{i32 8, i32 1, i32 1}}
