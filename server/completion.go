package server

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// maxCompletions bounds one answer; the client asks again as more is typed.
const maxCompletions = 500

var (
	wordBeingTyped = regexp.MustCompile(`target\("[\w.]*$|[%@!#]?[-\w$.]*$`)
	startOfAnOp    = regexp.MustCompile(`(^|=)\s*$`)
)

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	doc, err := documentIn(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	offset := doc.offset(params.Position)
	line := doc.m.Slice(doc.m.LineStart(doc.m.LineOf(offset)), offset)
	typed := wordBeingTyped.FindString(line)
	before := line[:len(line)-len(typed)]
	c := completer{document: doc, typed: typed, replaced: protocol.Range{Start: doc.position(offset - len(typed)), End: doc.position(offset)}}
	c.list.Items = []protocol.CompletionItem{}
	switch stmt, _ := doc.m.StmtAt(max(offset-1, 0)); {
	case isInComment(before):
	case strings.HasPrefix(typed, "%"):
		c.offerLocals(stmt, strings.HasSuffix(strings.TrimSpace(before), "label"))
	case strings.HasPrefix(typed, "@"):
		c.offerModuleNames()
		c.offerIntrinsics()
	case strings.HasPrefix(typed, "!") || strings.HasPrefix(typed, "#"):
		c.offerModuleNames()
	case startOfAnOp.MatchString(before):
		for _, mnemonic := range ir.Mnemonics() {
			c.offer(mnemonic, protocol.CompletionItemKindKeyword, "", "")
		}
	default:
		c.offerHandleTypes()
	}
	return &c.list, nil
}

func isInComment(line string) bool {
	for i, outside := range strings.Split(line, `"`) {
		if i%2 == 0 && strings.Contains(outside, ";") {
			return true
		}
	}
	return false
}

type completer struct {
	*document
	typed    string
	replaced protocol.Range
	list     protocol.CompletionList
}

// offer adds an item if it holds what was typed. Items keep the order in which they are offered.
func (c *completer) offer(text string, kind protocol.CompletionItemKind, detail, documentation string) {
	if text == "" { // of something without a name
		return
	} else if len(c.list.Items) == maxCompletions {
		c.list.IsIncomplete = true
		return
	}
	if c.typed != "" && (text[0] != c.typed[0] || !strings.Contains(text, c.typed[1:])) {
		return
	}
	item := protocol.CompletionItem{
		Label: text, Kind: kind, Detail: protocol.NewOptional(clip(detail, 120)), TextEdit: &protocol.TextEdit{Range: c.replaced, NewText: text},
		SortText: protocol.NewOptional(fmt.Sprintf("%04d", len(c.list.Items))),
	}
	if documentation != "" {
		item.Documentation = protocol.String(documentation)
	}
	c.list.Items = append(c.list.Items, item)
}

// offerLocals puts the nearest earlier values first. Only a phi can use a later one.
func (c *completer) offerLocals(at *ir.Stmt, wantsLabel bool) {
	if fn := c.m.FunctionOf(at); fn != nil {
		isPhi := at.Intended() == ir.Phi
		for _, s := range slices.Backward(fn.Locals()) {
			if !wantsLabel && s.Op != ir.Label && (isPhi || ir.Compare(s, at) < 0) {
				c.offer(fn.NameOf(s), protocol.CompletionItemKindVariable, c.m.TypeOf(s).String(), "")
			}
		}
		for _, block := range fn.Blocks() {
			if wantsLabel || isPhi {
				c.offer(fn.NameOf(block.Label), protocol.CompletionItemKindReference, "label", "")
			}
		}
	}
	if !wantsLabel {
		c.offerModuleNames()
	}
}

func (c *completer) offerModuleNames() {
	kinds := map[ir.Op]protocol.CompletionItemKind{
		ir.TypeDef:   protocol.CompletionItemKindStruct,
		ir.GlobalVar: protocol.CompletionItemKindVariable, ir.Alias: protocol.CompletionItemKindVariable,
		ir.Declare: protocol.CompletionItemKindFunction, ir.Define: protocol.CompletionItemKindFunction,
		ir.AttrGroup: protocol.CompletionItemKindProperty, ir.Metadata: protocol.CompletionItemKindConstant,
	}
	for s := range c.m.TopLevel() {
		if kinds[s.Op] != 0 {
			c.offer(s.Name, kinds[s.Op], s.Source(s.Span), "")
		}
	}
}

func (c *completer) offerIntrinsics() {
	if c.m.TypedPointers { // a listing: it declares the operations that it uses
		return
	}
	for _, in := range dxil.Intrinsics() {
		if name := "@llvm." + in.Name; c.m.Lookup(name) == nil {
			c.offer(name, protocol.CompletionItemKindFunction, "("+strings.Join(in.Params, ", ")+")", in.Summary)
		}
	}
}

func (c *completer) offerHandleTypes() {
	if strings.HasPrefix(c.typed, `target("`) { // the editor may have closed the quote and the bracket already
		rest := c.m.Line(int(c.replaced.End.Line))[c.offset(c.replaced.End)-c.m.LineStart(int(c.replaced.End.Line)):]
		if strings.HasPrefix(rest, `")`) {
			c.replaced.End.Character += 2
		}
	}
	for _, form := range dxil.HandleForms {
		parameters := strings.Join(slices.Concat(form.Types, form.Ints), ", ")
		c.offer(fmt.Sprintf("target(%q, %s)", form.Name, form.Example), protocol.CompletionItemKindClass, parameters, "")
	}
}
