package cli

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

const (
	// bytesAtOnce bounds the summed sizes of the files being read. A larger one is read alone.
	bytesAtOnce = 32 << 20
	// resultsPerCore bounds the results that wait behind a slow file.
	resultsPerCore = 16
)

// inOrder does some work on every core, and emits the results in the order of the items, on the caller's goroutine.
// Its memory does not grow with the number of items.
func inOrder[Item, Result any](items []Item, size func(Item) int64, work func(Item) Result, emit func(Result)) {
	cores := runtime.GOMAXPROCS(0)
	share := int64(bytesAtOnce / cores) // the least that an item takes, so that no more run than there are cores
	room := semaphore.NewWeighted(bytesAtOnce)
	pending := make(chan chan Result, cores*resultsPerCore)
	go func() {
		defer close(pending)
		for _, item := range items {
			result := make(chan Result, 1)
			pending <- result
			weight := min(max(size(item), share), bytesAtOnce)
			_ = room.Acquire(context.Background(), weight) // fails only if its context ends
			go func() {
				defer room.Release(weight)
				result <- work(item)
			}()
		}
	}()
	for result := range pending {
		emit(<-result)
	}
}
