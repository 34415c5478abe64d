; RUN: opt -S -passes=dxil-legalize -mtriple=dxil-pc-shadermodel6.6-compute %s | FileCheck %s
; A test of one pass need not be a shader. Nothing is missing from it, and what no shader may hold is worth knowing.

define i32 @divide(i32 %n) {
  %quotient = udiv i32 %n, 0 ; info: invalid-instruction
  call void @use(i32 %quotient)
  ret i32 %quotient
}

declare void @use(i32)
