package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
	"dxil-lsp/internal/layout"
)

const listing = `; Buffer Definitions:
;
; cbuffer Params
; {
;   struct hostlayout.Params
;   {
;       float weights[2];                             ; Offset:    0
;       float exposure;                               ; Offset:    8
;       struct struct.Empty
;       {
;           /* empty struct */
;       } nothing;                                    ; Offset:   32
;       min16ui2 flags;                               ; Offset:   32
;       double time;                                  ; Offset:   40
;       struct struct.Light
;       {
;           float3 color;                             ; Offset:   48
;           half2 cone[2];                            ; Offset:   64
;       } lights[6];;                                 ; Offset:   48
;       column_major float3x2 turn;                   ; Offset:  336
;       row_major float2x3 bones;                     ; Offset:  368
;       float4 near[4];                               ; Offset:  432
;       float4 far[4];                                ; Offset:  496
;   } Params;                                         ; Offset:    0 Size:   560
; }
; cbuffer Params
; {
;   struct Params.0
;   {
;       struct struct.Fog
;       {
;           float4 fog;                               ; Offset:    0
;       } Params;                                     ; Offset:    0
;   } Params;                                         ; Offset:    0 Size:    16
; }
; Resource bind info for Params
; {
;   struct struct.Item
;   {
;       struct struct.Pair
;       {
;           double key;                               ; Offset:    0
;           float value;                              ; Offset:    8
;       } pairs[2];;                                  ; Offset:    0
;       column_major float3x2 turn;                   ; Offset:   32
;       uint ;                                        ; Offset:   56
;   } $Element;                                       ; Offset:    0 Size:    64
; }
;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind  Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ------
; Params                            cbuffer      NA          NA     CB0            cb0     1
; Params                            cbuffer      NA          NA     CB1     cb1,space2     1
; Params                            texture  struct         r/o      T0             t0unbounded
; Normals                           texturesnorm_f32          2d      T1             t9     1
;                                       UAV    byte         r/w      U0             u0     1
; AO                                    UAVunorm_f32          2d      U1u4294967295,space4294967295     1

%Params = type { [2 x float], float, {}, <2 x i32>, double, [2 x [3 x %Light]], [2 x <3 x float>],
  [2 x %class.matrix.float.2.3], [4 x <4 x float>], [4 x <4 x float>] }
%Light = type { <3 x float>, [2 x <2 x half>] }
`

func listed(text string, record dxil.Record) *layout.Type {
	m := ir.Parse(text)
	return layout.ReadListing(m.LeadingComments()).Buffer(m, record)
}

func record(class dxil.Class, id, bytes uint32, binding dxil.Binding, symbol string) dxil.Record {
	return dxil.Record{
		ID: id, Binding: binding, Properties: dxil.Properties{Class: class, Bytes: bytes},
		Symbol: &ir.Value{Type: ir.PointerTo(ir.NamedType(symbol), 0)},
	}
}

var (
	params = record(dxil.CBV, 0, 560, dxil.Binding{Size: 1}, "%Params")
	fog    = record(dxil.CBV, 1, 16, dxil.Binding{Space: 2, Lower: 1, Size: 1}, "%Undefined")
	items  = record(dxil.SRV, 0, 64, dxil.Binding{}, "%Undefined")
)

func describe(t *layout.Type) string {
	if t == nil {
		return "none"
	}
	var fields []string
	for _, field := range t.Fields {
		fields = append(fields, fmt.Sprintf("%s %s @%d+%d", field.Type, field.Name, field.Offset, field.Type.Size))
	}
	return strings.Join(fields, "; ")
}

