package ir

func parseAll(src string) []*Stmt {
	p := newParser(src)
	stmts := append(make([]*Stmt, 0, countLineBreaks(src)+2), p.leadingTrivia())
	for !p.done() {
		stmts = append(stmts, p.statement())
	}
	return stmts
}
