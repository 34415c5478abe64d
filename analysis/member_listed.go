package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/internal/dxil"
)

// A member is a field of a cbuffer or of a structured buffer's element, as the comments of a listing give it.
type member struct {
	name         string
	declaredType string
	offset       int64 // from the start of the buffer or element, in its first array element
	dimensions   []int64
	fields       []member
}

var listedType = regexp.MustCompile(`(row_major )?.*?(double|int64_t|half|16_t|[a-z]+)([1-4])?(?:x([1-4]))?$`)

// shape returns the size of a member's scalars, and its vectors as they lie in memory.
func (m *member) shape() (scalar, lanes, vectors int64) {
	parts := listedType.FindStringSubmatch(m.declaredType)
	if parts == nil {
		return 4, 1, 1
	}
	scalar = 4
	if strings.Contains(m.declaredType, "double") || strings.Contains(m.declaredType, "64_t") {
		scalar = 8
	} else if strings.Contains(m.declaredType, "half") || strings.Contains(m.declaredType, "16_t") {
		scalar = 2
	}
	rows, _ := strconv.ParseInt(parts[3], 10, 8)
	columns, _ := strconv.ParseInt(parts[4], 10, 8)
	if parts[1] != "" {
		rows, columns = columns, rows
	}
	return scalar, max(rows, 1), max(columns, 1)
}

// extent returns the size of one array element of a member, and the distance between elements.
func (m *member) extent(inRows bool) (size, stride int64) {
	roundUp := func(n int64) int64 {
		if inRows {
			return (n + dxil.RowSize - 1) / dxil.RowSize * dxil.RowSize
		}
		return n
	}
	if m.fields == nil {
		scalar, lanes, vectors := m.shape()
		size = roundUp(scalar*lanes)*(vectors-1) + scalar*lanes
	}
	for i := range m.fields {
		size = max(size, m.fields[i].offset-m.offset+m.fields[i].wholeSize(inRows))
	}
	return size, max(roundUp(size), 1)
}

func (m *member) wholeSize(inRows bool) int64 {
	size, stride := m.extent(inRows)
	count := int64(1)
	for _, n := range m.dimensions {
		count *= n
	}
	return stride*(count-1) + size
}

func listedPath(members []member, offset, size int64, inRows bool) string {
	i := slices.IndexFunc(members, func(m member) bool { return m.offset <= offset && offset < m.offset+m.wholeSize(inRows) })
	if i < 0 {
		return ""
	}
	m := &members[i]
	elementSize, stride := m.extent(inRows)
	within, indices := (offset-m.offset)%stride, ""
	for flat, d := (offset-m.offset)/stride, len(m.dimensions)-1; d >= 0; d-- {
		indices, flat = fmt.Sprintf("[%d]", flat%m.dimensions[d])+indices, flat/m.dimensions[d]
	}
	path := "." + m.name + indices
	scalar, lanes, vectors := m.shape()
	switch {
	case within == 0 && size >= elementSize:
		return path
	case m.fields != nil:
		return path + listedPath(m.fields, m.offset+within, size, inRows)
	case vectors == 1:
		return path + swizzle(within, size, scalar, lanes)
	case size != scalar:
		return path
	}
	vectorStride := (elementSize - scalar*lanes) / (vectors - 1)
	row, column := within%vectorStride/scalar, within/vectorStride
	if strings.HasPrefix(m.declaredType, "row_major") {
		row, column = column, row
	}
	return path + fmt.Sprintf("._m%d%d", row, column)
}
