package container

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"io"
	"strings"
)

// maxExpandedSize bounds what decompression and shared strings may make of one part.
const maxExpandedSize = 64 << 20

// Sources returns the HLSL files that a PDB keeps apart from its program, by the names that the compiler knew.
func (c *Container) Sources() (map[string]string, error) {
	if part := c.Part(SourceInfoPart); part != nil {
		return sourcesOfSourceInfo(part)
	}
	if part := c.Part(PDBInfoPart); part != nil {
		return sourcesOfPDBInfo(part)
	}
	return nil, nil
}

// The sections of an SRCI part.
const (
	contentsSection = 0
	namesSection    = 1
)

func sourcesOfSourceInfo(p *Part) (map[string]string, error) {
	r := p.reader()
	r.skip(6) // the size and flags
	var names, contents []string
	for range r.uint16() {
		section := r.sizedEntry()
		section.skip(2) // flags
		kind := section.uint16()
		switch kind {
		case namesSection:
			names = readSourceNames(section)
		case contentsSection:
			if contents != nil {
				section.fail("the sources are given twice")
			}
			contents = readSourceContents(section)
		}
		if err := cmp.Or(r.err, section.err); err != nil {
			return nil, err
		}
	}
	if len(names) != len(contents) {
		r.fail("there are %d names for %d sources", len(names), len(contents))
	}
	if r.err != nil {
		return nil, r.err
	}
	sources := map[string]string{}
	for i, name := range names {
		sources[name] = contents[i]
	}
	return sources, nil
}

// sizedEntry takes a structure that starts with its own size, and returns a reader of the rest.
func (r *reader) sizedEntry() *reader {
	return r.section(max(r.int()-4, 0)).reader()
}

func readSourceNames(r *reader) []string {
	r.skip(4) // flags
	count := r.int()
	r.skip(2) // the size of the entries
	const contentSizeField = 4
	return readTexts(r, count, contentSizeField)
}

func readSourceContents(r *reader) []string {
	r.skip(6) // the size and flags
	isCompressed := r.uint16() != 0
	size := r.int()
	r.skip(4) // the size once expanded
	count := r.int()
	entries := r.expand(size, isCompressed).reader()
	contents := readTexts(entries, count, 0)
	r.err = cmp.Or(r.err, entries.err)
	return contents
}

// readTexts reads entries that hold flags, a length, a gap of other fields, and a text.
func readTexts(r *reader, count, gap int) []string {
	texts := []string{}
	for len(texts) < count && r.err == nil {
		entry := r.sizedEntry()
		entry.skip(4)
		length := entry.int()
		entry.skip(gap)
		texts = append(texts, strings.TrimSuffix(string(entry.bytes(length)), "\x00"))
		r.err = cmp.Or(r.err, entry.err)
	}
	return texts
}

// expand takes the next size bytes, and decompresses them if need be.
func (r *reader) expand(size int, isCompressed bool) *Part {
	part := r.section(size)
	if !isCompressed {
		return part
	}
	stream, err := zlib.NewReader(bytes.NewReader(part.Data))
	if err == nil {
		part.Data, err = io.ReadAll(io.LimitReader(stream, maxExpandedSize+1))
	}
	if err != nil {
		r.fail("the compressed sources cannot be read: %v", err)
	} else if len(part.Data) > maxExpandedSize {
		r.fail("the sources are larger than the limit of %d MiB", maxExpandedSize>>20)
	}
	return part
}

func sourcesOfPDBInfo(p *Part) (map[string]string, error) {
	r := p.reader()
	r.skip(2) // the version
	isCompressed := r.uint16() != 0
	size := r.int()
	r.skip(4) // the size once expanded
	data, err := readRuntimeData(r.expand(size, isCompressed))
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	sources := map[string]string{}
	err = data.eachRecord(pdbSourceSection, func(record *reader) {
		name := data.string(record)
		sources[name] = data.string(record)
	})
	return sources, err
}