func TestListedDefinitions(t *testing.T) {
	moved, replaced, restrided := fog, fog, items
	moved.Lower = 7
	replaced.Lower, replaced.Bytes = 7, 32
	restrided.Bytes = 60
	oneDefinitionLost := strings.Replace(listing, "; cbuffer Params", ";", 1)
	for name, test := range map[string]struct {
		got  *layout.Type
		want string
	}{
		"cbuffer": {listed(listing, params), "float[2] weights @0+20; float exposure @8+4; Empty nothing @32+0; " +
			"min16uint2 flags @32+8; double time @40+8; Light[2][3] lights @48+276; float3x2 turn @336+28; " +
			"row_major float2x3[2] bones @368+60; float4[4] near @432+64; float4[4] far @496+64"},
		"namesake":            {listed(listing, fog), "float4 fog @0+16"},
		"CRLF":                {listed(strings.ReplaceAll(listing, "\n", "\r\n"), fog), "float4 fog @0+16"},
		"structured":          {listed(listing, items), "Pair[2] pairs @0+28; float3x2 turn @32+24; uint  @56+4"},
		"moved":               {listed(listing, moved), "float4 fog @0+16"},
		"moved and resized":   {listed(listing, replaced), "none"},
		"another stride":      {listed(listing, restrided), "none"},
		"one definition lost": {listed(oneDefinitionLost, params), "none"},
	} {
		if got := describe(test.got); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestNames(t *testing.T) {
	l := layout.ReadListing(listing)
	got := []string{
		l.Name(dxil.SRV, 0), l.Name(dxil.SRV, 1), l.Name(dxil.UAV, 0), l.Name(dxil.UAV, 1), l.Name(dxil.UAV, 2),
	}
	if want := "Params,Normals,,AO,"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

type location struct {
	offset, size int64
	strides      []int64
	want         string // "-" for no member
}

func checkLocations(t *testing.T, buffer *layout.Type, locations []location) {
	t.Helper()
	for _, l := range locations {
		got := "-"
		paths := buffer.Locate(layout.Offset{Constant: l.offset, Strides: l.strides}, l.size)
		if len(paths) == 1 && paths[0].IsNamed() {
			got = paths[0].String()
		}
		if got != l.want {
			t.Errorf("%d bytes at %d + %v: got %s, want %s", l.size, l.offset, l.strides, got, l.want)
		}
	}
}

func TestLocate(t *testing.T) {
	checkLocations(t, listed(listing, params), []location{
		{8, 4, nil, "exposure"},
		{4, 4, nil, "-"},
		{16, 4, nil, "weights[1]"},
		{36, 4, nil, "flags.y"},
		{44, 4, nil, "time"},
		{48 + 4*48, 12, nil, "lights[1][1].color"},
		{52, 8, nil, "lights[0][0].color.yz"},
		{82, 2, nil, "lights[0][0].cone[1].y"},
		{360, 4, nil, "turn._m21"},
		{336, 8, nil, "turn._m00_m10"},
		{424, 4, nil, "bones[1]._m12"},
		{560, 4, nil, "-"},
		{48, 4, []int64{144}, "lights[?][0].color.x"},
		{192, 4, []int64{48}, "lights[1][?].color.x"},
		{48, 4, []int64{192}, "lights[?][?].color.x"},
		{48 + 144, 4, []int64{144}, "lights[?][0].color.x"},
		{340, 4, []int64{16}, "turn[1][?]"},
		{496, 4, []int64{16}, "far[?].x"},
		{480, 4, []int64{16}, "-"}, // near[i+3] or far[i-1]
		{336, 4, []int64{32}, "-"}, // bones[i-1], or turn with a step that leaves it
		{512, 4, []int64{16}, "far[?].x"},
		{496, 4, []int64{-16}, "-"}, // near[4-i] or far[-i]
	})
	checkLocations(t, listed(listing, items), []location{
		{24, 4, nil, "pairs[1].value"},
		{44, 4, nil, "turn._m01"},
		{56, 4, nil, "-"},
	})
}

const types = `
%Light = type <{ <3 x float>, [4 x i8], float }>
%Frame = type <{ float, target("dx.Padding", 12), <{ [2 x <{ float, target("dx.Padding", 12) }>], float }>, i32 }>
%Old = type <{ float, [2 x target("dx.Layout", %Spot, 20, 0, 16)] }>
%Spot = type <{ <2 x float>, float }>
%Mixed = type { float, <2 x float>, double }
%Loop = type { i32, %Loop }
@frame = global target("dx.CBuffer", %Frame) poison
@old = global target("dx.CBuffer", target("dx.Layout", %Old, 68, 0, 16)) poison
!hlsl.cbs = !{!0, !1}
!0 = !{ptr @frame, ptr addrspace(2) @gain, ptr addrspace(2) @steps, null}
!1 = !{ptr @old, null, ptr addrspace(2) @spots}
`

func TestLLVMTypes(t *testing.T) {
	m := ir.Parse(types)
	ts := layout.NewTypes(m, dxil.LayoutOf(m))
	buffers := ts.CBuffers()
	spots := buffers[1].Members[0]
	for _, test := range []struct {
		got  *layout.Type
		want string
	}{
		{buffers[0].Type, "float gain @0+4; float[3] steps @16+36; int field2 @52+4"},
		{buffers[1].Type, "float field0 @0+4; Spot[2] spots @16+52"},
		{spots.Type.Elem, "float2 field0 @0+8; float field1 @16+4"},
		{spots.Type.Packed.Elem, "float2 field0 @0+8; float field1 @8+4"},
		{ts.Of(ir.NamedType("%Light")), "float3 field0 @0+12; float field1 @16+4"},
		{ts.Of(ir.NamedType("%Loop")), "int field0 @0+4; ? field1 @4+0"},
		{ts.OfElement(ir.NamedType("%Mixed"), 24), "float field0 @0+4; float2 field1 @4+8; double field2 @16+8"},
		{ts.OfElement(ir.NamedType("%Mixed"), 32), "none"},
	} {
		if got := describe(test.got); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
	checkLocations(t, spots.Type, []location{{48, 4, nil, "[1].field1"}})
	checkLocations(t, spots.Type.Packed, []location{{20, 4, nil, "[1].field1"}})
}
