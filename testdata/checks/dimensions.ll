; An intrinsic gives the levels right after the dimensions, where DXIL's GetDimensions has them in field 3.
target triple = "dxil-pc-shadermodel6.6-library"

define i32 @levels() {
  %line = call target("dx.Texture", float, 0, 0, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %size = call { i32, i32 } @llvm.dx.resource.getdimensions.levels.x(target("dx.Texture", float, 0, 0, 0, 1) %line, i32 0) ; accesses: t0,space0
  %levels = extractvalue { i32, i32 } %size, 1
  ret i32 %levels
}
