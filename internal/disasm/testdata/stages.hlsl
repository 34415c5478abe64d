struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Primitive { bool culled : SV_CullPrimitive; };

Factors factors(InputPatch<Vertex, 3> patch) { return (Factors)patch[0].position.w; }

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }

[domain("tri")]
Vertex domain(Factors f, OutputPatch<Vertex, 3> patch) { return (Vertex)(patch[0].position * f.inside); }

struct Size { float size : SIZE; };

[maxvertexcount(2)]
void geometry(triangle Vertex v[3], uint id : SV_PrimitiveID,
              inout PointStream<Vertex> first, inout PointStream<Size> second) {
  first.Append(v[1]);
  second.Append((Size)id);
}

[outputtopology("line")] [numthreads(2, 1, 1)]
void mesh(uint view : SV_ViewID, out vertices Vertex v[2], out indices uint2 lines[1], out primitives Primitive p[1]) {
  SetMeshOutputCounts(2, 1);
  v[0].position = view;
  lines[0] = uint2(0, 1);
  p[0].culled = view > 1;
}

half4 pixel(centroid half2 uv[2] : UV, nointerpolation uint i : I, out float depth : SV_Depth) : SV_Target {
  depth = 0.5;
  return uv[i].xyxy * 1.5h;
}
