package disasm

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/container"
)

// checkOutcome requires a whole listing, or a refusal that says why.
func checkOutcome(t *testing.T, listing Listing, err error) {
	t.Helper()
	if err == nil {
		if listing.Text != "" && !strings.HasSuffix(listing.Text, "\n") {
			t.Errorf("the listing is cut short:\n%s", listing.Text)
		}
		return
	}
	_, isDamage := errors.AsType[*container.Error](err)
	if !isDamage && !errors.Is(err, errNoProgram) && !errors.Is(err, errTooLong) {
		t.Errorf("the error names no part and offset: %v", err)
	}
}

func checkContainer(t *testing.T, data []byte) {
	t.Helper()
	var listing Listing
	c, err := container.Parse(data)
	if err == nil {
		listing, err = Container(c)
	}
	checkOutcome(t, listing, err)
}

func TestFlippedBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range containerPaths(t) {
		original := readFile(t, path)
		for range 150 {
			data := slices.Clone(original)
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			checkContainer(t, data)
		}
	}
}

func FuzzContainer(f *testing.F) {
	for _, path := range containerPaths(f) {
		f.Add(readFile(f, path))
	}
	f.Fuzz(checkContainer)
}

func FuzzBitcode(f *testing.F) {
	for _, path := range containerPaths(f) {
		for _, part := range readContainer(f, path).Parts {
			if program, err := part.Program(); err == nil {
				f.Add(program.Bitcode.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		listing, err := Bitcode(data)
		checkOutcome(t, listing, err)
	})
}
