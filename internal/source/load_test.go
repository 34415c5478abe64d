package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"dxil-lsp/internal/container"
)

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../disasm/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func load(data string) (*File, error) { return new(Loader).Load(strings.NewReader(data), 0, "") }

func isTaken(data string) bool { return IsShader("file", []byte(data[:min(len(data), HeadSize)])) }

// cArray writes data as dxc -Fh does.
func cArray(data string) string {
	var b strings.Builder
	for i, c := range []byte(data) {
		if i%12 == 0 {
			b.WriteString("\n ")
		}
		fmt.Fprintf(&b, " 0x%02x,", c)
	}
	return "\nconst unsigned char g_main[] = {" + strings.TrimSuffix(b.String(), ",") + "\n};\n"
}

func TestFilesAreKnownByContent(t *testing.T) {
	binary, listing := readFile(t, "pixel.cso"), readFile(t, "pixel.cso.txt")
	header := "#if 0\n" + listing + "\n#endif\n" + cArray(binary)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(header)
	tests := []struct {
		name, data string
		kind       Kind
	}{
		{"listing", listing, Text},
		{"container", binary, Container},
		{"header", header, Header},
		{"header with CRLF", strings.ReplaceAll(header, "\n", "\r\n"), Header},
		{"header in UTF-16", wide, Header},
		{"header with a guard", "#pragma once\n" + header, Header},
		{"array alone", cArray(binary), Header},
	}
	for _, test := range tests {
		file, err := load(test.data)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		if file.Kind != test.kind || strings.TrimSpace(file.Text) != strings.TrimSpace(listing) || file.Notes != nil {
			t.Errorf("%s: got a %s with notes %q:\n%s", test.name, file.Kind, file.Notes, file.Text)
		}
		if !isTaken(test.data) {
			t.Errorf("%s: a folder search passes over it", test.name)
		}
	}
}

func TestBitcodeAndPDBs(t *testing.T) {
	binary := readFile(t, "pixel.cso")
	for data, want := range map[string]Kind{
		binary[strings.LastIndex(binary, dxilBitcodeMagic):]: Bitcode,
		readFile(t, "stripped.pdb"):                          PDB,
	} {
		file, err := load(data)
		if err != nil || file.Kind != want || !strings.Contains(file.Text, "define void @") || !isTaken(data) {
			t.Errorf("want a %s, got %+v, %v", want, file, err)
		}
	}
}

