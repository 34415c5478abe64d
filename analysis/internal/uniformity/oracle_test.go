package uniformity_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dxil-lsp/analysis/internal/uniformity"
	"dxil-lsp/internal/dxil"
	"dxil-lsp/internal/ir"
)

// A program is written as unoptimised IR and built as closures at once, so that it can be run lane by lane.
// Its variables are a few that it assigns, the thread ID, and a uniform salt that differs on each trip of a loop.
type program struct {
	*rand.Rand
	text             strings.Builder
	names, questions int
}

const (
	assignable = 4
	threadID   = assignable
	salt       = assignable + 1
)

type lane struct {
	variables [salt + 1]uint32
	trips     string            // of each loop around the running statement
	answers   map[string]uint32 // shared by a wave: by question and trips
	*tally
}

// A tally is what all runs have shown, by question.
type tally struct {
	differs    map[int]bool
	agreements map[int]int
}

// A statement returns how it ends: "", "break", "continue" or "return".
type statement func(*lane) string

func (p *program) emit(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

func (p *program) name() string {
	p.names++
	return fmt.Sprint("n", p.names)
}

func (p *program) value(format string, args ...any) string {
	name := "%" + p.name()
	p.emit("  %s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (p *program) expression() (string, func(*lane) uint32) {
	x, factor := p.IntN(salt), p.Uint32()>>1|1
	sum := p.value("add i32 %s, %s", p.value("load i32, ptr %%v%d", x), p.value("load i32, ptr %%v%d", salt))
	evaluate := func(l *lane) uint32 { return (l.variables[x] + l.variables[salt]) * factor }
	return p.value("mul i32 %s, %d", sum, factor), evaluate
}

func (p *program) branch(then, otherwise string) func(*lane) bool {
	name, evaluate := p.expression()
	p.emit("  br i1 %s, label %%%s, label %%%s\n%[2]s:", p.value("icmp slt i32 %s, 0", name), then, otherwise)
	return func(l *lane) bool { return int32(evaluate(l)) < 0 }
}

func (p *program) block(depth int, jumps map[string]string) statement {
	statements := make([]statement, 2+p.IntN(3))
	for i := range statements {
		statements[i] = p.statement(depth, jumps)
	}
	return func(l *lane) (ending string) {
		for i := 0; i < len(statements) && ending == ""; i++ {
			ending = statements[i](l)
		}
		return ending
	}
}

func (p *program) statement(depth int, jumps map[string]string) statement {
	switch choice := p.IntN(10); {
	case choice < 2 && depth > 0:
		return p.choice(depth, jumps)
	case choice < 4 && depth > 0:
		return p.loop(depth)
	case choice < 5:
		return p.jump(jumps)
	case choice < 8:
		return p.question()
	}
	name, evaluate := p.expression()
	variable := p.IntN(assignable)
	p.emit("  store i32 %s, ptr %%v%d", name, variable)
	return func(l *lane) string {
		l.variables[variable] = evaluate(l)
		return ""
	}
}

func (p *program) choice(depth int, jumps map[string]string) statement {
	otherwise, join := p.name(), p.name()
	holds := p.branch(p.name(), otherwise)
	first := p.block(depth-1, jumps)
	p.emit("  br label %%%s\n%s:", join, otherwise)
	second := p.block(depth-1, jumps)
	p.emit("  br label %%%s\n%[1]s:", join)
	return func(l *lane) string {
		if holds(l) {
			return first(l)
		}
		return second(l)
	}
}

func (p *program) jump(jumps map[string]string) statement {
	ending := []string{"break", "continue", "return"}[p.IntN(3)]
	if jumps[ending] == "" {
		ending = "return"
	}
	next := p.name()
	holds := p.branch(p.name(), next)
	p.emit("  br label %%%s\n%s:", jumps[ending], next)
	return func(l *lane) string {
		if holds(l) {
			return ending
		}
		return ""
	}
}

func (p *program) loop(depth int) statement {
	const trips, scramble = 3, 1640531527
	counter, header, latch, after := p.value("alloca i32"), p.name(), p.name(), p.name()
	outside := p.value("load i32, ptr %%v%d", salt)
	p.emit("  store i32 0, ptr %s\n  br label %%%s\n%[2]s:", counter, header)
	sum := p.value("add i32 %s, %s", outside, p.value("load i32, ptr %s", counter))
	p.emit("  store i32 %s, ptr %%v%d", p.value("mul i32 %s, %d", sum, scramble), salt)
	body := p.block(depth-1, map[string]string{"break": after, "continue": latch, "return": "end"})
	p.emit("  br label %%%s\n%[1]s:", latch)
	next := p.value("add i32 %s, 1", p.value("load i32, ptr %s", counter))
	p.emit("  store i32 %s, ptr %s", next, counter)
	p.emit("  br i1 %s, label %%%s, label %%%s\n%[3]s:", p.value("icmp ult i32 %s, %d", next, trips), header, after)
	p.emit("  store i32 %s, ptr %%v%d", outside, salt)
	return func(l *lane) (ending string) {
		outer, outerSalt := l.trips, l.variables[salt]
		for trip := 0; trip < trips && ending != "break" && ending != "return"; trip++ {
			l.trips = fmt.Sprint(outer, trip)
			l.variables[salt] = (outerSalt + uint32(trip)) * scramble
			ending = body(l)
		}
		l.trips = outer
		l.variables[salt] = outerSalt
		if ending != "return" {
			return ""
		}
		return ending
	}
}

func (p *program) question() statement {
	variable, question := p.IntN(assignable), p.questions
	p.questions++
	p.emit("  call void @ask(i32 %s)", p.value("load i32, ptr %%v%d", variable))
	return func(l *lane) string {
		instance := fmt.Sprint(question, "@", l.trips)
		if other, ok := l.answers[instance]; ok && other != l.variables[variable] {
			l.differs[question] = true
		} else if ok {
			l.agreements[question]++
		}
		l.answers[instance] = l.variables[variable]
		return ""
	}
}

// Whatever differs between lanes in some run is found, and little else is.
func TestAgainstRunningTheLanes(t *testing.T) {
	var found, falseAlarms int
	for seed := range uint64(100) {
		p := &program{Rand: rand.New(rand.NewPCG(seed, 0))}
		p.emit("define void @main(i32 %%k) {")
		for variable := range salt + 1 {
			p.emit("  %%v%d = alloca i32\n  store i32 %%k, ptr %%v%[1]d", variable)
		}
		p.emit("  store i32 %s, ptr %%v%d", p.value("call i32 @llvm.dx.thread.id(i32 0)"), threadID)
		run := p.block(3, map[string]string{"return": "end"})
		p.emit("  br label %%end\nend:\n  ret void\n}")

		seen := &tally{map[int]bool{}, map[int]int{}}
		for range 60 {
			k, answers := p.Uint32(), map[string]uint32{}
			for range 16 {
				run(&lane{variables: [...]uint32{k, k, k, k, p.Uint32(), k}, answers: answers, tally: seen})
			}
		}
		m := ir.Parse(p.text.String())
		a := uniformity.New(m, dxil.LayoutOf(m))
		for question, s := range questions(m) {
			varies := a.Divergence(s, &s.Args[1]) != nil
			switch {
			case seen.differs[question] && !varies:
				t.Fatalf("seed %d: %s differs between lanes in\n%s", seed, s.Source(s.Span), &p.text)
			case seen.differs[question]:
				found++
			case varies && seen.agreements[question] > 200:
				falseAlarms++
			}
		}
	}
	// Some values are uniform only because two branches have related conditions.
	if found < 100 || falseAlarms > found/10 {
		t.Errorf("%d found, and %d false alarms", found, falseAlarms)
	}
}
