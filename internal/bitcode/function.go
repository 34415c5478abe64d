package bitcode

import (
	"cmp"
	"slices"
)

// The records of a function block that are not instructions.
const (
	declareBlocksCode = 1
	locationAgainCode = 33
	locationCode      = 35
)

// A bodyDecoder reads one function's body.
type bodyDecoder struct {
	*decoder
	function *Function

	blocks       table[Block] // a block counts as defined once its terminator has been read
	blockCount   uint64
	instructions []*Instruction
	blockStart   int // in instructions
	lastLocation *Metadata
	useOrders    map[*Block][]uint64
}

func (d *decoder) readBody(b *block) {
	if len(d.awaitingBody) == 0 {
		d.failf("a body belongs to no function")
	}
	d.checkReferences()
	f := d.awaitingBody[0]
	d.awaitingBody = d.awaitingBody[1:]
	globalValues, globalMetadata := d.values.len(), d.metadata.len()

	params := f.Type.Elem.Fields
	d.countRecords(len(params))
	for _, t := range params {
		f.Params = append(f.Params, d.values.define(Value{Kind: LocalValue, Type: t}))
	}
	body := &bodyDecoder{decoder: d, function: f, useOrders: map[*Block][]uint64{}}
	body.blocks.stream = d.stream
	for r := range b.each(body.readInnerBlock) {
		body.readRecord(r)
	}
	body.finish()

	d.values.defined = d.values.defined[:globalValues]
	d.metadata.defined = d.metadata.defined[:globalMetadata]
}

func (d *bodyDecoder) readInnerBlock(b *block) {
	switch b.id {
	case constantBlock:
		d.readConstants(b)
	case metadataBlock:
		d.readMetadata(b)
	case symbolBlock:
		d.readSymbols(b, d.blocks.defined)
	case attachmentBlock:
		d.readAttachments(b)
	case useListBlock:
		d.readUseOrders(b)
	}
}

func (d *bodyDecoder) readRecord(r *record) {
	switch r.code {
	case declareBlocksCode:
		d.blockCount = r.next()
	case locationCode:
		d.lastLocation = d.readInstructionLocation(r)
		d.lastInstruction().Location = d.lastLocation
	case locationAgainCode:
		d.lastInstruction().Location = d.lastLocation
	default:
		d.add(d.readInstruction(r))
	}
}

func (d *bodyDecoder) lastInstruction() *Instruction {
	if len(d.instructions) == 0 {
		d.failf("a debug location comes before any instruction")
	}
	return d.instructions[len(d.instructions)-1]
}

func (d *bodyDecoder) add(in *Instruction, result *Type) {
	in.Type = result
	if result.Kind != VoidType {
		in.Result = d.values.define(Value{Kind: LocalValue, Type: result})
	}
	d.instructions = append(d.instructions, in)
	switch in.Opcode {
	case "ret", "br", "switch", "unreachable":
		block := *d.blockAt(d.blocks.len())
		block.Instructions = slices.Clip(d.instructions[d.blockStart:])
		d.blocks.define(block)
		d.blockStart = len(d.instructions)
	}
}

func (d *bodyDecoder) blockAt(id uint64) *Block {
	if id >= d.blockCount {
		d.failf("block %d does not exist", id)
	}
	block := d.blocks.at(id)
	if block.Label == nil {
		block.Label = &Value{Kind: LocalValue, Type: &labelType}
	}
	return block
}

// nextSuccessor reads the target of an edge from the current block.
func (d *bodyDecoder) nextSuccessor(r *record) *Value {
	target := d.blockAt(r.next())
	target.Predecessors = append(target.Predecessors, d.blockAt(d.blocks.len()).Label)
	return target.Label
}

// readAttachments reads records of [instruction, (kind, node)...]. One without an instruction is the function's.
func (d *bodyDecoder) readAttachments(b *block) {
	for r := range b.each(nil) {
		list := &d.function.Attachments
		if len(r.rest)%2 == 1 {
			list = &lookup(d.stream, "instruction", d.instructions, r.next()).Attachments
		}
		for r.more() {
			kind, ok := d.metadataKinds[r.next()]
			if !ok {
				d.failf("an attachment has no kind")
			}
			*list = append(*list, Attachment{Kind: kind, Node: d.metadata.at(r.next())})
		}
	}
}

// readUseOrders reads records of [position..., block]. Only the order of a block's uses shows in assembly.
func (d *bodyDecoder) readUseOrders(b *block) {
	const blockOrderCode = 2
	for r := range b.each(nil) {
		if r.code == blockOrderCode && r.more() {
			fields := r.all()
			last := len(fields) - 1
			d.useOrders[lookup(d.stream, "block", d.blocks.defined, fields[last])] = fields[:last]
		}
	}
}

func (d *bodyDecoder) finish() {
	d.checkReferences()
	d.blocks.checkComplete("a block")
	if d.blockCount == 0 || d.blocks.len() != d.blockCount || d.blockStart != len(d.instructions) {
		d.failf("a function's blocks do not match its terminators")
	}
	d.function.Blocks = d.blocks.defined
	var slots numbering
	for _, param := range d.function.Params {
		slots.add(param)
	}
	for _, block := range d.function.Blocks {
		orderPredecessors(block, d.useOrders[block])
		slots.add(block.Label)
		for _, in := range block.Instructions {
			slots.add(in.Result)
		}
	}
}

// orderPredecessors mirrors LLVM's use list, which has the latest use first unless the file gives each a position.
func orderPredecessors(block *Block, positions []uint64) {
	slices.Reverse(block.Predecessors)
	if len(positions) != len(block.Predecessors) {
		return
	}
	type use struct {
		position uint64
		from     *Value
	}
	uses := make([]use, len(positions))
	for i, from := range block.Predecessors {
		uses[i] = use{positions[i], from}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.position, b.position) })
	for i, use := range uses {
		block.Predecessors[i] = use.from
	}
}
