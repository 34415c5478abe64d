; Each entry point is held to its own signatures, through the functions that it calls.
target triple = "dxil-pc-shadermodel6.6-library"

define void @place() "hlsl.shader"="vertex" {
  %uv = call <2 x float> @llvm.dx.load.input(i32 0, i32 0, i8 0, i32 poison)
  %beyond = call <2 x float> @llvm.dx.load.input(i32 0, i32 0, i8 1, i32 poison) ; error: invalid-signature ; says: at column 1
  %below = call <2 x float> @llvm.dx.load.input(i32 0, i32 1, i8 0, i32 poison) ; error: invalid-signature ; says: no row 1
  %absent = call <2 x float> @llvm.dx.load.input(i32 1, i32 0, i8 0, i32 poison) ; error: invalid-signature ; says: no element 1
  %nameless = call <2 x float> @llvm.dx.load.input(i32 undef, i32 0, i8 0, i32 poison) ; error: invalid-signature
  %unused = call <2 x float> @llvm.dx.load.input(i32 9, i32 0, i8 0, i32 poison)
  %a = fadd <2 x float> %beyond, %below
  %b = fadd <2 x float> %absent, %nameless
  %c = fadd <2 x float> %a, %b
  call void @llvm.dx.store.output(i32 0, i32 0, i8 0, <2 x float> %c)
  call void @writeDepthAndW(<2 x float> %uv)
  ret void
}

define void @placeHalf() "hlsl.shader"="vertex" {
  call void @writeDepthAndW(<2 x float> zeroinitializer)
  ret void
}

define internal void @writeDepthAndW(<2 x float> %v) {
  call void @llvm.dx.store.output(i32 0, i32 0, i8 2, <2 x float> %v)
  ret void
}

define void @shade() "hlsl.shader"="pixel" {
  %outer = call i32 @llvm.dx.coverage()
  %inner = call i32 @llvm.dx.inner.coverage() ; error: invalid-signature ; says: cannot read both
  %both = and i32 %outer, %inner
  call void @llvm.dx.store.output(i32 0, i32 0, i8 0, i32 %both)
  ret void
}

define void @blend() "hlsl.shader"="pixel" {
  ret void
}

define void @placeLater() "hlsl.shader"="vertex" {
  %column = add i8 0, 0
  call void @llvm.dx.store.output(i32 0, i32 0, i8 %column, <4 x float> zeroinitializer)
  ret void
}

define void @count() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @llvm.dx.store.output(i32 0, i32 0, i8 0, i32 1) ; error: invalid-signature ; says: has no inputs or outputs
  ret void
}

!dx.semantic.signatures = !{!0, !1, !2, !3, !{ptr @placeLater, null, !{!5}}}
!0 = !{ptr @place, !{!4}, !{!5}}
!1 = !{ptr @placeHalf, null, !{!6}}
!2 = !{ptr @shade, null, !{!7}}
!3 = !{ptr @blend, !{!8}, null}
!4 = !{i32 0, !"UV", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!5 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 4, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!6 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 4, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; error: invalid-signature ; says: nothing writes its xy
!7 = !{i32 0, !"SV_Target", i32 5, i32 16, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!8 = !{i32 0, !"INDEX", i32 5, i32 0, !{i32 0}, i32 2, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; error: invalid-signature ; says: cannot be interpolated
