package container

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../disasm/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func containerOfPDB(data []byte) (*Container, error) {
	pdb, err := OpenPDB(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	if _, err := pdb.Digest(); err != nil {
		return nil, err
	}
	return pdb.Container()
}

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func TestEveryTruncationNamesItsPart(t *testing.T) {
	data := readFile(t, "pixel.cso")
	whole, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	for size := range len(data) {
		_, err := Parse(data[:size])
		damage, ok := errors.AsType[*Error](err)
		if !ok || damage.Offset > size {
			t.Fatalf("%d bytes give %v", size, err)
		}
		for _, part := range whole.Parts {
			isCutInside := part.Offset <= size && size < part.Offset+len(part.Data)
			if isCutInside && damage.Part != part.Name {
				t.Fatalf("%d bytes end in %s, and give %v", size, part.Name, err)
			}
		}
	}
}

func TestChecksum(t *testing.T) {
	for _, name := range []string{"pixel.cso", "hull.cso", "domain.cso", "mesh.cso", "library.cso", "debug.cso"} {
		data := readFile(t, name)
		fails := func() bool {
			c, err := Parse(data)
			return err != nil || c.FailsChecksum
		}
		if fails() {
			t.Errorf("%s fails as it is", name)
		}
		data[len(data)-1] ^= 1
		if !fails() {
			t.Errorf("%s passes with a flipped bit", name)
		}
		clear(data[len(Magic):checkedFrom])
		if fails() {
			t.Errorf("%s fails once it is unsigned", name)
		}
	}
}

func TestSourcesOfPDBs(t *testing.T) {
	c, err := containerOfPDB(readFile(t, "slim.pdb"))
	if err != nil {
		t.Fatal(err)
	}
	sources, err := c.Sources()
	if err != nil || len(sources) != 2 || !strings.HasPrefix(sources["./weights.hlsli"], "static const float Weights") {
		t.Errorf("SRCI gives %q, %v", sources, err)
	}

	// DXC reads PDBI parts but does not write them, so this one is put together here.
	runtimeData := slices.Concat(
		words(0x10, 2, 16, 32),
		words(stringSection, 8), []byte("a\x00text\x00\x00"),
		words(pdbSourceSection, 16, 1, 8, 0, 2))
	size := uint32(len(runtimeData))
	c = &Container{Parts: []*Part{{Name: PDBInfoPart, Data: append(words(0, size, size), runtimeData...)}}}
	if sources, err := c.Sources(); err != nil || len(sources) != 1 || sources["a"] != "text" {
		t.Errorf("PDBI gives %q, %v", sources, err)
	}
}

func TestNoCountIsTrusted(t *testing.T) {
	part := &Part{Name: "TEST", Data: bytes.Repeat([]byte{0xFF}, 64)}
	readers := map[string]func() error{
		"signature":   func() error { _, err := part.Signature(); return err },
		"pipeline":    func() error { _, err := part.PipelineState(0); return err },
		"subobjects":  func() error { _, err := part.Subobjects(); return err },
		"debug name":  func() error { _, err := part.DebugName(); return err },
		"source info": func() error { _, err := sourcesOfSourceInfo(part); return err },
		"PDB info":    func() error { _, err := sourcesOfPDBInfo(part); return err },
	}
	for name, read := range readers {
		if damage, ok := errors.AsType[*Error](read()); !ok || damage.Part != part.Name {
			t.Errorf("%s: got %v", name, damage)
		}
	}
}

func FuzzPDB(f *testing.F) {
	for _, name := range []string{"stripped.pdb", "slim.pdb"} {
		data := readFile(f, name)
		f.Add(data)
		f.Add(data[:len(data)/2])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := containerOfPDB(data)
		if err == nil {
			_, err = c.Sources()
		}
		if _, isDamage := errors.AsType[*Error](err); err != nil && !isDamage && !errors.Is(err, ErrForeignPDB) {
			t.Errorf("the error names no part and offset: %v", err)
		}
	})
}
