; The types of records' symbols, and the places of cbuffers' members.
target triple = "dxil-ms-dx"
%Gappy = type { float, float }
%Sound = type { [2 x %Gappy], float, <2 x double>, [2 x <3 x float>], float, %Matrix, %Empty, <2 x half>, float }
%Matrix = type { [2 x <2 x float>] }
%Empty = type {}
%Overlap = type { <2 x float>, float }
%InElement = type { [2 x %Gappy], float }
%Nested = type { %Overlap }
%Short = type { <2 x double> }
%Askew = type { [2 x float] }
%Tall = type { %Matrix }
%Wide = type { <3 x double> }
%Full = type { <2 x double> }

define void @main() {
  ret void
}

!dx.shaderModel = !{!{!"ps", i32 6, i32 2}}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!dx.typeAnnotations = !{!3}
!1 = !{void ()* @main, !"main", null, !2, !{i32 0, i64 8388608}}
!2 = !{!{!18, !19}, null, !{!10, !11, !12, !13, !14, !15, !16, !17}, null}
!3 = !{i32 0, %Gappy undef, !20, %Sound undef, !21, %Overlap undef, !22, %InElement undef, !23, %Nested undef, !24, %Short undef, !25, %Askew undef, !26, %Tall undef, !27}

!10 = !{i32 0, %Sound* undef, !"sound", i32 0, i32 0, i32 1, i32 112, null}
!11 = !{i32 1, %Overlap* undef, !"overlap", i32 0, i32 1, i32 1, i32 16, null}
!12 = !{i32 2, %InElement* undef, !"inElement", i32 0, i32 2, i32 1, i32 32, null}
!13 = !{i32 3, [2 x %Nested]* undef, !"nested", i32 0, i32 10, i32 2, i32 16, null}
!14 = !{i32 4, %Short* undef, !"short", i32 0, i32 4, i32 1, i32 16, null}
!15 = !{i32 5, %Askew* undef, !"askew", i32 0, i32 5, i32 1, i32 32, null}
!16 = !{i32 6, %Tall* undef, !"tall", i32 0, i32 6, i32 1, i32 48, null}
!17 = !{i32 7, float* undef, !"bare", i32 0, i32 7, i32 1, i32 4, null} ; error: invalid-resource ; says: a cbuffer holds a struct
!18 = !{i32 0, %Wide* undef, !"wide", i32 0, i32 0, i32 1, i32 10, i32 0, !{i32 0, i32 5}} ; error: invalid-resource ; says: more than four words
!19 = !{i32 1, %Full* undef, !"full", i32 0, i32 1, i32 1, i32 10, i32 0, !{i32 0, i32 5}}

!20 = !{i32 12, !{i32 3, i32 0, i32 7, i32 9}, !{i32 3, i32 8, i32 7, i32 9}}
; Members lie in the gap of an element, behind an array's last element, and behind two halves.
!21 = !{i32 112, !{i32 3, i32 0}, !{i32 3, i32 20, i32 7, i32 9}, !{i32 3, i32 32, i32 7, i32 10}, !{i32 3, i32 48, i32 7, i32 9}, !{i32 3, i32 76, i32 7, i32 9}, !{i32 2, !{i32 2, i32 2, i32 1}, i32 3, i32 80, i32 7, i32 9}, !{i32 3, i32 80}, !{i32 3, i32 104, i32 7, i32 8}, !{i32 3, i32 108, i32 7, i32 9}}
!22 = !{i32 16, !{i32 6, !"uv", i32 3, i32 0, i32 7, i32 9}, !30}
!23 = !{i32 32, !{i32 6, !"pairs", i32 3, i32 0}, !31}
!24 = !{i32 16, !{i32 3, i32 0}}
!25 = !{i32 12, !32}
!26 = !{i32 65536, !33}
!27 = !{i32 32, !34}
!30 = !{i32 6, !"depth", i32 3, i32 4, i32 7, i32 9} ; error: invalid-resource ; says: overlap (b1, space0) has both uv and depth at byte 4 ; says: nested
!31 = !{i32 6, !"late", i32 3, i32 24, i32 7, i32 9} ; error: invalid-resource ; says: has both pairs and late at byte 24
!32 = !{i32 6, !"point", i32 3, i32 0, i32 7, i32 10} ; error: invalid-resource ; says: past the end of a struct of 12 bytes
!33 = !{i32 6, !"list", i32 3, i32 4, i32 7, i32 9} ; error: invalid-resource ; says: an array starts a row
!34 = !{i32 6, !"columns", i32 2, !{i32 1, i32 3, i32 2}, i32 3, i32 0, i32 7, i32 9} ; error: invalid-resource ; says: past the end
