package bitcode

import "bytes"

// Magic is how bitcode starts.
const Magic = "BC\xC0\xDE"

// The IDs of blocks.
const (
	blockInfoBlock      = 0
	moduleBlock         = 8
	attributeListBlock  = 9
	attributeGroupBlock = 10
	constantBlock       = 11
	functionBlock       = 12
	symbolBlock         = 14
	metadataBlock       = 15
	attachmentBlock     = 16
	typeBlock           = 17
	useListBlock        = 18
)

// A decoder turns records into a module.
type decoder struct {
	*stream
	module Module

	types           []*Type
	values          table[Value]
	metadata        table[Metadata]
	metadataKinds   map[uint64]string
	locations       map[location]*Metadata
	attributeGroups map[uint64]attributeGroup
	attributeLists  []AttributeList
	sections        []string
	comdats         []*Comdat
	awaitingBody    []*Function
}

// Read decodes a module. Its error is an [*Error].
func Read(data []byte) (m *Module, err error) {
	s := &stream{data: data, commonAbbrevs: map[uint64][]abbrev{}}
	d := &decoder{
		stream:          s,
		values:          table[Value]{stream: s},
		metadata:        table[Metadata]{stream: s},
		metadataKinds:   map[uint64]string{},
		locations:       map[location]*Metadata{},
		attributeGroups: map[uint64]attributeGroup{},
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	d.readModule(d.enterModule())
	module := d.module // a copy, so that the decoder's tables can be freed
	return &module, nil
}

func (d *decoder) enterModule() *block {
	const outerAbbrevWidth = 2
	if !bytes.HasPrefix(d.data, []byte(Magic)) {
		d.failf("this is not LLVM bitcode")
	}
	d.bit = 8 * len(Magic)
	first := d.fixed(outerAbbrevWidth)
	if first != enterBlock {
		d.failf("the bitcode starts with no block")
	}
	b := d.enter()
	if b.id != moduleBlock {
		d.failf("the bitcode does not start with a module, as that of LLVM 3.7 does")
	}
	return b
}

// The records of the module block.
const (
	versionCode    = 1
	tripleCode     = 2
	dataLayoutCode = 3
	assemblyCode   = 4
	sectionCode    = 5
	variableCode   = 7
	functionCode   = 8
	aliasCode      = 9
	comdatCode     = 12
)

func (d *decoder) readModule(b *block) {
	for r := range b.each(d.readModuleBlock) {
		switch r.code {
		case versionCode:
			version := r.next()
			if version != 1 {
				d.failf("the module has version %d, and DXIL has 1", version)
			}
		case tripleCode:
			d.module.Triple = r.text()
		case dataLayoutCode:
			d.module.DataLayout = r.text()
		case sectionCode:
			d.sections = append(d.sections, r.text())
		case comdatCode:
			d.readComdat(r)
		case variableCode:
			d.readVariable(r)
		case functionCode:
			d.readFunction(r)
		case assemblyCode, aliasCode:
			d.failf("the module has inline assembly or an alias, which DXIL cannot")
		}
	}
	d.checkReferences()
	if len(d.awaitingBody) > 0 {
		d.failf("a function's body is missing")
	}
	d.numberGlobals()
}

func (d *decoder) readModuleBlock(b *block) {
	switch b.id {
	case blockInfoBlock:
		b.readBlockInfo()
	case attributeGroupBlock:
		d.readAttributeGroups(b)
	case attributeListBlock:
		d.readAttributeLists(b)
	case typeBlock:
		d.readTypes(b)
	case constantBlock:
		d.readConstants(b)
	case metadataBlock:
		d.readMetadata(b)
	case symbolBlock:
		d.readSymbols(b, nil)
	case functionBlock:
		d.readBody(b)
	}
}

func (d *decoder) checkReferences() {
	d.values.checkComplete("a value")
	d.metadata.checkComplete("a metadata node")
}

// readSymbols gives values, and the blocks of a function, their names.
func (d *decoder) readSymbols(b *block, blocks []*Block) {
	const valueEntry, blockEntry = 1, 2
	for r := range b.each(nil) {
		switch r.code {
		case valueEntry:
			value := lookup(d.stream, "value", d.values.defined, r.next())
			value.Name = r.text()
		case blockEntry:
			block := lookup(d.stream, "block", blocks, r.next())
			block.Label.Name = r.text()
		}
	}
}

// A numbering gives values without names their slots.
type numbering int

func (n *numbering) add(v *Value) {
	if v != nil && v.Name == "" {
		v.Number = int(*n)
		*n++
	}
}
