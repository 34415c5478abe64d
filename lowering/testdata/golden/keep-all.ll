; A lit test's functions and results stay, though they make no shader.
; options: keep-all
target triple = "dxil-pc-shadermodel6.6-compute"

define hidden void @peek(i32 %which) {
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %which)
  %pool = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 6, i32 %marked, ptr null)
  %got = call { float, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %pool, i32 7)
  ret void
}

define internal void @roots(<2 x float> %v) {
  %root = call <2 x float> @llvm.sqrt.v2f32(<2 x float> %v)
  ret void
}
