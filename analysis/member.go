package analysis

import (
	"fmt"
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// MemberOf names what an instruction reads or writes within a cbuffer or a structured buffer's element, such as "lights[2].color.x".
// For an extractvalue it names the lane of the row or load that it picks. It returns "" if that is not certain.
func (a *Result) MemberOf(s *ir.Stmt) string {
	fn, lane := a.Module.FunctionOf(s), int64(-1)
	if fn == nil {
		return ""
	}
	laneType := a.Module.TypeOf(s)
	if s.Op == ir.ExtractValue {
		lane, _ = s.Args[1].Int()
		isLanes := s.Args[0].Type.Kind == ir.KindNamed && (lane < 4 || strings.Contains(s.Args[0].Type.Name, "CBufRet"))
		if s = fn.Lookup(s.Args[0].Text); s == nil || !s.Op.IsCall() || !isLanes && !strings.Contains(s.Callee(), "cbufferrow") {
			return ""
		}
	}
	access, ok := a.AccessBy(s)
	target, isOne := access.OnlyResource()
	if !ok || !isOne || target.Shape().Kind != dxil.CBuffer && target.Shape().Kind != dxil.StructuredBuffer {
		return ""
	}
	if element := target.Shape().ElementType(); element != nil && dxil.IsLayout(element) {
		return "" // its arrays do not lie as their types say
	}
	offset, size, ok := a.accessedBytes(fn, access, target.Shape().Kind)
	if !ok || lane < 0 && size == 0 {
		return ""
	}
	if lane >= 0 {
		size = a.r.layout.StoreSize(laneType)
		if offset += lane * size; size == 2 && !strings.HasSuffix(s.Callee(), "16") && target.Resource.Record != nil {
			return ""
		}
	}
	return Printable(strings.TrimPrefix(a.pathTo(target, offset, size), "."))
}

// accessedBytes returns the constant offset of an access, and its size unless it reads a whole row.
func (a *Result) accessedBytes(fn *ir.Function, access Access, kind dxil.Kind) (offset, size int64, ok bool) {
	s, after := access.Stmt, access.Stmt.Args[access.Operand+1:]
	switch op := newClassifier(a.Module).opOf(s); {
	case s.Op == ir.Load || s.Op == ir.Store:
		offset, ok = a.pointerOffset(fn, &s.Args[access.Operand], kind)
		if s.Op == ir.Load {
			return offset, a.r.layout.StoreSize(a.Module.TypeOf(s)), ok
		}
		return offset, a.r.layout.StoreSize(s.Args[0].Type), ok
	case op == nil:
	case op.Code == dxil.OpCBufferLoadLegacy && len(after) > 0:
		offset, ok = after[0].Int()
		return offset * dxil.RowSize, 0, ok
	case kind == dxil.StructuredBuffer && (op.Access == dxil.Read || op.Access == dxil.Write) && len(after) > 1:
		offset, ok = after[1].Int()
		for i := 2; op.Access == dxil.Write && i < min(len(after), 6); i++ {
			if after[i].Kind != ir.Undef {
				size += a.r.layout.StoreSize(after[i].Type)
			}
		}
		if t := a.Module.TypeOf(s); t.Kind == ir.KindStruct && len(t.Fields) > 0 {
			size = a.r.layout.StoreSize(t.Fields[0])
		}
		return offset, size, ok
	}
	return 0, 0, false
}

func (c *classifier) opOf(s *ir.Stmt) *dxil.Op {
	if !s.Op.IsCall() {
		return nil
	}
	return c.calleeOf(s).op
}

// pointerOffset sums constant offsets back to getpointer or to a cbuffer member's global.
func (a *Result) pointerOffset(fn *ir.Function, v *ir.Value, kind dxil.Kind) (offset int64, ok bool) {
	for range ir.MaxNesting {
		s := v.Expr
		if v.Kind == ir.LocalName {
			s = fn.Lookup(v.Text)
		} else if i := slices.IndexFunc(a.r.cbufferMembers, func(m CBufferMember) bool { return m.Global == v.Text }); i >= 0 {
			return offset + a.r.cbufferMembers[i].Offset, true
		}
		switch {
		case s != nil && s.Op == ir.GetElementPtr:
			for i, t := 1, ir.ArrayOf(0, s.Elem); i < len(s.Args); i++ {
				index, isConstant := s.Args[i].Int()
				if !isConstant || dxil.IsLayout(t) {
					return 0, false
				}
				offset, t = offset+a.r.layout.Offset(t, index), a.Module.Member(t, index)
			}
			v = &s.Args[0]
		case s == nil || !strings.HasPrefix(dxil.IntrinsicName(s.Callee()), "dx.resource.get"):
			return 0, false
		case kind == dxil.CBuffer && len(s.Args) > 2:
			base, isConstant := s.Args[2].Int()
			return offset + base, isConstant
		default:
			return offset, true
		}
	}
	return 0, false
}

func (a *Result) pathTo(t Target, offset, size int64) string {
	resource := t.Resource
	if resource.members != nil {
		return strings.TrimPrefix(listedPath(resource.members, offset, size, resource.Kind == dxil.CBuffer), ".$Element")
	}
	for _, m := range a.r.cbufferMembers {
		v := a.r.addresses[m.Global]
		if v != nil && len(v.targets) > 0 && v.targets[0].Resource == resource && m.Offset <= offset && offset < m.Offset+a.r.layout.Size(m.Type) {
			return ir.NameText(m.Global) + a.typedPath(m.Type, offset-m.Offset, size)
		}
	}
	element := t.Shape().ElementType()
	if element == nil && t.Shape().Type != nil && t.Shape().Kind == dxil.StructuredBuffer && !strings.Contains(t.Shape().Type.Name, "matrix") {
		// DXC's layout pads vectors where a structured buffer does not, so only trust a type of the right size.
		if element = a.Module.Member(t.Shape().Type, 0); a.r.layout.Size(element) != int64(t.Shape().Bytes) {
			return ""
		}
	}
	if element == nil {
		return ""
	}
	return a.typedPath(element, offset, size)
}

// typedPath names a member by position, since IR types have no field names: ".field1[2].x".
func (a *Result) typedPath(t *ir.Type, offset, size int64) (path string) {
	m, layout := a.Module, a.r.layout
	for range ir.MaxNesting {
		if offset == 0 && size >= layout.StoreSize(t) || offset < 0 {
			break
		}
		body := m.Underlying(t)
		if body.Kind == ir.KindVector {
			return path + swizzle(offset, size, layout.Size(body.Elem), body.Len)
		}
		if stride, element := a.arrayElement(body); stride > 0 {
			path, t, offset = path+fmt.Sprintf("[%d]", offset/stride), element, offset%stride
			continue
		}
		fields := FieldsOf(m, layout, t)
		i := slices.IndexFunc(fields, func(f Field) bool { return f.Offset <= offset && offset < f.Offset+layout.Size(f.Type) })
		if i < 0 {
			break
		}
		path, t, offset = path+fmt.Sprintf(".field%d", i), fields[i].Type, offset-fields[i].Offset
	}
	return path
}

// arrayElement also knows the array of a cbuffer: <{ [N-1 x <{ T, padding }>], T }>.
func (a *Result) arrayElement(t *ir.Type) (stride int64, element *ir.Type) {
	if t.Kind == ir.KindArray {
		return a.r.layout.Size(t.Elem), t.Elem
	}
	if t.Packed && len(t.Fields) == 2 && t.Fields[0].Kind == ir.KindArray {
		if padded := t.Fields[0].Elem; len(padded.Fields) == 2 && padded.Fields[0] == t.Fields[1] && dxil.IsPadding(padded.Fields[1]) {
			return a.r.layout.Size(padded), t.Fields[1]
		}
	}
	return 0, nil
}

func swizzle(offset, size, laneSize, lanes int64) string {
	if laneSize == 0 || offset < 0 || offset+size > laneSize*lanes || size >= laneSize*lanes {
		return ""
	}
	first := offset / laneSize
	if lanes > 4 {
		return fmt.Sprintf("[%d]", first)
	}
	return "." + "xyzw"[first:min(first+max(size/laneSize, 1), lanes)]
}
