; LLVM's passes accept all this, but it is not yet one shader.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main(target("dx.RawBuffer", i32, 1, 0) %given) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" { ; info: incomplete-shader ; says: has parameters
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %given, i32 0, i32 0, i32 1) ; info: incomplete-shader ; says: not checked
  call void @helper()
  ret void
}

define void @helper() {
  ret void
}

define void @exported() { ; info: incomplete-shader ; says: only a library may export
  ret void
}
