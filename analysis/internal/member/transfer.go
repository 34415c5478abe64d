package member

import (
	"fmt"
	"slices"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A transfer is the data that an access moves, and where in the buffer that starts.
type transfer struct {
	stmt      *ir.Stmt
	addresses []address // one for each way in which the offset may have been computed; none if it is not known
	piece
	isRow   bool
	written []piece // nil if the access only reads
}

// A piece is a value that is moved, or a part of one.
type piece struct {
	offset, size int64
	t            *ir.Type // nil for mere bytes
	laneSize     int64    // the room that each of its scalars takes in the buffer
	isLanes      bool     // t is a struct with a field for each lane, as %dx.types.CBufRet.f32 is
}

// wordSize is the lane of a tbuffer and of a copy, whatever the members' types.
const wordSize = 4

// resultLanes is the number of fields of a %dx.types.ResRet that hold data. The status follows.
const resultLanes = 4

func (r *Reader) transferOf(access Access) (transfer, bool) {
	s, fn := access.Stmt, r.module.FunctionOf(access.Stmt)
	if fn == nil {
		return transfer{}, false
	}
	e := &evaluator{Reader: r, access: access, budget: maxSteps, cyclic: map[*ir.Stmt]bool{}}
	t := transfer{stmt: s}
	call := dxil.CallOf(s)
	switch {
	case s.Args[access.Operand].Type.Kind == ir.KindPointer:
		t.addresses = e.pointer(fn, &s.Args[access.Operand])
		r.measurePointerAccess(&t, call)
	case call.Operand("row") != nil:
		t.addresses = e.fromStart(fn, call.Operand("row"), dxil.RowSize)
		t.piece, t.isRow = r.rowPiece(r.module.TypeOf(s)), true
	case access.Kind == dxil.TBuffer && call.Operand("index") != nil:
		t.addresses = e.fromStart(fn, call.Operand("index"), dxil.RowSize)
		t.piece, t.isRow = piece{size: dxil.RowSize, t: r.module.TypeOf(s), laneSize: wordSize, isLanes: true}, true
	case elementOffset(call) != nil:
		t.addresses = e.fromStart(fn, elementOffset(call), 1)
		r.measureCall(&t, call)
	}
	return t, t.size > 0 && t.laneSize > 0
}

func elementOffset(call dxil.Call) *ir.Value {
	if call.Access() == dxil.Atomic {
		return call.Operand("coord1")
	}
	return call.Operand("offset")
}

func (r *Reader) measurePointerAccess(t *transfer, call dxil.Call) {
	s := t.stmt
	switch {
	case s.Op == ir.Load:
		t.piece = r.valuePiece(0, r.module.TypeOf(s))
		return
	case s.Op == ir.Store:
		t.piece = r.valuePiece(0, s.Args[0].Type)
	case s.Op.IsAtomic():
		t.piece = r.valuePiece(0, s.Args[1].Type)
	case call.Operand("length") != nil:
		length, _ := call.Operand("length").Uint32()
		t.piece = piece{size: int64(length), laneSize: wordSize}
	case call.Role == dxil.Interlocks:
		t.piece = r.valuePiece(0, r.module.TypeOf(s))
	}
	t.t, t.written = nil, []piece{t.piece}
}

func (r *Reader) measureCall(t *transfer, call dxil.Call) {
	if call.Access() == dxil.Read {
		t.piece = r.resultPiece(r.module.TypeOf(t.stmt))
		return
	}
	for lane, value := range storedValues(call) {
		stored := r.valuePiece(0, value.Type)
		stored.offset = int64(lane) * stored.laneSize
		if value.Kind != ir.Undef && isInMask(call, lane) {
			t.written = append(t.written, stored)
		}
	}
	if len(t.written) > 0 {
		first, last := t.written[0], t.written[len(t.written)-1]
		t.piece = piece{offset: first.offset, size: last.offset + last.size - first.offset, laneSize: first.laneSize}
	}
}

func storedValues(call dxil.Call) []*ir.Value {
	values := []*ir.Value{call.Operand("value")}
	for lane := range resultLanes {
		values = append(values, call.Operand(fmt.Sprint("value", lane)))
	}
	return slices.DeleteFunc(values, func(v *ir.Value) bool { return v == nil })
}

func isInMask(call dxil.Call, lane int) bool {
	if mask := call.Operand("mask"); mask != nil {
		bits, isConstant := mask.Uint32()
		return !isConstant || bits>>lane&1 != 0
	}
	return true
}

// valuePiece takes sizes from the data layout, in which a minimum-precision half has the four bytes of its slot.
func (r *Reader) valuePiece(offset int64, t *ir.Type) piece {
	if t.Scalar().Bits == 0 {
		return piece{offset: offset, size: r.data.Size(t), t: t, laneSize: wordSize}
	}
	laneSize := r.data.Size(t.Scalar())
	return piece{offset: offset, size: laneSize * int64(t.Lanes()), t: t, laneSize: laneSize}
}

func (r *Reader) rowPiece(t *ir.Type) piece {
	lanes := int64(len(r.module.Underlying(t).Fields))
	return piece{size: dxil.RowSize, t: t, laneSize: dxil.RowSize / max(lanes, 1), isLanes: true}
}

// resultPiece reads the result of a load: four lanes and a status, one value and a status, or one value.
func (r *Reader) resultPiece(t *ir.Type) piece {
	fields := r.module.Underlying(t).Fields
	if len(fields) == 0 {
		return r.valuePiece(0, t)
	}
	p := r.valuePiece(0, fields[0])
	p.t = t
	if len(fields) > resultLanes {
		p.size, p.isLanes = resultLanes*p.laneSize, true
	}
	return p
}

// extract returns the piece that an extractvalue or extractelement picks. It fails for a status or an unknown lane.
func (r *Reader) extract(p piece, s *ir.Stmt) (piece, bool) {
	for i := range s.Args[1:] {
		index, isConstant := s.Args[1+i].Int()
		if !isConstant {
			return piece{}, false
		}
		member, ok := r.memberOf(p, index)
		if !ok {
			return piece{}, false
		}
		p = member
	}
	return p, true
}

func (r *Reader) memberOf(p piece, index int64) (piece, bool) {
	if p.t == nil || index < 0 || index >= maxScalars {
		return piece{}, false
	}
	member := r.valuePiece(p.offset+r.data.Offset(p.t, index), r.module.Member(p.t, index))
	if p.isLanes {
		member.offset, member.size, member.laneSize = p.offset+index*p.laneSize, p.laneSize, p.laneSize
	}
	return member, member.size > 0 && member.offset+member.size <= p.offset+p.size
}
