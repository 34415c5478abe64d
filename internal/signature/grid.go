package signature

// A grid is the rows of one stream, with the rules by which elements may share them (DXC's DxilSignatureAllocator).
type grid struct {
	rows     []row
	native16 bool // 16-bit components are that wide, and cannot share a row with others
}

type row struct {
	ranks         [MaxColumns]rank
	interpolation Interpolation
	isNarrow      bool
	links         links
	hasFixedLinks bool // it holds a system value, which keeps further arrays out
}

// A rank orders the components of a row: it may not fall from left to right.
type rank uint8

const (
	vacant rank = iota
	dataRank
	systemRank
	generatedRank
)

// links say whether an array joins a row to its neighbours, so that it can be indexed.
type links uint8

const (
	toPrevious links = 1 << iota
	toNext
)

// A piece is what a grid needs to know of an element.
type piece struct {
	role          Role
	interpolation Interpolation
	rows, columns int
	is16Bit       bool
}

// A cell is where the first component of a piece lies.
type cell struct{ row, column int }

func pieceOf(e *Element) piece {
	return piece{e.Role(), e.Interpolation, e.Rows, e.Columns, e.Scalar().Bits == 16}
}

func (p piece) rank() rank {
	switch p.role {
	case Data:
		return dataRank
	case Generated:
		return generatedRank
	}
	return systemRank
}

func (p piece) linksOfRow(i int) (l links) {
	if i > 0 {
		l |= toPrevious
	}
	if i < p.rows-1 {
		l |= toNext
	}
	return l
}

func (p piece) forbidsIndexing() bool { return p.role == Interpreted || p.role == Generated }

// conflict says why a piece cannot lie at a cell, or returns "".
func (g *grid) conflict(p piece, at cell) string {
	if at.row < 0 || at.column < 0 || at.row+p.rows > len(g.rows) || at.column+p.columns > MaxColumns {
		return "lies outside the signature's rows and columns"
	}
	for i := range p.rows {
		r := &g.rows[at.row+i]
		if r.ranks == [MaxColumns]rank{} {
			continue
		}
		if fault := r.columnConflict(p, at.column); isFault(fault) {
			return fault
		}
		switch {
		case !r.admitsLinks(p, p.linksOfRow(i)):
			return "makes a system value share a row with an array"
		case r.interpolation != Undefined && r.interpolation != p.interpolation:
			return "shares a row with another interpolation mode"
		case g.native16 && r.isNarrow != p.is16Bit:
			return "shares a row with components of another width"
		}
	}
	return ""
}

func (r *row) columnConflict(p piece, start int) string {
	for column, held := range r.ranks {
		isLeft, isRight := column < start, column >= start+p.columns
		switch {
		case held == vacant:
		case !isLeft && !isRight:
			return "overlaps another element"
		case isLeft && held > p.rank(), isRight && held < p.rank():
			return "breaks the order within a row: data, then system values, then system-generated values"
		}
	}
	return ""
}

func (r *row) admitsLinks(p piece, wanted links) bool {
	switch {
	case p.forbidsIndexing() && r.links != 0:
		return false
	case r.hasFixedLinks && wanted&^r.links != 0:
		return false
	}
	return p.role != Tessellation || r.links&^wanted == 0
}

func (g *grid) put(p piece, at cell) {
	for i := range p.rows {
		r := &g.rows[at.row+i]
		r.interpolation = p.interpolation
		r.isNarrow = p.is16Bit
		r.links |= p.linksOfRow(i)
		r.hasFixedLinks = r.hasFixedLinks || p.forbidsIndexing() || p.role == Tessellation
		for column := range p.columns {
			r.ranks[at.column+column] = p.rank()
		}
	}
}

// firstFit returns the first cell that takes a piece, in reading order, among those neither above nor left of from.
func (g *grid) firstFit(p piece, from cell) (cell, bool) {
	for row := from.row; row < len(g.rows); row++ {
		for column := from.column; column < MaxColumns; column++ {
			if at := (cell{row, column}); !isFault(g.conflict(p, at)) {
				return at, true
			}
		}
	}
	return cell{}, false
}

// height returns the number of rows up to the last that is in use.
func (g *grid) height() int {
	height := len(g.rows)
	for height > 0 && g.rows[height-1].ranks == [MaxColumns]rank{} {
		height--
	}
	return height
}
