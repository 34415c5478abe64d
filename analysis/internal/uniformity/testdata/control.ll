@count = external addrspace(2) global i32

define void @branches(i1 %uniform) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %varying = icmp ult i32 %t, 4
  br i1 %uniform, label %outer, label %join
outer:
  br i1 %varying, label %inner, label %join
inner:
  br label %join
join:
  %byUniform = phi i32 [0, %entry], [1, %outer], [1, %inner]
  %byVarying = phi i32 [0, %entry], [0, %outer], [1, %inner]
  %orUndefined = phi i32 [0, %entry], [undef, %outer], [1, %inner]
  call void @ask(i32 %byUniform) ; uniform
  call void @ask(i32 %byVarying) ; source branch
  call void @ask(i32 %orUndefined) ; uniform
  ret void
}

define void @earlyReturn(i1 %uniform) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %varying = icmp ult i32 %t, 4
  br i1 %uniform, label %test, label %join
test:
  br i1 %varying, label %quit, label %join
join:
  %i = phi i32 [0, %entry], [1, %test]
  call void @ask(i32 %i) ; uniform
  ret void
quit:
  ret void
}

define void @search() {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %invariant = load i32, ptr addrspace(2) @count
  %more = icmp ult i32 %i, %invariant
  br i1 %more, label %latch, label %after
latch:
  call void @ask(i32 %i) ; uniform
  %next = add i32 %i, 1
  %found = icmp ugt i32 %i, %t
  br i1 %found, label %after, label %loop
after:
  %how = phi i32 [0, %loop], [1, %latch]
  call void @ask(i32 %i) ; source exit
  call void @ask(i32 %how) ; source branch
  call void @ask(i32 %invariant) ; uniform
  ret void
}

define void @returnsFromLoop(i32 %n) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %done = icmp ugt i32 %i, %t
  br i1 %done, label %quit, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %after
after:
  call void @ask(i32 %next) ; uniform
  ret void
quit:
  ret void
}

define void @loopOnOneArm(i1 %uniform) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  br i1 %uniform, label %loop, label %join
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %t
  br i1 %more, label %loop, label %join
join:
  %arm = phi i32 [0, %entry], [1, %loop]
  call void @ask(i32 %arm) ; uniform
  ret void
}

define void @twoLatches(i1 %uniform) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %varying = icmp ult i32 %t, 4
  br label %loop
loop:
  %trips = phi i32 [0, %entry], [%trip, %loop], [%trip, %latch]
  %last = phi i32 [0, %entry], [1, %loop], [2, %latch]
  %trip = add i32 %trips, 1
  call void @ask(i32 %trips) ; uniform
  call void @ask(i32 %last) ; source branch
  br i1 %varying, label %loop, label %latch
latch:
  br i1 %uniform, label %loop, label %after
after:
  ret void
}

define void @waterfall() {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %hoisted = add i32 %t, 4
  br label %turn
turn:
  %first = call i32 @llvm.dx.wave.readlane.first(i32 %t)
  %mine = icmp eq i32 %t, %first
  br i1 %mine, label %work, label %latch
work:
  call void @ask(i32 %t) ; uniform
  call void @ask(i32 %hoisted) ; uniform
  br label %latch
latch:
  call void @ask(i32 %t) ; source
  br i1 %mine, label %after, label %turn
after:
  call void @ask(i32 %first) ; source exit
  call void @ask(i32 %t) ; source
  ret void
}

define void @fastPath() {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %equal = call i1 @llvm.dx.wave.all.equal(i32 %t)
  br i1 %equal, label %fast, label %slow
fast:
  call void @ask(i32 %t) ; uniform
  ret void
slow:
  call void @ask(i32 %t) ; source
  ret void
}

define void @reloaded() {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %early = load i32, ptr addrspace(2) @count
  br label %loop
loop:
  %carried = phi i32 [%early, %entry], [%merged, %join]
  %i = phi i32 [0, %entry], [%next, %join]
  %varying = icmp ult i32 %i, %t
  br i1 %varying, label %then, label %join
then:
  %again = load i32, ptr addrspace(2) @count
  br label %join
join:
  %merged = phi i32 [%carried, %loop], [%again, %then]
  %next = add i32 %i, 1
  call void @ask(i32 %merged) ; uniform
  br i1 %varying, label %loop, label %after
after:
  call void @ask(i32 %carried) ; uniform
  ret void
}

define void @innerLoopRejoins(i1 %first, i1 %second) {
entry:
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %varying = icmp ult i32 %t, 4
  br label %outer
outer:
  br i1 %first, label %after, label %inner
inner:
  br i1 %varying, label %innerLatch, label %outerLatch
innerLatch:
  br i1 %varying, label %inner, label %outerLatch
outerLatch:
  br i1 %second, label %outer, label %after
after:
  %how = phi i32 [0, %outer], [1, %outerLatch]
  call void @ask(i32 %how) ; uniform
  ret void
}

define void @oneLane(i32 %k) "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" {
entry:
  %x = call i32 @llvm.dx.thread.id.in.group(i32 0)
  %y = call i32 @llvm.dx.thread.id.in.group(i32 1)
  %own = call i32 @llvm.dx.wave.getlaneindex()
  switch i32 %x, label %vote [ i32 0, label %column ]
column:
  call void @ask(i32 %x) ; uniform
  call void @ask(i32 %own) ; source
  %isTop = icmp eq i32 %y, 0
  br i1 %isTop, label %corner, label %vote
corner:
  call void @ask(i32 %own) ; uniform
  br label %vote
vote:
  %isFirst = call i1 @llvm.dx.wave.is.first.lane()
  %restated = icmp ne i1 %isFirst, false
  br i1 %restated, label %first, label %others
first:
  call void @ask(i32 %own) ; uniform
  ret void
others:
  call void @ask(i32 %own) ; source
  %same = icmp eq i32 %own, %k
  %all = call i1 @llvm.dx.wave.all(i1 %same)
  br i1 %all, label %agreed, label %end
agreed:
  call void @ask(i32 %own) ; uniform
  br label %end
end:
  ret void
}
