// Package parallel runs the shares of one job side by side.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// shareSize is how many bytes of text make a share: enough to be worth handing out, and so little that
// no core waits long for the last one.
const shareSize = 128 << 10

// SharesOf returns how many shares to make of a job on a text of some size.
func SharesOf(textSize int) int { return max(textSize/shareSize, 1) }

// Do runs work for each share, and passes a panic on to the caller, who may be able to fail just one request.
func Do(shares int, work func(index int)) {
	if shares == 1 {
		work(0)
		return
	}
	var group sync.WaitGroup
	var taken atomic.Int64
	take := func() int { return int(taken.Add(1)) - 1 }
	faults := make([]any, min(shares, runtime.GOMAXPROCS(0)))
	for worker := range faults {
		group.Go(func() {
			defer func() { faults[worker] = recover() }()
			for share := take(); share < shares; share = take() {
				work(share)
			}
		})
	}
	group.Wait()
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}

// Collect divides items into at most so many shares, and returns the results of work on each, in order.
func Collect[T, R any](items []T, shares int, work func(share []T) []R) []R {
	shares = min(shares, len(items))
	results := make([][]R, shares)
	Do(shares, func(i int) {
		results[i] = work(items[len(items)*i/shares : len(items)*(i+1)/shares])
	})
	return slices.Concat(results...)
}

// All runs some jobs: side by side if they are large, and else in turn.
func All(areLarge bool, jobs ...func()) {
	if areLarge {
		Do(len(jobs), func(i int) { jobs[i]() })
		return
	}
	for _, job := range jobs {
		job()
	}
}
