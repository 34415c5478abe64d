; Each entry point of a library is judged by what it reaches.
target triple = "dxil-pc-shadermodel6.6-library"

@small = addrspace(3) global [4096 x i32] undef
@large = addrspace(3) global [8192 x i32] undef

define internal void @clip(i1 %wanted) {
  br i1 %wanted, label %then, label %done
then:
  call void @llvm.dx.discard(i1 true)
  br label %done
done:
  ret void
}

define internal float @slope(float %x) {
  %d = call float @llvm.dx.ddx.fine(float %x) ; error: invalid-stage ; says: the 3 x 1 x 1 threads of odd form no quads
  ret float %d
}

define internal void @touch() {
  store i32 0, ptr addrspace(3) @small
  ret void
}

define void @paint() "hlsl.shader"="pixel" {
  call void @clip(i1 true)
  %d = call float @slope(float 1.0)
  call void @llvm.dx.group.memory.barrier() ; error: invalid-stage ; says: paint is a pixel shader
  %queue = call target("dx.RawBuffer", { i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %up = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", { i32, i32 }, 1, 0) %queue, i8 1)
  ret void
}

define void @odd() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
  call void @clip(i1 false)
  %d = call float @slope(float 1.0)
  store i32 0, ptr addrspace(3) @large
  %queue = call target("dx.RawBuffer", { i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %down = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", { i32, i32 }, 1, 0) %queue, i8 -1)
  ret void
}

define void @greedy() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" { ; error: invalid-entry ; says: uses 49152 bytes
  call void @touch()
  store i32 0, ptr addrspace(3) @large
  br i1 false, label %never, label %done
never:
  %cos = call double @llvm.cos.f64(double 1.0)
  br label %done
done:
  ret void
}

define void @place() "hlsl.shader"="vertex" { ; error: invalid-entry ; says: has no thread group
  call void @touch()
  ret void
}
