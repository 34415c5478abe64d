package dxil

import "dxil-lsp/internal/ir"

// The tag of a node input's flags, and their bits.
const (
	tagNodeFlags = 1

	isInputRecord = 0x1
	isEmptyRecord = 0x8
	granularity   = 0x60
)

// inputRecords holds the one kind of input that a node of each launch can have.
var inputRecords = map[Launch]struct {
	granularity uint32
	name        string
}{
	BroadcastingLaunch: {0x60, "a DispatchNodeInputRecord"},
	CoalescingLaunch:   {0x40, "GroupNodeInputRecords"},
	ThreadLaunch:       {0x20, "a ThreadNodeInputRecord"},
}

// readNodeInputs returns the flags of each input of a work graph node.
func readNodeInputs(m *ir.Module, inputs []ir.Value) []uint32 {
	flags := make([]uint32, len(inputs))
	for i := range inputs {
		for tag, v := range tagsIn(m.Tuple(&inputs[i])) {
			if tag == tagNodeFlags {
				flags[i], _ = v.Uint32()
			}
		}
	}
	return flags
}

func (e *Entry) checkNode() *Violation {
	const emptyInput = isInputRecord | isEmptyRecord
	wanted, isKnownLaunch := inputRecords[e.Launch]
	switch {
	case e.Stage == Compute && e.Launch != NoLaunch:
		return invalidEntry("is a compute shader, and has the launch of a node; remove that, or make it a node")
	case e.Stage != Node || len(e.nodeInputs) == 0:
		return nil
	case len(e.nodeInputs) > 1:
		return invalidEntry("has %d input records, and a node has at most one; merge them", len(e.nodeInputs))
	}
	flags := e.nodeInputs[0]
	if !isKnownLaunch || flags&emptyInput == emptyInput || flags&granularity == wanted.granularity {
		return nil
	}
	return invalidEntry("is a node of %s launch, which takes %s; change the launch or the input", e.Launch, wanted.name)
}
