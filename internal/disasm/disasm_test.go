package disasm

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dxil-lsp/internal/bitcode"
	"dxil-lsp/internal/container"
)

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readContainer(t testing.TB, path string) *container.Container {
	t.Helper()
	data := readFile(t, path)
	c, err := container.Parse(data)
	if pdb, pdbErr := container.OpenPDB(bytes.NewReader(data), int64(len(data))); pdbErr == nil {
		c, err = pdb.Container()
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func containerPaths(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.cso")
	if len(paths) == 0 {
		t.Fatal("testdata has no container")
	}
	return paths
}

func TestListingsEqualDXCs(t *testing.T) {
	for _, path := range append(containerPaths(t), filepath.Join("testdata", "stripped.pdb")) {
		listing, err := Container(readContainer(t, path))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		lines := func(text string) []string { return strings.Split(strings.TrimSpace(text)+"\n(the end)", "\n") }
		got := lines(listing.Text)
		for i, want := range lines(string(readFile(t, path+".txt"))) {
			if got[i] != want {
				t.Errorf("%s, line %d:\ngot  %s\nwant %s", path, i+1, got[i], want)
				break
			}
		}
		if want := filepath.Base(path) == "stripped.cso"; listing.LacksNames != want {
			t.Errorf("%s: LacksNames is %t", path, listing.LacksNames)
		}
	}
}

func TestBareBitcodeHasTheSameModule(t *testing.T) {
	part := readContainer(t, "testdata/pixel.cso").Part(container.ProgramPart)
	program, _ := part.Program()
	_, want, _ := strings.Cut(string(readFile(t, "testdata/pixel.cso.txt")), "target datalayout")
	for _, data := range [][]byte{part.Data, program.Bitcode.Data} {
		listing, err := Bitcode(data)
		if err != nil || !strings.HasSuffix(strings.TrimSpace(listing.Text), strings.TrimSpace(want)) {
			t.Errorf("got %v and\n%s", err, listing.Text)
		}
	}
}

func TestFloatText(t *testing.T) {
	tests := []struct {
		width int
		bits  uint64
		want  string
	}{
		{16, 0x3C, "0xH003C"},
		{32, uint64(math.Float32bits(0.5)), "5.000000e-01"},
		{32, uint64(math.Float32bits(0.1)), "0x3FB99999A0000000"},
		{32, 0x80000000, "-0.000000e+00"},
		{32, 0xFF800000, "0xFFF0000000000000"},
		{32, 0x7F800001, "0x7FF0000020000000"},
		{64, math.Float64bits(0.1), "1.000000e-01"},
		{64, 0x000FFFFFFFFFFFFF, "0xFFFFFFFFFFFFF"},
	}
	for _, test := range tests {
		if got := floatText(test.width, test.bits); got != test.want {
			t.Errorf("%d bits of %#x are %s, want %s", test.width, test.bits, got, test.want)
		}
	}
}

func TestNamesCannotLeaveTheirComment(t *testing.T) {
	c := readContainer(t, "testdata/pixel.cso")
	signature := c.Part(container.InputSignaturePart)
	signature.Data = bytes.Replace(signature.Data, []byte("UV"), []byte("\n\x1b"), 1)
	listing, err := Container(c)
	if err != nil || !strings.Contains(listing.Text, "\n; ??  ") {
		t.Errorf("got %v and\n%s", err, listing.Text)
	}
}

func printInitializer(initializer *bitcode.Value) (err error) {
	w := newWriter(&container.Container{}, &container.Part{Name: container.ProgramPart})
	defer w.recoverLimit(&err)
	pointer := &bitcode.Type{Kind: bitcode.PointerType, Elem: initializer.Type}
	address := &bitcode.Value{Kind: bitcode.GlobalValue, Type: pointer}
	variable := &bitcode.Variable{Global: bitcode.Global{Value: address}, Initializer: initializer}
	printModule(w, &bitcode.Module{Variables: []*bitcode.Variable{variable}})
	return nil
}

func TestRunawayListingsAreRefused(t *testing.T) {
	empty := &bitcode.Type{Kind: bitcode.StructType}
	circular := &bitcode.Value{Kind: bitcode.Aggregate, Type: empty}
	circular.Operands = []*bitcode.Value{circular}
	if err := printInitializer(circular); err == nil || !strings.Contains(err.Error(), "nested more than") {
		t.Errorf("a constant that holds itself gives %v", err)
	}

	doubling := empty
	for range 64 {
		doubling = &bitcode.Type{Kind: bitcode.StructType, Fields: []*bitcode.Type{doubling, doubling}}
	}
	err := printInitializer(&bitcode.Value{Kind: bitcode.Undef, Type: doubling})
	if !errors.Is(err, errTooLong) {
		t.Errorf("a type of 2^64 members gives %v", err)
	}
}

func BenchmarkContainer(b *testing.B) {
	c := readContainer(b, "testdata/debug.cso")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Container(c); err != nil {
			b.Fatal(err)
		}
	}
}
