package member

import (
	"slices"
	"strings"

	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// usedPieces returns what a transfer writes, or what the code takes from its result.
func (r *Reader) usedPieces(t transfer) []piece {
	if t.written != nil {
		return t.written
	}
	return r.usedOf(t.stmt, t.piece, 0)
}

func (r *Reader) usedOf(s *ir.Stmt, p piece, depth int) (used []piece) {
	users := r.usersOf(s)
	if len(users) == 0 && !p.isLanes { // as in a test, which reads for the sake of reading
		return []piece{p}
	}
	for _, user := range users {
		switch {
		case s.Op == ir.ExtractValue && r.isUnusedJoin(user, 0):
		case depth < ir.MaxNesting && isExtraction(user):
			if member, ok := r.extract(p, user); ok {
				used = append(used, r.usedOf(user, member, depth+1)...)
			}
		case depth < ir.MaxNesting && convertsLanes(user):
			used = append(used, r.usedOf(user, p, depth+1)...)
		case user.Op == ir.ShuffleVector && user.Args[1].Kind == ir.Undef && user.Args[2].Kind != ir.Splat:
			used = append(used, r.shuffled(p, &user.Args[2])...)
		default:
			return []piece{p}
		}
	}
	return used
}

// isUnusedJoin recognises what DXC leaves of a 64-bit lane that nothing reads. It still puts the words together:
//
//	%high = shl i64 %upper, 32
//	%lane = or i64 %lower, %high
func (r *Reader) isUnusedJoin(s *ir.Stmt, depth int) bool {
	const longestJoin = 3 // zext, shl, or
	isUsed := func(user *ir.Stmt) bool { return !r.isUnusedJoin(user, depth+1) }
	return depth < longestJoin && r.joinsWords(s) && !slices.ContainsFunc(r.usersOf(s), isUsed)
}

func (r *Reader) joinsWords(s *ir.Stmt) bool {
	if s.Op == ir.Call {
		op := dxil.OpOf(s)
		return op != nil && op.Code == dxil.OpMakeDouble
	}
	return (s.Op == ir.ZExt || s.Op == ir.Shl || s.Op == ir.Or) && r.module.TypeOf(s) == ir.I64
}

func convertsLanes(s *ir.Stmt) bool {
	return s.Op.IsNumericCast() && s.Args[0].Type.Kind == ir.KindVector
}

func isExtraction(s *ir.Stmt) bool {
	return s.Op == ir.ExtractValue || s.Op == ir.ExtractElement && s.Args[1].Kind == ir.IntLiteral
}

func (r *Reader) shuffled(vector piece, mask *ir.Value) (used []piece) {
	picks := mask.Elems()
	if mask.Kind == ir.Zero {
		picks = []ir.Value{{Kind: ir.Zero, Type: ir.I32}}
	}
	for i := range picks {
		index, isDefined := picks[i].Int()
		if lane, ok := r.memberOf(vector, index); ok && isDefined {
			used = append(used, lane)
		}
	}
	return used
}

// usersOf indexes a whole function at once, since those who ask go on to ask about every access.
func (r *Reader) usersOf(s *ir.Stmt) []*ir.Stmt {
	r.mu.Lock()
	defer r.mu.Unlock()
	fn := r.module.FunctionOf(s)
	if r.users[fn] == nil {
		r.users[fn] = map[*ir.Stmt][]*ir.Stmt{}
		for _, user := range fn.Body() {
			for i := 0; !isDebugInfo(user) && i < len(user.Args); i++ {
				if used := definition(fn, &user.Args[i]); used != nil && r.mayHoldMembers(used) {
					r.users[fn][used] = append(r.users[fn][used], user)
				}
			}
		}
	}
	return r.users[fn][s]
}

func (r *Reader) mayHoldMembers(s *ir.Stmt) bool {
	return s.Op == ir.Load || s.Op == ir.Call || isExtraction(s) || convertsLanes(s) || r.joinsWords(s)
}

func isDebugInfo(s *ir.Stmt) bool {
	return s.Op == ir.DebugRecord || s.Op == ir.Call && strings.HasPrefix(s.Callee(), "@llvm.dbg.")
}
