#include "weights.hlsli"

struct Particle {
  min16float3 tint;
  double mass;
  float2x3 spin;
  uint links[2];
};

struct Empty {};

cbuffer Frame : register(b1, space2) {
  row_major float3x4 Bones[2];
  Particle Seeds[2];
  Empty Nothing;
  uint Mode;
};

tbuffer Extra : register(t4) { float Scale; };
RWStructuredBuffer<Particle> Particles : register(u0);
StructuredBuffer<float4> Inputs[] : register(t0, space1);
groupshared uint Count[2];

[RootSignature("CBV(b1, space=2), UAV(u0), DescriptorTable(SRV(t4), SRV(t0, space=1, numDescriptors=unbounded))")]
[numthreads(8, 2, 1)]
void main(uint id : SV_GroupIndex) {
  uint before;
  InterlockedAdd(Count[1], 1, before);
  InterlockedCompareExchange(Count[0], 0, id, before);
  precise float sum = Scale;
  [loop] for (uint i = 0; i < before; i++) {
    switch (Mode) {
    case 0: sum += weigh(Inputs[NonUniformResourceIndex(id)][i].x, i); break;
    case 1:
    case 7: sum *= Bones[1][0].y; break;
    }
  }
  Particles[id].mass = sum * 0.1L;
}
