@shared = addrspace(3) global [64 x i32] undef
declare i32 @elsewhere(i32)

define void @tile() "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" {
  %x = call i32 @llvm.dx.thread.id(i32 0)
  call void @ask(i32 %x) ; source
  %z = call i32 @llvm.dx.thread.id(i32 2)
  call void @ask(i32 %z) ; uniform
  %group = call i32 @llvm.dx.group.id(i32 0)
  call void @ask(i32 %group) ; uniform
  %tile = lshr i32 %x, 3
  call void @ask(i32 %tile) ; uniform
  %half = lshr i32 %x, 2
  call void @ask(i32 %half) ; source
  %flat = call i32 @llvm.dx.flattened.thread.id.in.group()
  %lanes = call i32 @llvm.dx.wave.get.lane.count()
  %wave = udiv i32 %flat, %lanes
  call void @ask(i32 %wave) ; uniform

  %least = call i32 @llvm.dx.wave.reduce.umin(i32 %x)
  call void @ask(i32 %least) ; uniform
  %prefix = call i32 @llvm.dx.wave.prefix.usum(i32 1)
  call void @ask(i32 %prefix) ; source
  %oneLane = call i32 @llvm.dx.wave.readlane(i32 %x, i32 %group)
  call void @ask(i32 %oneLane) ; uniform
  %oneValue = call i32 @llvm.dx.wave.readlane(i32 %group, i32 %x)
  call void @ask(i32 %oneValue) ; uniform
  %shuffled = call i32 @llvm.dx.wave.readlane(i32 %flat, i32 %x)
  call void @ask(i32 %shuffled) ; source

  %mine = getelementptr [64 x i32], ptr addrspace(3) @shared, i32 0, i32 %flat
  store i32 %x, ptr addrspace(3) %mine
  %first = load i32, ptr addrspace(3) @shared
  call void @ask(i32 %first) ; uniform
  %own = load i32, ptr addrspace(3) %mine
  call void @ask(i32 %own) ; source load
  %ticket = atomicrmw add ptr addrspace(3) @shared, i32 1 seq_cst
  call void @ask(i32 %ticket) ; source

  %clamped = call i32 @llvm.umin.i32(i32 %x, i32 3)
  call void @ask(i32 %clamped) ; source
  %newer = call i32 @llvm.dx.not.invented.yet(i32 %x)
  call void @ask(i32 %newer) ; uniform
  %external = call i32 @elsewhere(i32 %x)
  call void @ask(i32 %external) ; uniform

  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %x)
  %covered = add i32 %marked, %flat
  call void @ask(i32 %covered) ; uniform

  %v0 = insertelement <2 x i32> poison, i32 %x, i32 0
  %v1 = insertelement <2 x i32> %v0, i32 %group, i32 1
  %doubled = add <2 x i32> %v1, %v1
  %swapped = shufflevector <2 x i32> %doubled, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %lane0 = extractelement <2 x i32> %swapped, i32 0
  call void @ask(i32 %lane0) ; uniform
  %lane1 = extractelement <2 x i32> %swapped, i32 1
  call void @ask(i32 %lane1) ; source
  ret void
}

define void @alone() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %ticket = atomicrmw add ptr addrspace(3) @shared, i32 1 seq_cst
  call void @ask(i32 %ticket) ; uniform
  ret void
}

define void @hit(ptr %payload) "hlsl.shader"="closesthit" {
  %depth = load i32, ptr %payload
  call void @ask(i32 %depth) ; source
  store i32 0, ptr %payload
  %reset = load i32, ptr %payload
  call void @ask(i32 %reset) ; uniform
  ret void
}

define void @exported(i32 %unknown) {
  call void @ask(i32 %unknown) ; uniform
  ret void
}
