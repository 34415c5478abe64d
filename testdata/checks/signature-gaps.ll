; What the validator would say of a signature, the checks and lowering say first.
target triple = "dxil-pc-shadermodel6.6-library"

define void @shade() "hlsl.shader"="pixel" {
  call void @llvm.dx.store.output.i32(i32 0, i32 0, i8 0, i32 1) ; error: invalid-signature ; lowers: NOT LOWERED: float : SV_Depth is accessed as i32
  ret void
}

define void @transform() "hlsl.shader"="vertex" {
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i8 0, float 1.0) ; info: incomplete-shader
  ret void
}

define void @tessellate() "hlsl.shader"="domain" { ; info: incomplete-shader
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @shade, null, !{!1}}
!1 = !{i32 0, !"SV_Depth", i32 9, i32 17, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
; output: "SV_Depth" must be written in full
; output: @transform uses inputs or outputs, but !dx.semantic.signatures does not declare them
; output: of this domain shader: its domain, control point count and patch-constant signature
; output: This is not valid DXIL
