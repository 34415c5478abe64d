; Each fault costs one diagnostic, and the handle below them all still resolves.
define i32 @f(i32 %n) {
entry:
  %cut = add i32 %n, ; error: syntax-error ; says: expected a value
  %usesCut = mul i32 %cut, 2
  %empty = ; error: syntax-error
  store i32 %empty, ptr null ; error: invalid-instruction
  call void @f(i32 1, ; error: syntax-error
  %typo = ad i32 1, 2 ; error: syntax-error ; says: unknown instruction 'ad'
  %named = store i32 1, ptr null ; error: syntax-error ; says: no result
  %twice = add i32 1, 2
  %twice = add i32 3, 4 ; error: duplicate-name
  %missing = add i32 %nowhere, 1 ; error: undefined-name
  %wide = add i64 %n, 1 ; error: type-mismatch ; says: %n has type i32
  %real = fadd float 1, 2.0 ; error: type-mismatch
  %wrongKind = add float 1.0, 2.0 ; error: type-mismatch
  %global = load i32, ptr @absent ; error: undefined-name
  %7 = add i32 1, 1
  %3 = add i32 1, 1 ; error: syntax-error ; says: out of order
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 4, i32 3, ptr null) ; resolves: %h = u5,space1
  br label %gone ; error: undefined-name
open:
  %last = add i32 1, 1 ; error: syntax-error ; says: without a terminator
done:
  ret void ; error: type-mismatch
}
} ; error: syntax-error
@name = constant [2 x i8] c"abc" ; error: type-mismatch
!0 = !{!9} ; error: undefined-name
declare void* @allocate() ; error: syntax-error ; says: no pointer to void
