; cbuffer Frame
; {
;   struct Frame
;   {
;       float4 near[4];                               ; Offset:    0
;       float4 far[4];                                ; Offset:   64
;       struct struct.Light
;       {
;           float3 color;                             ; Offset:  128
;           float2 cone[2];                           ; Offset:  144
;       } lights[4];;                                 ; Offset:  128
;       min16float2 tint;                             ; Offset:  320
;       double time;                                  ; Offset:  328
;   } Frame;                                          ; Offset:    0 Size:   336
; }
; tbuffer Palette
; {
;   struct Palette
;   {
;       float4 colors[2];                             ; Offset:    0
;   } Palette;                                        ; Offset:    0 Size:    32
; }
; Resource bind info for Items
; {
;   struct struct.Item
;   {
;       double key;                                   ; Offset:    0
;       float3 at;                                    ; Offset:    8
;       uint hits;                                    ; Offset:   20
;   } $Element;                                       ; Offset:    0 Size:    24
; }
; Resource Bindings:
; Frame                             cbuffer      NA          NA     CB0            cb0     1
; Palette                           texture     u32     tbuffer      T0             t0     1
; Items                                 UAV  struct         r/w      U0             u0     1
%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.CBufRet.f16 = type { half, half, half, half }
%dx.types.ResRet.v3f32 = type { <3 x float>, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @Frame(%dx.types.Handle %h, i32 %i, i32 %j, i1 %c) {
entry:
  %last = call %dx.types.CBufRet.f16 @dx.op.cbufferLoadLegacy.f16(i32 59, %dx.types.Handle %h, i32 20) ; row: tint.x tint.y time ; scalars: tint.y ; uses: tint
  %y = extractvalue %dx.types.CBufRet.f16 %last, 1 ; part: tint.y

  %light = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 8) ; uses: lights.color
  %red = extractvalue %dx.types.CBufRet.f32 %light, 0 ; part: lights[0].color.x
  %padding = extractvalue %dx.types.CBufRet.f32 %light, 3 ; part: @140

  %masked = and i32 %i, 3
  %ored = or i32 %masked, 4
  %byOr = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %ored)
  %a = extractvalue %dx.types.CBufRet.f32 %byOr, 0 ; part: far[?].x
  %reversed = xor i32 %masked, 7
  %byXor = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %reversed)
  %b = extractvalue %dx.types.CBufRet.f32 %byXor, 0 ; part: far[?].x
  %chosen = select i1 %c, i32 5, i32 6
  %bySelect = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %chosen)
  %d = extractvalue %dx.types.CBufRet.f32 %bySelect, 1 ; part: far[?].y
  %either = select i1 %c, i32 1, i32 6
  %twoArrays = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %either) ; uses: near far
  %e = extractvalue %dx.types.CBufRet.f32 %twoArrays, 1 ; part: unknown
  %shifted = add i32 %i, 3
  %ambiguous = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %shifted) ; uses: near far
  %f = extractvalue %dx.types.CBufRet.f32 %ambiguous, 2 ; part: @56

  %thrice = mul i32 %i, 3
  %product = mul i32 %thrice, %j
  %productRow = add i32 %product, 9
  %byProduct = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %productRow)
  %g = extractvalue %dx.types.CBufRet.f32 %byProduct, 0 ; part: lights[?].cone[0].x
  %bit = and i32 %i, 1
  %spread = sub i32 0, %bit
  %zeroOrThree = and i32 %spread, 3
  %spreadRow = add i32 %zeroOrThree, 9
  %byBit = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %spreadRow)
  %k = extractvalue %dx.types.CBufRet.f32 %byBit, 0 ; part: lights[?].cone[0].x
  %factor = add i32 %j, 3
  %factored = mul i32 %factor, %i
  %factoredRow = add i32 %factored, 9
  %byFactors = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %factoredRow)
  %m = extractvalue %dx.types.CBufRet.f32 %byFactors, 0 ; part: lights[?].cone[?].x
  %eights = shl i32 %i, 3
  %carried = add i32 %eights, 4
  %lowBits = or i32 %carried, %masked
  %afterAdd = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %lowBits)
  %o = extractvalue %dx.types.CBufRet.f32 %afterAdd, 0 ; part: @64
  %start = add i32 %i, 4
  %overlapping = or i32 %start, %j
  %byMixture = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %overlapping)
  %p = extractvalue %dx.types.CBufRet.f32 %byMixture, 0 ; part: unknown
  %either4 = select i1 %c, i32 4, i32 4
  %inFar = or i32 %either4, %masked
  %bySelectOr = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %inFar)
  %q = extractvalue %dx.types.CBufRet.f32 %bySelectOr, 0 ; part: far[?].x
  br label %loop
loop:
  %n = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %n, 1
  %loopRow = add i32 %n, 4
  %inLoop = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h, i32 %loopRow)
  %l = extractvalue %dx.types.CBufRet.f32 %inLoop, 3 ; part: far[?].w
  br label %loop
}

define void @Palette(%dx.types.Handle %h) {
  %row = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %h, i32 1, i32 undef) ; scalars: colors[1].z
  %z = extractvalue %dx.types.ResRet.i32 %row, 2 ; part: colors[1].z
  %status = extractvalue %dx.types.ResRet.i32 %row, 4 ; part: unknown
  ret void
}

define void @Items(%dx.types.Handle %h) {
  %halves = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 0, i8 3, i32 8) ; scalars: key
  %low = extractvalue %dx.types.ResRet.i32 %halves, 0 ; part: key
  %high = extractvalue %dx.types.ResRet.i32 %halves, 1 ; part: key
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %h, i32 0, i32 8, float 0.0, float 0.0, float undef, float undef, i8 3, i32 4) ; part: at.xy ; scalars: at.x at.y
  %old = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %h, i32 0, i32 0, i32 20, i32 undef, i32 1) ; part: hits
  %two = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %h, i32 0, i32 0, i8 7, i32 8) ; scalars: at.x
  %lower = extractvalue %dx.types.ResRet.i32 %two, 0
  %upper = extractvalue %dx.types.ResRet.i32 %two, 1
  %wideLower = zext i32 %lower to i64
  %wideUpper = zext i32 %upper to i64
  %moved = shl i64 %wideUpper, 32
  %unused = or i64 %wideLower, %moved
  %x = extractvalue %dx.types.ResRet.i32 %two, 2
  %vector = call %dx.types.ResRet.v3f32 @dx.op.rawBufferVectorLoad.v3f32(i32 303, %dx.types.Handle %h, i32 0, i32 8, i32 4) ; scalars: at.z
  %floats = extractvalue %dx.types.ResRet.v3f32 %vector, 0
  %narrow = fptrunc <3 x float> %floats to <3 x half>
  %z = extractelement <3 x half> %narrow, i32 2
  ret void
}

!dx.resources = !{!0}
!0 = !{!{!1}, !{!2}, !{!3}, null}
!1 = !{i32 0, i8* undef, !"Palette", i32 0, i32 0, i32 1, i32 15, i32 0, null}
!2 = !{i32 0, i8* undef, !"Items", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 24}}
!3 = !{i32 0, i8* undef, !"Frame", i32 0, i32 0, i32 1, i32 336, null}
