; A library's exported functions pass no resources, and lack the operations that only its entry points have.
target triple = "dxil-pc-shadermodel6.6-library"

define internal i32 @thread() {
  %id = call i32 @llvm.dx.thread.id(i32 0) ; info: incomplete-shader ; says: an exported function cannot have it
  ret i32 %id
}

define internal i32 @group(i1 %isWanted) {
  br i1 %isWanted, label %wanted, label %unwanted
wanted:
  %id = call i32 @llvm.dx.group.id(i32 0)
  ret i32 %id
unwanted:
  ret i32 0
}

define i32 @exported() {
  %unused = call i32 @llvm.dx.thread.id(i32 1)
  %thread = call i32 @thread()
  %group = call i32 @group(i1 false)
  %lane = call i32 @llvm.dx.wave.getlaneindex()
  %place = add i32 %thread, %group
  %sum = add i32 %place, %lane
  ret i32 %sum
}

define void @handed(target("dx.RawBuffer", i32, 1, 0) %buffer) { ; info: incomplete-shader ; says: cannot pass between
  call void @linked(target("dx.RawBuffer", i32, 1, 0) %buffer) ; info: incomplete-shader ; says: @linked takes
  ret void
}

define void @main() #0 {
  %group = call i32 @group(i1 true)
  %own = call i32 @llvm.dx.thread.id(i32 0)
  %sum = add i32 %group, %own
  store i32 %sum, ptr addrspace(3) @shared
  ret void
}

@shared = external addrspace(3) global i32
declare void @linked(target("dx.RawBuffer", i32, 1, 0))
declare i32 @llvm.dx.thread.id(i32)
declare i32 @llvm.dx.group.id(i32)
declare i32 @llvm.dx.wave.getlaneindex()
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
