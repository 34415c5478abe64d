; What LLVM 3.7 or DXIL lacks is spelled another way.
target triple = "dxil-pc-shadermodel6.6-library"

define i32 @narrow(i32 %x) convergent {
  %token = call token @llvm.experimental.convergence.entry() ; lacks: convergence
  %byte = trunc nuw i32 %x to i8 ; lacks: nuw
  %half = udiv i8 %byte, 3 ; lowers: and i32 %x, 255 ; lowers: udiv i32
  %wide = zext nneg i8 %half to i32 ; lacks: nneg
  ret i32 %wide
}

define float @negate(float %x, i1 %c) {
  %frozen = freeze float %x ; lacks: freeze
  %negated = fneg float %frozen ; lowers: %negated = fsub float -0.000000e+00, %x
  %chosen = select i1 %c, float %negated, float poison ; lacks: poison
  ret float %chosen
}
