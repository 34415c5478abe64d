package feature

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dxil-lsp/internal/sample"
	"dxil-lsp/server/internal/marked"
)

func (f file) definition(pattern string) []int { return startLines(Definition(f.doc, f.find(pattern))) }

func (f file) references(pattern string) []int {
	var ranges []Range
	for _, reference := range References(f.doc, f.find(pattern)) {
		ranges = append(ranges, reference.Range)
	}
	return slices.Sorted(slices.Values(startLines(ranges)))
}

func (f file) creations(pattern string) []int {
	ranges, _ := Creations(f.Context(), f.doc, f.find(pattern))
	return startLines(ranges)
}

// outline gives a line for each symbol, with its first and last lines.
func (f file) outline() string {
	var text strings.Builder
	var write func([]Symbol, string)
	write = func(symbols []Symbol, indent string) {
		for _, s := range symbols {
			fmt.Fprintf(&text, "%s%s %d-%d\n", indent, s.Name, s.Range.Start.Line+1, s.Range.End.Line+1)
			write(s.Children, indent+"  ")
		}
	}
	symbols, _ := Outline(f.Context(), f.doc)
	write(symbols, "")
	return text.String()
}

// oldListing has labels only in its comments, as LLVM 3.7 prints them.
var oldListing = lines(
	"define void @main(i1) {",
	"  %2 = add i32 1, 1",
	"  br label %3",
	"",
	"; <label>:3  ; preds = %3, %1",
	"  %4 = phi i32 [ %2, %1 ], [ %4, %3 ]",
	"  br i1 %0, label %5, label %3",
	"",
	"; <label>:5  ; preds = %3",
	"  ret void",
	"}",
)

func TestNavigation(t *testing.T) {
	language, listing := open(t, sample.Files(t)["syntax/language.ll"]), open(t, oldListing)
	accesses := open(t, sample.Files(t)["checks/accesses.ll"])
	for _, c := range []struct {
		ask  func(string) []int
		at   string
		want []int
	}{
		{language.definition, "add nuw nsw i32 %^0", []int{17}},
		{language.definition, "switch i32 %^4", []int{27}},
		{language.definition, "label %^5", []int{34}},
		{language.definition, "alloca %^pair", []int{6}},
		{language.definition, "(3) #^0", []int{46}},
		{language.references, "\n\"^with space\":", []int{31, 34, 36}},
		{language.references, "%^2 = add", []int{18, 20, 21, 27}},
		{listing.definition, "label %^5", []int{9}},
		{listing.definition, "preds = %^3, %1", []int{5}},
		{listing.references, "<label>:^3", []int{3, 5, 5, 6, 7, 9}},
		{accesses.creations, "%^p = ", []int{9, 10}},
	} {
		if got := c.ask(c.at); !slices.Equal(got, c.want) {
			t.Errorf("at %q: lines %v, want %v", c.at, got, c.want)
		}
	}
}

func TestOutlineHasTheLabelsOfComments(t *testing.T) {
	const want = "@main 1-11\n  %3 5-7\n  %5 9-10\n"
	if got := open(t, oldListing).outline(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestResourcesOfAListingDoNotCoverItsCode(t *testing.T) {
	f := open(t, sample.Files(t)["checks/listing.ll"])
	symbols, _ := Outline(t.Context(), f.doc)
	section := symbols[len(symbols)-1]
	if section.Name != "Resources" || section.Range.Start.Line < f.find("\n^!0 = ").Line {
		t.Errorf("the last symbol is %s at %v", section.Name, section.Range)
	}
	marked.Expect(t, f.outline(), "@main 42-64", "\n  Maps ")
}

func TestFolds(t *testing.T) {
	for text, want := range map[string][]Fold{
		sample.Files(t)["checks/listing.ll"]: {{0, 31, true}, {41, 62, false}},
		oldListing:                           {{0, 9, false}, {4, 6, false}, {8, 9, false}},
	} {
		got := Folds(open(t, text).doc)
		for _, fold := range want {
			if !slices.Contains(got, fold) {
				t.Errorf("no %v in %v", fold, got)
			}
		}
	}
}
