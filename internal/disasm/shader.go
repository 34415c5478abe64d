package disasm

import (
	"math"
	"slices"
	"strconv"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/dxil"
)

// A shader is what the comment above a module needs of its metadata. What is missing there reads as zero,
// so that a faulty module still gets its listing, in which the analysis can point at the fault.
type shader struct {
	module    *bitcode.Module
	profile   string
	entry     *bitcode.Metadata // the first, which in a library stands for the whole
	flags     dxil.ShaderFlags
	resources [dxil.ClassCount][]*bitcode.Metadata
}

func readShader(m *bitcode.Module) *shader {
	s := &shader{module: m, entry: firstNode(m, "dx.entryPoints")}
	s.profile = firstNode(m, "dx.shaderModel").At(0).String()
	s.flags = dxil.ShaderFlags(s.entry.At(dxil.EntryProperties).Tagged(dxil.TagShaderFlags).Uint())
	for class := range s.resources {
		s.resources[class] = s.entry.At(dxil.EntryResources).At(class).List()
	}
	return s
}

func firstNode(m *bitcode.Module, name string) *bitcode.Metadata {
	if nodes := m.Named(name); len(nodes) > 0 {
		return nodes[0]
	}
	return nil
}

func (s *shader) lacksNames() bool {
	all := slices.Concat(s.resources[:]...)
	isNamed := func(record *bitcode.Metadata) bool { return record.At(recordName).String() != "" }
	return len(all) > 0 && !slices.ContainsFunc(all, isNamed)
}

// The fields of a resource record.
const (
	recordID = iota
	recordSymbol
	recordName
	recordSpace
	recordLower
	recordRangeSize

	cbufferSize = 6
	viewKind    = 6
	srvSamples  = 7
	srvTags     = 8
	uavCounter  = 8
	uavTags     = 10
)

// A resource is a record, with the type that HLSL declared it as.
type resource struct {
	dxil.Record
	declared    *bitcode.Type // without pointer and array; nil if the record has no symbol
	sampleCount uint32        // as recorded; Properties has room for only the valid ones
}

func readResource(class dxil.Class, node *bitcode.Metadata) resource {
	word := func(field int) uint32 { return uint32(node.At(field).Uint()) }
	var r resource
	r.Class, r.ID, r.Name = class, word(recordID), node.At(recordName).String()
	r.Binding = dxil.Binding{Space: word(recordSpace), Lower: word(recordLower), Size: word(recordRangeSize)}
	switch class {
	case dxil.CBV:
		r.Kind, r.Bytes = dxil.CBuffer, word(cbufferSize)
	case dxil.Sampler:
		r.Kind = dxil.SamplerKind
	case dxil.SRV:
		r.Kind = dxil.Kind(word(viewKind))
		r.Element = dxil.ElementType(node.At(srvTags).Tagged(dxil.TagElementType).Uint())
		if r.Kind.IsMultisampled() {
			r.sampleCount = word(srvSamples)
		}
	case dxil.UAV:
		r.Kind, r.Counter = dxil.Kind(word(viewKind)), word(uavCounter) != 0
		r.Element = dxil.ElementType(node.At(uavTags).Tagged(dxil.TagElementType).Uint())
	}
	if symbol := node.At(recordSymbol).Constant(); symbol != nil && symbol.Type.Kind == bitcode.PointerType {
		r.declared, _, _ = flattenArray(symbol.Type.Elem)
	}
	return r
}

// flattenArray returns the innermost element of nested arrays, how many of it there are, and how many arrays.
func flattenArray(t *bitcode.Type) (element *bitcode.Type, count uint64, levels int) {
	count = 1
	for ; t.Kind == bitcode.ArrayType && levels < maxDepth; levels++ {
		count *= t.Length
		t = t.Elem
	}
	return t, count, levels
}

func describeBindings(w *writer, s *shader) {
	w.heading("Resource Bindings:")
	w.commentf(" Name                                 Type  Format         Dim      ID      HLSL Bind  Count")
	w.commentf(" ------------------------------ ---------- ------- ----------- ------- -------------- ------")
	for _, class := range []dxil.Class{dxil.CBV, dxil.Sampler, dxil.SRV, dxil.UAV} {
		for _, node := range s.resources[class] {
			describeBinding(w, readResource(class, node))
		}
	}
	w.emptyComment()
}

func describeBinding(w *writer, r resource) {
	class, format, dimension := r.TableColumns()
	isView := r.Class == dxil.SRV || r.Class == dxil.UAV
	if isView && r.Kind != dxil.RawBuffer && r.Kind != dxil.StructuredBuffer {
		format = r.Element.String() // as recorded, even where the kind has no elements
	}
	if r.sampleCount != 0 {
		dimension += strconv.FormatUint(uint64(r.sampleCount), 10)
	}
	id := r.Class.IDPrefix() + strconv.FormatUint(uint64(r.ID), 10)
	count := "unbounded"
	if r.Size != math.MaxUint32 {
		count = strconv.FormatUint(uint64(r.Size), 10)
	}
	register := r.TableColumn(r.Class)
	w.commentf(" %s%10s%8s%12s%8s%15s%6s", padded(r.Name, 31), class, format, dimension, id, register, count)
}
