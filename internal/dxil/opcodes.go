package dxil

// An Opcode is the first operand of a dx.op call. Those of experimental operations are negative.
type Opcode int

// The opcodes that code refers to by name. ops.txt has them all.
const (
	OpLoadInput                   Opcode = 4
	OpStoreOutput                 Opcode = 5
	OpFAbs                        Opcode = 6
	OpSaturate                    Opcode = 7
	OpIsNaN                       Opcode = 8
	OpIsInf                       Opcode = 9
	OpIsFinite                    Opcode = 10
	OpIsNormal                    Opcode = 11
	OpAcos                        Opcode = 15
	OpAsin                        Opcode = 16
	OpAtan                        Opcode = 17
	OpExp                         Opcode = 21
	OpLog                         Opcode = 23
	OpSqrt                        Opcode = 24
	OpRsqrt                       Opcode = 25
	OpTrunc                       Opcode = 29
	OpBfrev                       Opcode = 30
	OpFirstbitLo                  Opcode = 32
	OpFirstbitHi                  Opcode = 33
	OpFirstbitSHi                 Opcode = 34
	OpFMax                        Opcode = 35
	OpFMin                        Opcode = 36
	OpIMax                        Opcode = 37
	OpIMin                        Opcode = 38
	OpUMax                        Opcode = 39
	OpUMin                        Opcode = 40
	OpIMul                        Opcode = 41
	OpUMul                        Opcode = 42
	OpUAddc                       Opcode = 44
	OpFMad                        Opcode = 46
	OpFma                         Opcode = 47
	OpIMad                        Opcode = 48
	OpUMad                        Opcode = 49
	OpDot2                        Opcode = 54
	OpCreateHandle                Opcode = 57
	OpCBufferLoad                 Opcode = 58
	OpCBufferLoadLegacy           Opcode = 59
	OpSample                      Opcode = 60
	OpTextureLoad                 Opcode = 66
	OpTextureStore                Opcode = 67
	OpBufferLoad                  Opcode = 68
	OpBufferStore                 Opcode = 69
	OpBufferUpdateCounter         Opcode = 70
	OpCheckAccessFullyMapped      Opcode = 71
	OpGetDimensions               Opcode = 72
	OpAtomicBinOp                 Opcode = 78
	OpAtomicCompareExchange       Opcode = 79
	OpBarrier                     Opcode = 80
	OpCalculateLOD                Opcode = 81
	OpSampleIndex                 Opcode = 90
	OpCoverage                    Opcode = 91
	OpInnerCoverage               Opcode = 92
	OpThreadID                    Opcode = 93
	OpGroupID                     Opcode = 94
	OpThreadIDInGroup             Opcode = 95
	OpFlattenedThreadIDInGroup    Opcode = 96
	OpMakeDouble                  Opcode = 101
	OpSplitDouble                 Opcode = 102
	OpWaveGetLaneCount            Opcode = 112
	OpWaveActiveAllEqual          Opcode = 115
	OpWaveActiveBallot            Opcode = 116
	OpWaveReadLaneAt              Opcode = 117
	OpViewID                      Opcode = 138
	OpRawBufferLoad               Opcode = 139
	OpRawBufferStore              Opcode = 140
	OpCreateHandleForLib          Opcode = 160
	OpAnnotateHandle              Opcode = 216
	OpCreateHandleFromBinding     Opcode = 217
	OpCreateHandleFromHeap        Opcode = 218
	OpTextureStoreSample          Opcode = 225
	OpBarrierByMemoryType         Opcode = 244
	OpBarrierByMemoryHandle       Opcode = 245
	OpBarrierByNodeRecordHandle   Opcode = 246
	OpCreateNodeInputRecordHandle Opcode = 250
	OpStartVertexLocation         Opcode = 256
	OpStartInstanceLocation       Opcode = 257
	OpRawBufferVectorLoad         Opcode = 303
	OpRawBufferVectorStore        Opcode = 304
)
