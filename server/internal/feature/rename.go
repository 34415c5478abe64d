package feature

import (
	"errors"
	"fmt"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// PrepareRename returns the name at a position, or nil if there is none. It fails if the name cannot be changed.
func PrepareRename(doc *Document, at Position) (*Range, error) {
	sc := scopeAt(doc, at)
	sym, found, err := sc.renamableAt(at)
	if !found {
		return nil, err
	}
	return new(sc.part.RangeOf(sym.at.stmt, sym.at.span)), nil
}

// A Renaming is the edits that give something a new name.
type Renaming struct {
	Code []Edit
	// Checks do the same in the CHECK lines of a lit test, which the user may not want.
	Checks []Edit
}

// Rename changes the name at a position throughout its part. It returns nil if there is no name there.
func Rename(doc *Document, at Position, typed string) (*Renaming, error) {
	sc := scopeAt(doc, at)
	sym, found, err := sc.renamableAt(at)
	if !found {
		return nil, err
	}
	name, err := sc.newNameFor(sym, typed)
	if err != nil {
		return nil, err
	}
	r := renamer{scope: sc}
	r.rename(sym, name)
	if ir.IsNumbered(sym.name) && !ir.IsNumbered(name) {
		r.closeGap(sym)
	}
	return &Renaming{Code: r.edits, Checks: sc.renameInChecks(sym, name)}, nil
}

// renamableAt finds the name at a position, unless there is none, or an error says why it cannot be changed.
func (sc scope) renamableAt(at Position) (sym symbol, found bool, err error) {
	sym, found = sc.symbolAt(sc.cursorAt(at))
	if found {
		err = sc.checkRenamable(sym)
	}
	return sym, found && err == nil, err
}

func (sc scope) checkRenamable(sym symbol) error {
	switch {
	case sc.doc.IsReadOnly():
		return errors.New("this document is read-only")
	case hasFixedMeaning(sym.name):
		return errors.New("this name has a fixed meaning, and cannot be changed")
	case sym.definition == nil:
		return errors.New("this name is not defined")
	case sym.definition.IsBorrowed():
		return fmt.Errorf("this name is defined in another part, on line %d", sc.part.StmtLine(sym.definition)+1)
	case sym.at.form == ir.ImplicitComdat:
		return fmt.Errorf("this comdat is named on line %d; rename it there", sc.part.StmtLine(sym.definition)+1)
	}
	return nil
}

func hasFixedMeaning(name string) bool {
	isNamedMetadata := strings.HasPrefix(name, "!") && !ir.IsNumbered(name)
	return isNamedMetadata || dxil.IsOpName(name) ||
		strings.HasPrefix(name, "@llvm.") || strings.HasPrefix(name, "%dx.types.")
}

// newNameFor takes the user's text with or without its sigil and quotes.
func (sc scope) newNameFor(sym symbol, typed string) (string, error) {
	sigil := sym.name[:1]
	text := strings.TrimPrefix(strings.TrimSpace(typed), sigil)
	isNumber, needsNumber := ir.IsNumbered(sigil+text), strings.Contains("!#^", sigil)
	if len(text) >= 2 && strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`) {
		text = ir.Unquote(text)
	}
	name := ir.MakeName(sigil[0], text)
	switch {
	case text == "":
		return "", errors.New("the new name is empty")
	case needsNumber && !isNumber:
		return "", fmt.Errorf("a name that starts with %s must be a number", sigil)
	case needsNumber:
		name = sigil + text
	case isNumber:
		return "", errors.New("numbers are given out in order; choose a name with a letter in it")
	case sym.function == nil && hasFixedMeaning(name):
		return "", errors.New("that name has a fixed meaning")
	}
	taken := sc.m.Lookup(name)
	if sym.function != nil {
		taken = sym.function.Lookup(name)
	}
	if taken != nil && taken != sym.definition {
		return "", fmt.Errorf("that name is taken, on line %d", sc.part.StmtLine(taken)+1)
	}
	return name, nil
}

type renamer struct {
	scope
	edits []Edit
}

func (r *renamer) replace(s *ir.Stmt, span ir.Span, text string) {
	r.edits = append(r.edits, Edit{r.part.RangeOf(s, span), text})
}

func (r *renamer) rename(sym symbol, name string) {
	isWritten := false
	for _, o := range r.occurrencesOf(sym) {
		r.respell(o, name)
		isWritten = isWritten || o.defines
	}
	if !isWritten {
		r.writeName(sym.definition, name)
	}
	for ref := range sym.definition.Uses() {
		if ref.Form == ir.ImplicitComdat { // it would come to mean the comdat of the new name
			r.respell(mentionIn(sym.definition, ref), ref.Name)
		}
	}
}

// labelHeader is what stands before the number in the comment `; <label>:12`.
const labelHeader = "; <label>:"

// respell writes a name in the form that an occurrence needs.
func (r *renamer) respell(o occurrence, name string) {
	bare := name[1:]
	switch {
	case o.form == ir.ImplicitComdat:
		r.replace(o.stmt, o.span, "comdat("+name+")")
	case o.form == ir.LabelHeader && !ir.IsNumbered(name): // the comment becomes a label
		header := ir.Span{Start: o.span.Start - int32(len(labelHeader)), End: o.span.End}
		if !strings.HasPrefix(o.stmt.Trailer()[o.span.End-o.stmt.Span.End:], ":") {
			bare += ":"
		}
		r.replace(o.stmt, header, bare)
	case o.form == ir.LabelHeader, o.defines && o.stmt.Op == ir.Label:
		r.replace(o.stmt, o.span, bare)
	default:
		r.replace(o.stmt, o.span, name)
	}
}

// writeName names what had only its implicit number.
func (r *renamer) writeName(s *ir.Stmt, name string) {
	switch s.Op {
	case ir.Label:
		r.writeLabel(s, name)
	case ir.Param:
		r.replace(s, emptyAt(s.Span.End), " "+name)
	default:
		r.replace(s, emptyAt(s.Span.Start), name+" = ")
	}
}

// writeLabel puts a label in the margin, on a line of its own.
func (r *renamer) writeLabel(label *ir.Stmt, name string) {
	start := r.m.Offset(label) + int(label.Span.Start)
	lineStart := r.m.LineStart(r.m.LineOf(start))
	if strings.TrimSpace(r.m.Slice(lineStart, start)) == "" {
		start = lineStart
	}
	r.edits = append(r.edits, Edit{r.rangeBetween(start, start), name[1:] + ":" + r.part.LineBreak()})
}
