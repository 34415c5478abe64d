package debuginfo

import (
	"strings"

	"dxil-lsp/internal/ir"
)

// readEmbedded returns the string of each source that the module carries, by its normalised name. They are in
//
//	!dx.source.contents = !{!7}
//	!7 = !{!"blur.hlsl", !"Texture2D In;\0A..."}
//
// or, from clang -gembed-source, in the field "source" of each DIFile.
func (x *Index) readEmbedded() map[string]ir.Value {
	texts := map[string]ir.Value{}
	for _, list := range []string{"!llvm.dbg.contents", "!dx.source.contents"} { // the first is older DXC's
		for _, entry := range x.module.Node(list) {
			if pair := x.module.Tuple(&entry); len(pair) == 2 {
				texts[normalize(pair[0].StringText())] = pair[1]
			}
		}
	}
	for s := range x.module.TopLevel() {
		if !isFileNode(s) {
			continue
		}
		file := x.module.Specialized(s.Args[0])
		if text := file.Field("source"); text.Kind == ir.String && text.Text != `""` {
			texts[normalize(file.Text("filename"))] = text
		}
	}
	return texts
}

func isFileNode(s *ir.Stmt) bool {
	return s.Op == ir.Metadata && strings.HasPrefix(s.Args[0].Text, "!DIFile(")
}
