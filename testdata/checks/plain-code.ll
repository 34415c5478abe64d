; Instructions, variables and control flow that no shader may hold, beside their sound neighbours.
target triple = "dxil-pc-shadermodel6.6-library"

@shared = internal addrspace(3) global [4 x i32] undef
@seeded = internal addrspace(3) global i32 7
@zeroed = internal addrspace(3) global [2 x i32] [i32 0, i32 0]
@foreign = internal addrspace(5) global i32 0
@elsewhere = external global i32
@table = internal global [4 x i32] zeroinitializer

define i32 @arithmetic(i32 %n, <2 x i32> %v) {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %unused = udiv i32 %n, 0
  %alsoUnused = add i32 %unused, 1
  %quotient = sdiv i32 %n, 0 ; error: invalid-instruction ; says: divides by zero
  %lanes = udiv <2 x i32> %v, <i32 1, i32 0> ; error: invalid-instruction
  %lane = extractelement <2 x i32> %lanes, i32 1
  %remainder = urem i32 %quotient, 0
  %wide = zext i32 %remainder to i128
  %carried = shl i128 %wide, 64
  %squared = mul i128 %carried, %carried ; error: invalid-instruction ; says: cannot compute with i128
  %narrow = trunc i128 %squared to i32
  %brain = sitofp i32 %narrow to bfloat ; error: invalid-instruction ; says: no bfloat
  %back = fptosi bfloat %brain to i32
  %double = sitofp i32 %back to double
  %grown = call double @llvm.exp.f64(double %double) ; error: invalid-call ; says: no Exp for double
  %single = call float @llvm.exp.f32(float 1.0)
  %sum = add i32 %back, %lane
  br i1 false, label %never, label %done
never:
  fence seq_cst
  br label %done
done:
  fence seq_cst ; error: invalid-instruction ; says: call a barrier
  ret i32 %sum
}

define i32 @addresses(i32 %n, ptr %function) {
  %id = call i32 @llvm.dx.thread.id(i32 0) ; info: incomplete-shader
  %local = alloca [4 x i32]
  %sized = alloca i32, i32 %id ; error: invalid-instruction ; says: only at run time
  store i32 0, ptr %sized
  %last = getelementptr i32, ptr %local, i32 3
  store i32 %n, ptr %last
  %end = getelementptr i32, ptr %last, i32 1
  store i32 %n, ptr %end ; error: invalid-instruction ; says: byte 16 of %local, which has 16
  %anywhere = getelementptr i32, ptr %end, i32 %n
  store i32 %n, ptr %anywhere
  %before = getelementptr [4 x i32], ptr addrspace(3) @shared, i32 0, i32 -1
  store i32 %n, ptr addrspace(3) %before ; error: invalid-instruction
  store i32 %n, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 12)
  store i32 %n, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 16) ; error: invalid-instruction
  store i32 %n, ptr addrspace(3) @seeded ; error: invalid-instruction ; says: starts undefined
  store i32 %n, ptr addrspace(3) @zeroed
  store i32 %n, ptr addrspace(5) @foreign ; error: invalid-instruction ; says: address space 5
  store i32 %n, ptr @elsewhere ; info: incomplete-shader
  store i32 %n, ptr null ; error: invalid-instruction
  %cell = getelementptr i32, ptr @table, i32 %n
  %old = atomicrmw add ptr %cell, i32 1 monotonic ; error: invalid-access ; says: @table is private
  %own = atomicrmw add ptr %local, i32 1 monotonic ; error: invalid-access
  %number = ptrtoint ptr %local to i32 ; error: invalid-instruction
  call void %function() ; error: invalid-instruction ; says: indirect
  ret i32 %number
}

define void @twoEntries(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %b, label %done
b:
  br i1 %c, label %a, label %done ; error: invalid-control-flow ; says: several entries
done:
  ret void
}

define internal void @oneEntryWhenCalled(i1 %first, i1 %c) {
  br i1 %first, label %a, label %b
a:
  br i1 %c, label %b, label %done
b:
  br i1 %c, label %a, label %done
done:
  ret void
}

define void @finiteThenEndless(i1 %c) {
  call void @oneEntryWhenCalled(i1 true, i1 %c)
  br label %finite
finite:
  br i1 %c, label %finite, label %outer
outer:
  br label %inner ; error: invalid-control-flow ; says: nothing leaves
inner:
  br i1 %c, label %inner, label %outer
}

define internal void @neverCalled() {
  call void @neverCalled()
  br label %forever
forever:
  br label %forever
}

define void @ping() {
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @ping() ; error: invalid-control-flow ; says: no recursion
  ret void
}

define void @start() {
  call void @ping()
  ret void
}

define i8 @byte(i8 %b) { ; info: incomplete-shader
  ret i8 %b
}
