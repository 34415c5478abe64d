// Package parallel runs the shares of one job side by side.
package parallel

import "sync"

// Do runs work for each share, and passes a panic on to the caller, who may be able to fail just one request.
func Do(shares int, work func(index int)) {
	var group sync.WaitGroup
	faults := make([]any, shares)
	for i := range shares {
		group.Go(func() {
			defer func() { faults[i] = recover() }()
			work(i)
		})
	}
	group.Wait()
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}
