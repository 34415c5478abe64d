StateObjectConfig Config = {STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS};
GlobalRootSignature Global = {"DescriptorTable(UAV(u0))"};
LocalRootSignature Local = {"RootConstants(num32BitConstants=1, b0)"};
SubobjectToExportsAssociation Association = {"Local", "Group;miss"};
RaytracingShaderConfig Sizes = {16, 8};
RaytracingPipelineConfig1 Pipeline = {2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
ProceduralPrimitiveHitGroup Group = {"any", "closest", "intersect"};

struct Payload { float4 color; };
RWTexture2DArray<float4> Image : register(u0);

export float4 mix(float4 a, inout float4 b, uint i) {
  b = b.wzyx;
  return a[i] > 0 ? a : b;
}

[shader("miss")]
void miss(inout Payload payload) { Image[DispatchRaysIndex()] = payload.color; }
