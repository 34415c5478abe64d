package dxil

import (
	"math"
	"strconv"
	"strings"

	"dxil-lsp/internal/ir"
)

// An Entry is an entry point: in LLVM IR a function with the attribute "hlsl.shader", in DXIL a record:
//
//	!7 = !{void ()* @main, !"main", null, !3, !8}
type Entry struct {
	Function *ir.Function // nil in the record that stands for a library as a whole
	Name     string
	Stage    Stage
	Flags    ShaderFlags

	Threads    [3]uint32
	HasThreads bool
	WaveSize   WaveSize

	// Only DXIL has these.
	Record                     *ir.Stmt
	PatchConstants             *ir.Function       // of a hull shader
	Launch                     Launch             // of a node
	GroupSharedLimit           uint32             // in bytes; 0 if not stated
	payloadSize, attributeSize uint32             // of a ray shader
	waveSizes                  []waveSizeProperty // as written
	nodeInputs                 []uint32           // the flags of each
	state                      []ir.Value         // the tuple that only its stage has
}

// A WaveSize is the lane counts that an entry accepts. A count that is not stated is 0; Min alone is an exact size.
type WaveSize struct{ Min, Max, Preferred uint32 }

// A waveSizeProperty is an item of a record's property list that states a wave size.
type waveSizeProperty struct {
	isRange bool
	counts  []ir.Value
}

// Model returns the oldest shader model that can state the size.
func (w WaveSize) Model() Model {
	if w.Max != 0 {
		return SM68
	}
	return SM66
}

// A Launch says how the threads of a work graph node are started.
type Launch uint8

const (
	NoLaunch Launch = iota
	BroadcastingLaunch
	CoalescingLaunch
	ThreadLaunch
)

func (l Launch) String() string { return nameIn(l, "no", "broadcasting", "coalescing", "thread") }

// The fields of an entry record.
const (
	EntryFunction = iota
	EntryName
	EntrySignatures
	EntryResources
	EntryProperties
	entryFieldCount
)

// Entries returns the entry points that have a body, in either dialect.
func Entries(m *ir.Module) (entries []Entry) {
	recorded := map[*ir.Function]bool{}
	for _, entry := range EntryRecords(m) {
		if entry.Function != nil {
			entries = append(entries, entry)
			recorded[entry.Function] = true
		}
	}
	for _, f := range m.Functions {
		if entry, isEntry := EntryOf(m, f); isEntry && !recorded[f] {
			entries = append(entries, entry)
		}
	}
	return entries
}

// EntryOf reads the attributes of a function in LLVM IR.
func EntryOf(m *ir.Module, f *ir.Function) (Entry, bool) {
	stage, isEntry := m.Attribute(f.Header, "hlsl.shader")
	if !isEntry {
		return Entry{Function: f, Stage: NoStage}, false
	}
	entry := Entry{Function: f, Name: ir.NameText(f.Name()), Stage: StageNamed(stage)}
	threads, _ := m.Attribute(f.Header, "hlsl.numthreads")
	counts, found := readCounts(threads)
	entry.Threads, entry.HasThreads = counts, found == len(counts)
	waveSize, _ := m.Attribute(f.Header, "hlsl.wavesize")
	counts, _ = readCounts(waveSize)
	entry.WaveSize = WaveSize{Min: counts[0], Max: counts[1], Preferred: counts[2]}
	return entry, true
}

// readCounts reads an attribute such as "8,8,1". A word that is no count reads as 0.
func readCounts(list string) (counts [3]uint32, found int) {
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		if found < len(counts) {
			n, _ := strconv.ParseUint(word, 10, 32)
			counts[found] = uint32(n)
		}
		found++
	}
	return counts, found
}

// EntryRecords reads all of !dx.entryPoints.
func EntryRecords(m *ir.Module) (entries []Entry) {
	_, stage := TargetOf(m)
	for _, ref := range m.Node("!dx.entryPoints") {
		fields := m.Tuple(&ref)
		if ref.Kind != ir.MetadataName || len(fields) < entryFieldCount {
			continue
		}
		entry := Entry{
			Function: m.Function(fields[EntryFunction].Global()),
			Name:     fields[EntryName].StringText(),
			Stage:    stage,
			Record:   m.Lookup(ref.Text),
		}
		for tag, v := range tagsIn(m.Tuple(&fields[EntryProperties])) {
			entry.readProperty(m, tag, v)
		}
		entries = append(entries, entry)
	}
	return entries
}

// Field returns a field of the entry's record, such as EntrySignatures, or nil in LLVM IR.
func (e *Entry) Field(index int) *ir.Value {
	if e.Record == nil {
		return nil
	}
	return &e.Record.Args[0].Elems()[index]
}

func (e *Entry) readProperty(m *ir.Module, tag uint32, v *ir.Value) {
	n, _ := v.Int()
	list := m.Tuple(v)
	switch tag {
	case TagShaderFlags:
		e.Flags = ShaderFlags(n)
	case TagShaderKind:
		e.Stage = Stage(min(uint64(n), uint64(NoStage)))
	case TagNumThreads:
		e.readThreads(list)
	case TagGeometryState, TagDomainState:
		e.state = list
	case TagMeshState, TagAmplificationState: // both start with the thread counts
		e.state = list
		if len(list) > 0 {
			e.readThreads(m.Tuple(&list[0]))
		}
	case TagHullState: // starts with the function
		e.state = list
		if len(list) > 0 {
			e.PatchConstants = m.Function(list[0].Global())
		}
	case TagWaveSize, TagWaveSizeRange:
		e.WaveSize = WaveSize{Min: wordAt(list, 0), Max: wordAt(list, 1), Preferred: wordAt(list, 2)}
		e.waveSizes = append(e.waveSizes, waveSizeProperty{tag == TagWaveSizeRange, list})
	case TagRayPayloadSize:
		e.payloadSize = uint32(n)
	case TagRayAttributeSize:
		e.attributeSize = uint32(n)
	case TagNodeLaunch:
		e.Launch = Launch(min(uint64(n), math.MaxUint8))
	case TagNodeInputs:
		e.nodeInputs = readNodeInputs(m, list)
	case TagGroupSharedLimit:
		e.GroupSharedLimit = uint32(n)
	}
}

func (e *Entry) readThreads(list []ir.Value) {
	e.Threads = [3]uint32{wordAt(list, 0), wordAt(list, 1), wordAt(list, 2)}
	e.HasThreads = len(list) == len(e.Threads)
}
