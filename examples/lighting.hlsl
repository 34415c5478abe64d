// dxc -T ps_6_6 -E main lighting.hlsl, with -Fc lighting.dxil.ll or with -Zi -Qembed_debug -Fo lighting.cso

struct Light {
  float3 direction;
  float intensity;
};

cbuffer Scene : register(b0) {
  float Ambient;
  uint LightIndex;
};

StructuredBuffer<Light> Lights : register(t0);
Texture2D<float4> Albedo : register(t3);
SamplerState Linear : register(s0);

float4 main(float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target {
  Light light = Lights[LightIndex];
  float diffuse = saturate(dot(normal, light.direction)) * light.intensity;
  return Albedo.Sample(Linear, uv) * (Ambient + diffuse);
}
