package feature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// Completions are what may replace the word before the cursor, best first.
type Completions struct {
	Replaces Range
	Items    []Completion
	// Incomplete is set if there are more, so that the editor asks again as more is typed.
	Incomplete bool
}

// A Completion is one suggestion.
type Completion struct {
	Text          string
	Kind          Kind
	Detail        string
	Documentation string
}

const (
	maxCompletions  = 500
	maxDetailLength = 120
	maxWordLength   = 4096
	targetPrefix    = `target("`
)

var wordBeingTyped = regexp.MustCompile(`target\("[\w.]*$|[%@!#]?[-\w$.]*$`)

// Complete returns the completions at a position.
func Complete(doc *Document, at Position) Completions {
	sc := scopeAt(doc, at)
	offset := sc.part.Offset(at)
	line := sc.m.Slice(sc.m.LineStart(sc.m.LineOf(offset)), offset)
	typed := wordBeingTyped.FindString(line[max(len(line)-maxWordLength, 0):])
	before := strings.TrimSpace(strings.TrimSuffix(line, typed))
	stmt, _ := sc.m.StmtAt(max(offset-1, 0))

	c := completer{scope: sc, typed: typed}
	c.Replaces = Range{Start: sc.part.Position(offset - len(typed)), End: sc.part.Position(offset)}
	switch {
	case endsInCommentOrString(before):
	case strings.HasPrefix(typed, "%") && strings.HasSuffix(before, "label"):
		c.offerLabels(stmt)
	case strings.HasPrefix(typed, "%"):
		c.offerValues(stmt)
		c.offerModuleNames()
	case strings.HasPrefix(typed, "@"):
		c.offerModuleNames()
		c.offerIntrinsics()
	case strings.HasPrefix(typed, "!") || strings.HasPrefix(typed, "#"):
		c.offerModuleNames()
	case before == "" || strings.HasSuffix(before, "="):
		c.offerMnemonics()
	default:
		c.offerHandleTypes(offset)
	}
	return c.Completions
}

func endsInCommentOrString(line string) bool {
	inString := false
	for _, r := range line {
		if r == ';' && !inString {
			return true
		}
		if r == '"' {
			inString = !inString
		}
	}
	return inString
}

type completer struct {
	scope
	Completions
	typed string
}

// offer adds an item if it starts as the typed word does, and holds the rest of it.
func (c *completer) offer(item Completion) {
	matches := item.Text != "" &&
		(c.typed == "" || item.Text[0] == c.typed[0] && strings.Contains(item.Text, c.typed[1:]))
	switch {
	case !matches:
	case len(c.Items) == maxCompletions:
		c.Incomplete = true
	default:
		item.Detail = clip(item.Detail, maxDetailLength)
		c.Items = append(c.Items, item)
	}
}

// offerMnemonics goes by the alphabet, which puts "call" before "callbr".
func (c *completer) offerMnemonics() {
	for _, mnemonic := range slices.Sorted(slices.Values(ir.Mnemonics())) {
		c.offer(Completion{Text: mnemonic, Kind: KindKeyword})
	}
}

// offerValues puts the nearest earlier values first. Only a phi can use a later one, or a label.
func (c *completer) offerValues(at *ir.Stmt) {
	fn := c.m.FunctionOf(at)
	if fn == nil {
		return
	}
	isPhi := at.Intended() == ir.Phi
	for _, s := range slices.Backward(fn.Locals()) {
		if s.Op != ir.Label && (isPhi || ir.Compare(s, at) < 0) {
			c.offer(Completion{Text: fn.NameOf(s), Kind: KindVariable, Detail: c.m.TypeOf(s).String()})
		}
	}
	if isPhi {
		c.offerLabels(at)
	}
}

func (c *completer) offerLabels(at *ir.Stmt) {
	fn := c.m.FunctionOf(at)
	if fn == nil {
		return
	}
	for _, block := range fn.Blocks() {
		c.offer(Completion{Text: fn.NameOf(block.Label), Kind: KindLabel, Detail: "label"})
	}
}

func (c *completer) offerModuleNames() {
	for s := range c.m.Visible() {
		if kind := kindOf(s); kind != noKind {
			c.offer(Completion{Text: s.Name, Kind: kind, Detail: s.Source(s.Span)})
		}
	}
}

// isListing reports whether the module is in DXIL's old syntax, which has neither our intrinsics nor target types.
func (c *completer) isListing() bool { return c.m.TypedPointers }

func (c *completer) offerIntrinsics() {
	if c.isListing() {
		return
	}
	for _, in := range dxil.Intrinsics() {
		name := "@llvm." + in.Name
		if c.m.Lookup(name) == nil {
			detail := signatureText("", in.Params)
			c.offer(Completion{Text: name, Kind: KindFunction, Detail: detail, Documentation: in.Summary})
		}
	}
}

func (c *completer) offerHandleTypes(offset int) {
	if c.isListing() {
		return
	}
	const closing = `")` // which the editor may have typed for the user
	following := c.m.Slice(offset, min(offset+len(closing), c.m.Len()))
	if strings.HasPrefix(c.typed, targetPrefix) && following == closing {
		c.Replaces.End.Character += len(closing)
	}
	for _, form := range dxil.HandleTypes() {
		text := fmt.Sprintf("target(%q, %s)", form.Name, form.Example)
		parameters := strings.Join(slices.Concat(form.Types, form.Ints), ", ")
		c.offer(Completion{Text: text, Kind: KindType, Detail: parameters})
	}
}
