%Pair = type { i32, i32 }
@static = internal global i32 0

define void @variables(i32 %k) {
entry:
  %pair = alloca %Pair
  %copy = alloca %Pair
  %pairs = alloca [4 x %Pair]
  %x = alloca i32
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %second = getelementptr %Pair, ptr %pair, i32 0, i32 1
  store i32 %t, ptr %pair
  store i32 %k, ptr %second
  call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %pair, i32 8, i1 false)
  %copiedFirst = load i32, ptr %copy
  call void @ask(i32 %copiedFirst) ; source store
  %copySecond = getelementptr i8, ptr %copy, i32 4
  %copiedSecond = load i32, ptr %copySecond
  call void @ask(i32 %copiedSecond) ; uniform
  store i32 0, ptr %pair
  %overwritten = load i32, ptr %pair
  call void @ask(i32 %overwritten) ; uniform

  %anyFirst = getelementptr [4 x %Pair], ptr %pairs, i32 0, i32 %k, i32 0
  %anySecond = getelementptr [4 x %Pair], ptr %pairs, i32 0, i32 %k, i32 1
  store i32 %t, ptr %anyFirst
  %field0 = load i32, ptr %pairs
  call void @ask(i32 %field0) ; source store
  %field1 = load i32, ptr %anySecond
  call void @ask(i32 %field1) ; uniform
  %ownSecond = getelementptr [4 x %Pair], ptr %pairs, i32 0, i32 %t, i32 1
  store i32 1, ptr %ownSecond
  %scattered = load i32, ptr %anySecond
  call void @ask(i32 %scattered) ; source store

  store i32 0, ptr %x
  %varying = icmp ult i32 %t, 4
  br i1 %varying, label %then, label %join
then:
  store i32 1, ptr %x
  store i32 0, ptr %pair
  %inside = load i32, ptr %x
  call void @ask(i32 %inside) ; uniform
  call void @setFirst(ptr %copy, i32 7)
  br label %join
join:
  %chosen = load i32, ptr %x
  call void @ask(i32 %chosen) ; source branch
  %sameEitherWay = load i32, ptr %pair
  call void @ask(i32 %sameEitherWay) ; uniform
  %untouched = load i32, ptr %copySecond
  call void @ask(i32 %untouched) ; uniform
  ret void
}

define void @setFirst(ptr %out, i32 %value) {
  %out.addr = alloca ptr
  store ptr %out, ptr %out.addr
  %pointer = load ptr, ptr %out.addr
  store i32 %value, ptr %pointer
  ret void
}

define i32 @identity(i32 %x) {
  ret i32 %x
}

define i32 @sign(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %below, label %above
below:
  ret i32 -1
above:
  ret i32 1
}

define i32 @recursive(i32 %x) {
  %y = call i32 @recursive(i32 %x)
  ret i32 %y
}

define void @setStatic(i32 %value) {
  store i32 %value, ptr @static
  ret void
}

define void @readsStatic() {
  %value = load i32, ptr @static
  call void @ask(i32 %value) ; source argument store
  ret void
}

define void @calls(i32 %k) {
  %x = alloca i32
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %a = call i32 @identity(i32 %t)
  call void @ask(i32 %a) ; source argument
  %b = call i32 @identity(i32 %k)
  call void @ask(i32 %b) ; uniform
  %c = call i32 @sign(i32 %t)
  call void @ask(i32 %c) ; source argument branch
  %d = call i32 @recursive(i32 %k)
  call void @ask(i32 %d) ; uniform
  call void @setFirst(ptr %x, i32 %t)
  %e = load i32, ptr %x
  call void @ask(i32 %e) ; source argument store
  call void @setFirst(ptr %x, i32 %k)
  %f = load i32, ptr %x
  call void @ask(i32 %f) ; uniform
  %g = load i32, ptr @static
  call void @ask(i32 %g) ; uniform
  call void @setStatic(i32 %t)
  call void @readsStatic()
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %t)
  call void @markedByOneCaller(i32 %marked)
  call void @markedByOneCaller(i32 %t)
  ret void
}

define void @markedByOneCaller(i32 %i) {
  call void @ask(i32 %i) ; source argument
  ret void
}

define void @counter() {
entry:
  %i = alloca i32
  %t = call i32 @llvm.dx.thread.id(i32 0)
  store i32 0, ptr %i
  br label %loop
loop:
  %now = load i32, ptr %i
  call void @ask(i32 %now) ; uniform
  %next = add i32 %now, 1
  store i32 %next, ptr %i
  %more = icmp ult i32 %next, %t
  br i1 %more, label %loop, label %after
after:
  %final = load i32, ptr %i
  call void @ask(i32 %final) ; source exit
  ret void
}

define void @oneLaneChanges(<2 x i32> %given) {
entry:
  %v = alloca <2 x i32>
  store <2 x i32> %given, ptr %v
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %varying = icmp ult i32 %t, 4
  br i1 %varying, label %then, label %join
then:
  %old = load <2 x i32>, ptr %v
  %new = insertelement <2 x i32> %old, i32 1, i32 1
  store <2 x i32> %new, ptr %v
  %changed = insertelement <2 x i32> %given, i32 1, i32 1
  br label %join
join:
  %merged = phi <2 x i32> [%given, %entry], [%changed, %then]
  %mergedX = extractelement <2 x i32> %merged, i32 0
  call void @ask(i32 %mergedX) ; uniform
  %loaded = load <2 x i32>, ptr %v
  %x = extractelement <2 x i32> %loaded, i32 0
  call void @ask(i32 %x) ; uniform
  %y = extractelement <2 x i32> %loaded, i32 1
  call void @ask(i32 %y) ; source branch
  ret void
}

define void @copiedInAndOut(i32 %k) {
entry:
  %pair = alloca %Pair
  %argument = alloca %Pair
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %second = getelementptr %Pair, ptr %pair, i32 0, i32 1
  store i32 %k, ptr %second
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @llvm.memcpy.p0.p0.i32(ptr %argument, ptr %pair, i32 8, i1 false)
  call void @setFirst(ptr %argument, i32 %i)
  call void @llvm.memcpy.p0.p0.i32(ptr %pair, ptr %argument, i32 8, i1 false)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %t
  br i1 %more, label %loop, label %after
after:
  %kept = load i32, ptr %second
  call void @ask(i32 %kept) ; uniform
  %changed = load i32, ptr %pair
  call void @ask(i32 %changed) ; source exit
  ret void
}

define i32 @firstAbove(i32 %limit) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %limit
  br i1 %more, label %loop, label %after
after:
  ret i32 %next
}

define void @returnedFromLoop(i32 %k) {
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %own = call i32 @firstAbove(i32 %t)
  call void @ask(i32 %own) ; source argument exit
  %common = call i32 @firstAbove(i32 %k)
  call void @ask(i32 %common) ; uniform
  ret void
}
