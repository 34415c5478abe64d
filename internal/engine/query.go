package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/dxil"
)

// A Query asks who uses a register, a resource of some name, or a member of some name.
type Query struct {
	text       string
	isRegister bool
	class      dxil.Class
	register   uint32
	space      uint32
}

var (
	registerPattern = regexp.MustCompile(`(?i)^([tubs]|cb)(\d+)(?:\s*,\s*space(\d+))?$`)
	almostRegister  = regexp.MustCompile(`(?i)^[a-z]?-?\d+$`)
)

// ParseQuery reads a name, or a register such as t10 or t10,space1. As in HLSL, the default space is 0.
func ParseQuery(text string) (*Query, error) {
	q := &Query{text: strings.TrimSpace(text)}
	match := registerPattern.FindStringSubmatch(q.text)
	if match == nil {
		if q.text == "" || strings.ContainsAny(q.text, ", ") {
			return nil, q.unknownRegister()
		}
		return q, nil
	}
	register, registerErr := strconv.ParseUint(match[2], 10, 32)
	space, spaceErr := strconv.ParseUint("0"+match[3], 10, 32)
	if errors.Join(registerErr, spaceErr) != nil {
		return nil, fmt.Errorf("unknown register %q: registers and spaces end at %d", q.text, uint32(dxil.MaxRegister))
	}
	for class := range dxil.ClassCount {
		if strings.EqualFold(class.Letter(), match[1]) || strings.EqualFold(class.IDPrefix(), match[1]) {
			q.class = class
		}
	}
	q.isRegister = true
	q.register = uint32(register)
	q.space = uint32(space)
	return q, nil
}

func (q *Query) String() string { return q.text }

func (q *Query) unknownRegister() error {
	return fmt.Errorf("unknown register %q: write t, u, b or s and a number, as in t10 or t10,space1", q.text)
}

// Misspelling returns an error if a query that matched nothing looks meant as a register, as x10 does.
// That cannot be told sooner, since a resource may have such a name.
func (q *Query) Misspelling() error {
	if !q.isRegister && almostRegister.MatchString(q.text) {
		return q.unknownRegister()
	}
	return nil
}

func (q *Query) holds(r *analysis.Resource) bool {
	return q.isRegister && r.Bound && r.Class == q.class && r.Space == q.space &&
		r.Lower <= q.register && uint64(q.register) <= r.Upper()
}

func (q *Query) matches(s *Shader, r *analysis.Resource) bool {
	if q.isRegister {
		return q.holds(r)
	}
	return r.Name == q.text || q.namesUsedMember(s.membersOf(r))
}

func (q *Query) namesUsedMember(members []Member) bool {
	return slices.ContainsFunc(members, func(m Member) bool {
		return m.Used && (m.Name == q.text || q.namesUsedMember(m.Members))
	})
}

// accessesOf returns the kinds of the accesses that may reach a resource, or the register of it that is asked for.
func (q *Query) accessesOf(s *Shader, r *analysis.Resource) (kinds []string) {
	reaches := func(t analysis.Target) bool {
		index, isKnown := t.Index()
		return t.Resource == r && (!q.isRegister || !isKnown || int64(r.Lower)+index == int64(q.register))
	}
	for _, access := range s.Accesses() {
		kind := access.Kind.String()
		if slices.ContainsFunc(access.Targets, reaches) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}
