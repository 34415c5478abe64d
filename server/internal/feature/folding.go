package feature

import (
	"strings"

	"dxil-lsp/internal/ir"
)

// A Fold is some lines that can be hidden behind the first of them.
type Fold struct {
	First, Last int
	IsComment   bool
}

// Folds returns the folds of parts, leading comments, functions, blocks, and runs of one kind of entity.
func Folds(doc *Document) []Fold {
	var f folder
	for _, part := range doc.Parts {
		f.scope = scopeOf(doc, part)
		if part.ID.Name != "" {
			f.add(Fold{First: part.Line, Last: part.Range().End.Line})
		} else {
			f.foldLeadingComments()
		}
		for _, fn := range part.Module.Functions {
			f.foldFunction(fn)
		}
		f.foldRuns()
	}
	return f.folds
}

type folder struct {
	scope
	folds []Fold
}

func (f *folder) add(fold Fold) {
	if fold.Last > fold.First {
		f.folds = append(f.folds, fold)
	}
}

func (f *folder) foldStmts(first, last *ir.Stmt) {
	f.add(Fold{First: f.part.StmtLine(first), Last: f.part.StmtEndLine(last)})
}

func (f *folder) foldLeadingComments() {
	end := len(strings.TrimRight(f.m.LeadingComments(), " \t\r\n"))
	f.add(Fold{First: f.part.Line, Last: f.part.Position(end).Line, IsComment: true})
}

func (f *folder) foldFunction(fn *ir.Function) {
	blocks := fn.Blocks()
	if len(blocks) == 0 {
		return
	}
	f.foldStmts(fn.Header, lastOf(fn, len(blocks)-1))
	if len(blocks) == 1 {
		return
	}
	for b, block := range blocks {
		f.add(Fold{First: f.nameRange(block.Label).Start.Line, Last: f.part.StmtEndLine(lastOf(fn, b))})
	}
}

// foldRuns folds types, globals, declarations, attribute groups and metadata, which take a line each.
func (f *folder) foldRuns() {
	var first, last *ir.Stmt
	endRun := func() {
		if first != nil && first.Op != ir.Define {
			f.foldStmts(first, last)
		}
	}
	for s := range f.m.TopLevel() {
		if first == nil || s.Op != first.Op {
			endRun()
			first = s
		}
		last = s
	}
	endRun()
}
