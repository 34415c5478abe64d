package feature

import "context"

// Definition returns where the name at a position is defined, if it is.
func Definition(doc *Document, at Position) []Range {
	sc := scopeAt(doc, at)
	sym, _ := sc.symbolAt(sc.cursorAt(at))
	if sym.definition == nil {
		return nil
	}
	return []Range{sc.nameRange(sym.definition)}
}

// Creations returns the calls that create the handle at a position.
func Creations(ctx context.Context, doc *Document, at Position) ([]Range, error) {
	sc := scopeAt(doc, at)
	sym, _ := sc.symbolAt(sc.cursorAt(at))
	if sym.definition == nil {
		return nil, nil
	}
	v, err := sc.analyze(ctx)
	if err != nil {
		return nil, err
	}
	var ranges []Range
	for _, call := range v.CreationsOf(sym.definition) {
		ranges = append(ranges, sc.nameRange(call))
	}
	return ranges, nil
}

// A Reference is one place where a name is written.
type Reference struct {
	Range   Range
	Defines bool
}

// References returns every place where the name at a position is written.
func References(doc *Document, at Position) []Reference {
	sc := scopeAt(doc, at)
	sym, found := sc.symbolAt(sc.cursorAt(at))
	if !found {
		return nil
	}
	var references []Reference
	for _, o := range sc.occurrencesOf(sym) {
		references = append(references, Reference{sc.part.RangeOf(o.stmt, o.span), o.defines})
	}
	return references
}
