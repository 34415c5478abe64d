define void @main() {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 0)
  ret void
}
target triple = "dxil-pc-shadermodel6.5-compute"
