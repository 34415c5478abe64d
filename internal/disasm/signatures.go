package disasm

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/container"
	"dxil-lsp/internal/dxil"
)

var (
	signatureTitles = map[string]string{
		container.InputSignaturePart:  "Input",
		container.OutputSignaturePart: "Output",
		container.PatchSignaturePart:  "Patch Constant",
	}
	systemValueColumn = []string{
		1: "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID", "FFACE", "SAMPLE",
		"QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN",
		23: "BARYCEN", "SHDINGRATE", "CULLPRIM",
		64: "TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF", "INNERCOV",
	}
	formatColumn = []string{1: "uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"}
	// specialRegisters has what stands for the register of an element that has none, by its semantic in lower case.
	specialRegisters = map[string]string{
		"sv_depth": "oDepth", "sv_depthgreaterequal": "oDepthGE", "sv_depthlessequal": "oDepthLE",
		"sv_coverage": "oMask", "sv_stencilref": "   oStencilRef",
	}
)

// describePackedSignature writes a signature as the runtime sees it: a row for each register of each element.
func describePackedSignature(w *writer, part *container.Part) error {
	elements, err := part.Signature()
	if err != nil {
		return err
	}
	w.heading(signatureTitles[part.Name] + " signature:")
	w.commentf(" Name                 Index   Mask Register SysValue  Format   Used")
	w.commentf(" -------------------- ----- ------ -------- -------- ------- ------")
	if len(elements) == 0 {
		w.commentf(" no parameters")
		return nil
	}
	hasStreams := slices.ContainsFunc(elements, func(e container.SignatureElement) bool { return e.Stream != 0 })
	for _, e := range elements {
		name := padded(e.Semantic, 20)
		if hasStreams {
			name = fmt.Sprintf("m%d:%s", e.Stream, padded(e.Semantic, 17))
		}
		used := e.UsageMask
		if part.Name != container.InputSignaturePart {
			used = ^used
		}
		mask, register, usage := packedColumns(e, used)
		systemValue := nameIn(systemValueColumn, e.SystemValue, "NONE")
		format := nameIn(formatColumn, e.ComponentType, "unknown")
		w.commentf(" %s %5d %6s %8s%9s%8s %6s", name, e.SemanticIndex, mask, register, systemValue, format, usage)
	}
	w.emptyComment()
	return nil
}

func packedColumns(e container.SignatureElement, used uint8) (mask, register, usage string) {
	if e.Register != container.NoRegister {
		return components(e.Mask), fmt.Sprint(e.Register), components(used)
	}
	register, isSpecial := specialRegisters[strings.ToLower(e.Semantic)]
	if !isSpecial {
		register = "special"
		if nameIn(systemValueColumn, e.SystemValue, "") == "PRIMID" {
			register = "primID"
		}
	}
	if used == 0 {
		return "N/A", register, "NO"
	}
	return "N/A", register, "YES"
}

// components spells a mask with a space for each component that it lacks: "xy w".
func components(mask uint8) string {
	letters := []byte("xyzw")
	for i := range letters {
		if mask>>i&1 == 0 {
			letters[i] = ' '
		}
	}
	return string(letters)
}

// The fields of a signature element in metadata, and the tag of its mask of dynamically indexed components.
const (
	elementName          = 1
	elementIndices       = 4
	elementInterpolation = 5
	elementTags          = 10
	dynamicMaskTag       = 2
)

var interpolationColumn = []string{
	" ", "nointerpolation", "linear", "centroid", "noperspective", "noperspective centroid", "sample",
	"noperspective sample",
}

// describeSignatures writes the signatures as the module declares them.
func describeSignatures(w *writer, s *shader) {
	titles := []string{"Input", "Output", "Patch Constant"}
	switch s.profile {
	case dxil.Library.Profile():
		return
	case dxil.Mesh.Profile():
		titles = []string{"Input", "Vertex Output", "Primitive Output"}
	}
	for i, title := range titles {
		if elements := s.entry.At(dxil.EntrySignatures).At(i).List(); len(elements) > 0 {
			describeSignature(w, title, elements)
		}
	}
}

func describeSignature(w *writer, title string, elements []*bitcode.Metadata) {
	w.heading(title + " signature:")
	w.commentf(" Name                 Index             InterpMode DynIdx")
	w.commentf(" -------------------- ----- ---------------------- ------")
	for _, e := range elements {
		index := e.At(elementIndices).At(0).Uint()
		interpolation := nameIn(interpolationColumn, e.At(elementInterpolation).Uint(), invalid)
		dynamic := components(uint8(e.At(elementTags).Tagged(dynamicMaskTag).Uint()))
		name := padded(e.At(elementName).String(), 20)
		w.commentf(" %s %5d %22s   %4s", name, index, interpolation, strings.ReplaceAll(dynamic, " ", ""))
	}
}
