" Neovim ships no colours for LLVM IR. These apply only if no other plugin has supplied some.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,.,-,$
syntax match llvmWord /\<\h\k*/
syntax match llvmType /\<\%(i\d\+\|void\|half\|float\|double\|ptr\|label\|token\|metadata\)\>\|\<target\ze(/
syntax match llvmNumber /\<-\?\d[[:xdigit:]xHKLMR.+-]*\>/
syntax keyword llvmConstant true false null none undef poison zeroinitializer
syntax match llvmString /\%(\<c\|!\)\?"[^"]*"/
syntax match llvmLocal /%\%(\k\+\|"[^"]*"\)/
syntax match llvmGlobal /@\%(\k\+\|"[^"]*"\)/
syntax match llvmMetadata /[!#]\k\+/
syntax match llvmLabel /^\k\+:/
syntax match llvmComment /;.*/

highlight default link llvmWord Keyword
highlight default link llvmType Type
highlight default link llvmNumber Number
highlight default link llvmConstant Constant
highlight default link llvmString String
highlight default link llvmLocal Identifier
highlight default link llvmGlobal Function
highlight default link llvmMetadata PreProc
highlight default link llvmLabel Label
highlight default link llvmComment Comment

let b:current_syntax = 'llvm'
