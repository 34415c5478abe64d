package signature

import (
	"fmt"
	"slices"
)

// maxDistanceRows is how many rows clip and cull distances may have between them.
const maxDistanceRows = 2

// Pack gives a place to each element that needs one, and checks the places of those that have one already.
// It follows DXC's default, prefix-stable packing: an element's place depends only on the elements before it.
// The signature must have passed [Entry.Check].
func (s Signature) Pack(native16 bool) (problems []Problem) {
	for stream := range maxStreams {
		p := s.packer(stream, native16)
		p.placeRest()
		p.checkDistances()
		problems = append(problems, p.problems...)
	}
	return problems
}

// HasRoomForViewID reports whether a pixel shader's packed input leaves a component for a driver to pass the view in.
func (s Signature) HasRoomForViewID(native16 bool) bool {
	view := piece{role: Generated, interpolation: Constant, rows: 1, columns: 1}
	_, ok := s.packer(0, native16).firstFit(view, cell{})
	return ok
}

// Extent returns the number of components up to the last that an element occupies.
func (s Signature) Extent() (extent int) {
	for _, e := range s {
		if e.IsPlaced() {
			extent = max(extent, e.Component(e.Rows-1, e.Columns-1)+1)
		}
	}
	return extent
}

// A packer packs the elements of one stream.
type packer struct {
	grid
	elements Signature
	problems []Problem

	// Distances are packed apart, and each of their rows stands for a whole row that is reserved in the grid.
	distances grid
	reserved  []int
}

// packer returns a packer that holds the elements that have a place already.
func (s Signature) packer(stream int, native16 bool) *packer {
	p := &packer{
		grid:      grid{make([]row, MaxRows), native16},
		distances: grid{make([]row, maxDistanceRows), native16},
		elements:  slices.DeleteFunc(slices.Clone(s), func(e *Element) bool { return e.Stream != stream }),
	}
	for _, e := range p.elements {
		if e.statesPlace() {
			p.keep(e)
		}
	}
	return p
}

func (p *packer) keep(e *Element) {
	at := cell{e.StartRow, e.StartColumn}
	fault := p.conflict(pieceOf(e), at)
	switch {
	case !e.Role().IsPacked():
		fault = "cannot have a start row or column"
	case e.Role() == RenderTarget && at != targetCell(e):
		fault = "must start in column 0 of the row of its semantic index"
	}
	if isFault(fault) {
		p.problems = append(p.problems, e.problem(fault))
		return
	}
	p.put(pieceOf(e), at)
}

func targetCell(e *Element) cell { return cell{row: e.Indices[0]} }

func (p *packer) placeRest() {
	for _, e := range p.elements {
		if e.statesPlace() || !e.Role().IsPacked() {
			continue
		}
		at, ok := p.place(e)
		switch {
		case ok:
			e.StartRow = at.row
			e.StartColumn = at.column
		case e.Role() == ClipCull:
			p.rejectDistance(e)
		default:
			p.problems = append(p.problems, e.problem(fmt.Sprintf("does not fit in the signature's %d rows", MaxRows)))
		}
	}
}

func (p *packer) place(e *Element) (cell, bool) {
	var from cell
	switch role := e.Role(); {
	case role == ClipCull:
		return p.placeDistance(pieceOf(e))
	case role == RenderTarget:
		from = targetCell(e)
	case role == Tessellation && e.Rows > 1:
		from.column = MaxColumns - 1 // which leaves the most room for data, since that must lie to its left
	case e.Point == vertexInput:
		from.row = p.height() // the input assembler fills a row from one element
	}
	at, ok := p.firstFit(pieceOf(e), from)
	if ok {
		p.put(pieceOf(e), at)
	}
	return at, ok
}

func (p *packer) placeDistance(distance piece) (cell, bool) {
	at, ok := p.distances.firstFit(distance, cell{})
	if !ok || !p.reserve(distance, at.row+distance.rows) {
		return cell{}, false
	}
	isSplit := distance.rows > 1 && p.reserved[1] != p.reserved[0]+1
	if isSplit {
		return cell{}, false
	}
	p.distances.put(distance, at)
	return cell{p.reserved[at.row], at.column}, true
}

// reserve sets aside rows of the grid until distances have count of them.
func (p *packer) reserve(distance piece, count int) bool {
	if count <= len(p.reserved) {
		return true
	}
	whole := distance
	whole.rows = count - len(p.reserved)
	whole.columns = MaxColumns
	at, ok := p.firstFit(whole, cell{})
	if !ok {
		return false
	}
	p.put(whole, at)
	for i := range whole.rows {
		p.reserved = append(p.reserved, at.row+i)
	}
	return true
}

// checkDistances counts the rows of distances, since those that came with a place have none reserved.
func (p *packer) checkDistances() {
	rows := map[int]bool{}
	for _, e := range p.elements {
		if e.Role() != ClipCull || !e.IsPlaced() {
			continue
		}
		for i := range e.Rows {
			rows[e.StartRow+i] = true
		}
		if len(rows) > maxDistanceRows {
			p.rejectDistance(e)
			return
		}
	}
}

func (p *packer) rejectDistance(e *Element) {
	fault := fmt.Sprintf("does not fit in the %d rows that clip and cull distances may have", maxDistanceRows)
	p.problems = append(p.problems, e.problem(fault))
}
