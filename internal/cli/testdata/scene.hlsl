// The source of the containers in shaders/. Each is named after its entry point and the macro that it was given.

#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), " \
             "DescriptorTable(SRV(t8, numDescriptors = 4)), StaticSampler(s0)"

cbuffer Frame : register(b0) {
#ifdef EDITED
  float time;
#endif
  float4 tint;
  float scale;
};

#ifdef EDITED
Texture2D<float4> Albedo : register(t9);
#else
Texture2D<float4> Albedo : register(t10);
#endif
Texture2D<float4> Layers[4] : register(t8, space1);
SamplerState Linear : register(s0);

struct Varyings {
  float4 position : SV_Position;
#ifdef EDITED
  float3 normal : NORMAL;
#endif
  float2 uv : TEXCOORD0;
};

[RootSignature(ROOT)]
Varyings vertex(float4 position : POSITION) {
  Varyings v = (Varyings)0;
  v.position = position * scale;
  return v;
}

float4 pixel(Varyings v) : SV_Target {
  return Albedo.Sample(Linear, v.uv) * tint;
}

float4 layer(Varyings v) {
  return Layers[(uint)v.uv.x].Sample(Linear, v.uv);
}

float4 layered(Varyings v) : SV_Target {
  return layer(v);
}
