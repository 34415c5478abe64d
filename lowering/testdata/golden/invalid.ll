; A gap stands where code is missing. Code that is lowered but breaks a rule is listed in the header, and unmarked.
target triple = "dxil-pc-shadermodel6.6-compute"

@out = internal addrspace(3) global [2 x i32] undef

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %zero = and i32 %id, 0
  %quotient = udiv i32 %id, %zero
  store i32 %quotient, ptr addrspace(3) @out
  %cycles = call i64 @llvm.readcyclecounter()
  br label %forever
forever:
  br label %forever
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
