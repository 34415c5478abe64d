; What the records of entry points promise, and what may stand in which of their functions.
target triple = "dxil-ms-dx"
%"class.RWBuffer<float>" = type { float }
%struct.Holder = type { i32, [2 x %"class.RWBuffer<float>"] }
%struct.SamplerStates = type { i32 }

define void @twoInputs() { ; error: invalid-entry ; says: has 2 input records
  ret void
}
define void @wrongInput() { ; error: invalid-entry ; says: thread launch, which takes a ThreadNodeInputRecord
  ret void
}
define void @rightInput() {
  ret void
}
define void @noInput() {
  ret void
}
define void @launched() { ; error: invalid-entry ; says: has the launch of a node
  ret void
}
define void @oldWaveSize() { ; error: invalid-entry ; says: use the tag 23 with 3 integers
  ret void
}
define void @shortWaveSize() { ; error: invalid-entry ; says: use the tag 23 with 3 integers
  ret void
}
define void @twoWaveSizes() { ; error: invalid-entry ; says: its wave size twice
  ret void
}
define void @threadless() { ; error: invalid-entry ; says: lacks three thread counts
  ret void
}

define void @hull() {
  %id = call i32 @dx.op.outputControlPointID.i32(i32 107)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0) ; error: invalid-stage ; says: belongs in a hull shader's patch
  ret void
}
define void @patch() {
  %id = call i32 @dx.op.outputControlPointID.i32(i32 107) ; error: invalid-stage ; says: runs once for all control points
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 %id, i32 0, i8 0, float 1.0) ; error: invalid-call ; says: must be a constant
  ret void
}
define void @passedPatch() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
  ret void
}
define void @helper() {
  %coverage = call i32 @dx.op.coverage.i32(i32 91) ; error: invalid-stage ; says: an exported function cannot have it
  %flags = call i32 @dx.op.rayFlags.i32(i32 144)
  ret void
}
define void @takesBuffers(%struct.Holder* %holder) { ; error: invalid-instruction ; says: RWBuffer<float>
  ret void
}
define void @takesData(%struct.SamplerStates* %data) {
  ret void
}

declare void @absent()
declare void @passes()
declare void @invents()
declare void @overflows()
declare i32 @dx.op.outputControlPointID.i32(i32)
declare i32 @dx.op.rayFlags.i32(i32)
declare i32 @dx.op.coverage.i32(i32)
declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!{!"lib", i32 6, i32 8}}
!dx.entryPoints = !{!1, !2, !3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !13, !14}
!1 = !{void ()* @twoInputs, !"twoInputs", null, null, !{i32 8, i32 15, i32 4, !24, i32 13, i32 1, i32 20, !{!20, !20}}}
!2 = !{void ()* @wrongInput, !"wrongInput", null, null, !{i32 8, i32 15, i32 4, !24, i32 13, i32 3, i32 20, !{!20}}}
!3 = !{void ()* @rightInput, !"rightInput", null, null, !{i32 8, i32 15, i32 4, !24, i32 13, i32 1, i32 20, !{!20}, i32 23, !21}}
!4 = !{void ()* @noInput, !"noInput", null, null, !{i32 8, i32 15, i32 4, !24, i32 13, i32 3, i32 20, !{!{i32 1, i32 9}}}}
!5 = !{void ()* @launched, !"launched", null, null, !{i32 8, i32 5, i32 4, !24, i32 13, i32 1}}
!6 = !{void ()* @oldWaveSize, !"oldWaveSize", null, null, !{i32 8, i32 5, i32 4, !24, i32 11, !{i32 16}}}
!7 = !{void ()* @shortWaveSize, !"shortWaveSize", null, null, !{i32 8, i32 5, i32 4, !24, i32 23, !{i32 16, i32 32}}}
!8 = !{void ()* @twoWaveSizes, !"twoWaveSizes", null, null, !{i32 8, i32 5, i32 4, !24, i32 23, !21, i32 23, !21}}
!9 = !{void ()* @hull, !"hull", !{null, null, !{!22}}, null, !{i32 8, i32 3, i32 3, !{void ()* @patch, i32 2, i32 2, i32 1, i32 1, i32 2, float 8.0}}}
!10 = !{void ()* @absent, !"absent", null, null, !{i32 8, i32 5}} ; error: invalid-entry ; says: has no body
!11 = !{void ()* @passes, !"passes", !{null, !{!23}, null}, null, !{i32 8, i32 3, i32 3, !{void ()* @passedPatch, i32 31, i32 31, i32 1, i32 1, i32 2, float 8.0}}}
!12 = !{void ()* @invents, !"invents", null, null, !{i32 8, i32 3, i32 3, !{void ()* @passedPatch, i32 2, i32 3, i32 1, i32 1, i32 2, float 8.0}}} ; error: invalid-entry ; says: promises 3
!13 = !{void ()* @overflows, !"overflows", !{null, !{!23}, null}, null, !{i32 8, i32 3, i32 3, !{void ()* @passedPatch, i32 32, i32 32, i32 1, i32 1, i32 2, float 8.0}}} ; error: invalid-entry ; says: 4096 scalars
!14 = !{void ()* @threadless, !"threadless", null, null, !{i32 8, i32 5}}
!20 = !{i32 1, i32 97}
!21 = !{i32 16, i32 32, i32 0}
!22 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 -1, i8 -1, null} ; error: invalid-signature ; says: needs a start row
!23 = !{i32 0, !"A", i8 9, i8 0, !{i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31}, i8 2, i32 32, i8 4, i32 0, i8 0, null}
!24 = !{i32 1, i32 1, i32 1}
