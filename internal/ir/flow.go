package ir

import (
	"sort"
	"sync"

	"dxil-lsp/internal/cfg"
)

// A flow is the control flow of a body. Versions of a function share it while edits stay inside blocks.
type flow struct {
	blocks []blockEnds

	once       sync.Once
	graph      *cfg.Graph
	lacksEdges bool // a terminator names something that is no block
}

type blockEnds struct{ label, last *Stmt }

func newFlow(shape bodyShape) *flow {
	blocks := make([]blockEnds, len(shape.blocks))
	for i, block := range shape.blocks {
		blocks[i] = blockEnds{block.Label, shape.body[block.End-1]}
	}
	return &flow{blocks: blocks}
}

// Graph returns the edges between the blocks, which are numbered as in [Function.Blocks]. Successors are in the order
// of the terminator's operands. An edit that keeps all the edges keeps the same Graph, and so its dominator trees.
func (f *Function) Graph() *cfg.Graph {
	f.flow.once.Do(f.findEdges)
	return f.flow.graph
}

func (f *Function) findEdges() {
	edges := make([]cfg.Edge, 0, len(f.flow.blocks))
	for from, block := range f.flow.blocks {
		if !block.last.Op.IsTerminator() {
			continue
		}
		for i := range block.last.Args {
			target := &block.last.Args[i]
			if target.Type != LabelType {
				continue
			}
			if to := f.blockNamedNear(target, from+1); to >= 0 {
				edges = append(edges, cfg.Edge{From: from, To: to})
			} else {
				f.flow.lacksEdges = true
			}
		}
	}
	f.flow.graph = cfg.New(len(f.flow.blocks), edges)
}

// blockNamedNear is BlockNamed with a guess, which saves the look-up for a branch that falls through.
func (f *Function) blockNamedNear(v *Value, guess int) int {
	isRight := guess < len(f.flow.blocks) && v.Kind == LocalName && f.flow.blocks[guess].label.Name == v.Text
	if isRight && !f.HasDuplicates() {
		return guess
	}
	return f.BlockNamed(v)
}

// keepGraphOf takes the graph of an earlier version if it has the same edges. Nobody else may have f yet.
func (f *Function) keepGraphOf(before *Function) {
	if f.Graph().Equal(before.Graph()) {
		f.flow.graph = before.Graph()
	}
}

// BlockOf returns the index of the block that holds s, which may be its label.
func (f *Function) BlockOf(s *Stmt) int {
	blocks := f.flow.blocks
	return sort.Search(len(blocks), func(i int) bool { return blocks[i].label.order > s.order }) - 1
}

// BlockNamed returns the index of the block that an operand names, or -1.
func (f *Function) BlockNamed(v *Value) int {
	if v.Kind == LocalName && v.Type == LabelType {
		if label := f.Lookup(v.Text); label != nil && label.Op == Label {
			return f.BlockOf(label)
		}
	}
	return -1
}

func (f *Function) blockName(block int) string { return f.NameOf(f.flow.blocks[block].label) }
