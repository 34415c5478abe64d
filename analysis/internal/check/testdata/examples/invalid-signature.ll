define void @main() "hlsl.shader"="pixel" {
  ret void
}
!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, null, !{!1}}
!1 = !{i32 0, !"SV_Depth", i32 9, i32 17, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
target triple = "dxil-pc-shadermodel6.6-pixel"
