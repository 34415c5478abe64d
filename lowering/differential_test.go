package lowering_test

import (
	"flag"
	"fmt"
	"regexp"
	"testing"
)

var (
	firstSeed = flag.Uint64("first", 0, "the first seed of TestRandomLibrariesKeepTheirMeaning")
	seedCount = flag.Uint64("seeds", 24, "how many libraries TestRandomLibrariesKeepTheirMeaning runs")
)

var outDeclaration = regexp.MustCompile(`(?m)^declare i32 (@p\d+)\.out\(i32\)$`)

// withCallers defines the other module's side of each library: @P.out calls an export, and remembers what it
// was given; @P.run runs the entry point, and tells that.
func withCallers(module string) string {
	return outDeclaration.ReplaceAllString(module, `$1.log = global i32 0
define i32 $1.out(i32 %x) {
  %before = load i32, ptr $1.log
  %r = call i32 $1.0(i32 %x, i32 %before)
  %after = xor i32 %r, %x
  store i32 %after, ptr $1.log
  ret i32 %r
}
define i32 $1.run(i32 %x, i32 %y) {
  call void $1.entry()
  %r = load i32, ptr $1.log
  ret i32 %r
}`)
}

func TestRandomLibrariesKeepTheirMeaning(t *testing.T) {
	const batchSize = 12
	end := *firstSeed + *seedCount
	for first := *firstSeed; first < end; first += batchSize {
		source := libraryTriple
		var calls []call
		for seed := first; seed < min(first+batchSize, end); seed++ {
			source += generateLibrary(seed)
			calls = append(calls, call{fmt.Sprintf("@p%d.run", seed), "i32", integerArguments[0]})
			for i, pair := range integerArguments {
				calls = append(calls, call{fmt.Sprintf("@p%d.%d", seed, i%3), "i32", pair})
			}
		}
		want := execute(t, withCallers(source), calls)
		got := execute(t, withCallers(lowerFully(t, source)), calls)
		for i, c := range calls {
			if got[i] != want[i] {
				t.Fatalf("%s%v gives %s, want %s", c.function, c.arguments, got[i], want[i])
			}
		}
	}
}