func TestTextThatResemblesOtherKinds(t *testing.T) {
	texts := []string{"", "DXBC:\n  ret void\n", "; a[] = { 68, 88, 66, 67, 0 }\n", "; about DXIL\n", "#if 0\nint a;\n"}
	for _, text := range texts {
		if file, err := load(text); err != nil || file.Kind != Text || file.Text != text || isTaken(text) {
			t.Errorf("%q: got %+v, %v", text, file, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	binary := readFile(t, "pixel.cso")
	legacy := strings.ReplaceAll(binary, "DXIL", "SHEX")
	const spirv = "\x03\x02\x23\x07\x00\x00\x01\x00"
	tests := []struct {
		data    string
		want    error
		isTaken bool
	}{
		{legacy, ErrLegacyBytecode, true},
		{cArray(legacy), ErrLegacyBytecode, true},
		{spirv, ErrSPIRV, false},
		{cArray(spirv), ErrSPIRV, false},
		{"#if 0\r\n; SPIR-V\r\n", ErrSPIRV, false},
		{"BC\xC0\xDE\x35\x14\x00\x00", ErrNewerBitcode, false},
		{container.PDBMagic + "\x00\x10" + strings.Repeat("\x00", 64), container.ErrForeignPDB, false},
		{readFile(t, "slim.pdb"), ErrNoShader, true},
	}
	for _, test := range tests {
		if _, err := load(test.data); !errors.Is(err, test.want) || isTaken(test.data) != test.isTaken {
			t.Errorf("%.20q: got %v, taken: %t; want %v", test.data, err, isTaken(test.data), test.want)
		}
	}
}

func TestDamageNamesItsPart(t *testing.T) {
	binary, pdb := readFile(t, "pixel.cso"), readFile(t, "stripped.pdb")
	array := cArray(binary)
	tests := [][2]string{
		{binary[:10], "header"},
		{binary[:len(binary)-1], "DXIL"},
		{strings.Replace(binary, dxilBitcodeMagic, "broken", 1), "STAT"},
		{dxilBitcodeMagic, "bitcode"},
		{pdb[:len(pdb)/2], "PDB directory"},
		{array[:len(array)/2], "C array"},
		{strings.Replace(array, "0x00", "0x100", 1), "C array"},
		{"#if 0\n;\n", "C array"},
	}
	for _, test := range tests {
		_, err := load(test[0])
		if damage, ok := errors.AsType[*container.Error](err); !ok || damage.Part != test[1] {
			t.Errorf("got %v, want damage in %s", err, test[1])
		}
	}
}

func TestNotes(t *testing.T) {
	binary := readFile(t, "pixel.cso")
	for want, data := range map[string]string{
		"only the first": cArray(binary) + cArray(binary),
		"checksum":       strings.Replace(binary, "UV", "ST", 1),
		"by register":    readFile(t, "stripped.cso"),
	} {
		if file, err := load(data); err != nil || len(file.Notes) != 1 || !strings.Contains(file.Notes[0], want) {
			t.Errorf("want a note with %q, got %+v, %v", want, file, err)
		}
	}
}

func TestRootSignatureWithoutAShader(t *testing.T) {
	file, err := load(strings.ReplaceAll(readFile(t, "stripped.cso"), "DXIL", "PRIV"))
	if !errors.Is(err, ErrNoShader) || len(file.RootSignature) == 0 {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestFindingPDBs(t *testing.T) {
	binary, pdb := readFile(t, "stripped.cso"), readFile(t, "stripped.pdb")
	rebuilt := []byte(binary)
	rebuilt[strings.Index(binary, "HASH")+16] ^= 1 // in the digest
	withoutHash := strings.Replace(binary, "HASH", "PRIV", 1)
	tests := []struct {
		name, container, pdbPath, pdb string
		note                          string // why it is not used; "by register" if it is not even found
	}{
		{"beside", binary, "out/stripped.pdb", pdb, ""},
		{"in a folder", binary, "symbols/stripped.pdb", pdb, ""},
		{"by its hash", binary, "symbols/renamed.PDB", pdb, ""},
		{"by a Windows path", strings.Replace(withoutHash, "stripped.pdb", `C:\out\a.pdb`, 1), "out/a.pdb", pdb, ""},
		{"outside", strings.Replace(binary, "stripped.pdb", "../other.pdb", 1), "other.pdb", pdb, "by register"},
		{"stale", string(rebuilt), "out/stripped.pdb", pdb, "another build"},
		{"cut short", binary, "out/stripped.pdb", pdb[:len(pdb)/2], "damaged"},
	}
	for _, test := range tests {
		root := t.TempDir()
		pdbPath := filepath.Join(root, test.pdbPath)
		err := errors.Join(os.MkdirAll(filepath.Dir(pdbPath), 0o700), os.WriteFile(pdbPath, []byte(test.pdb), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		loader := &Loader{PDBFolders: []string{filepath.Join(root, "symbols")}, Beside: true}
		file, err := loader.Load(strings.NewReader(test.container), 0, filepath.Join(root, "out", "a.cso"))
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		hasLinesAndNames := strings.Contains(file.Text, "!DILocation") && strings.Contains(file.Text, "; Particles ")
		isUsed := file.PDB == pdbPath && hasLinesAndNames
		if isUsed != (test.note == "") || !strings.Contains(strings.Join(file.Notes, "\n"), test.note) {
			t.Errorf("%s: used %q, with notes %q", test.name, file.PDB, file.Notes)
		}
	}
}
