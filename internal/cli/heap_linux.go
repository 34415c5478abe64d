package cli

import (
	"runtime"
	"syscall"
)

// prepareHeap asks for huge pages under the next bytes that the heap grows by. On a large file,
// faulting in small ones takes a third of the time, and many systems give huge ones only on request.
func prepareHeap(bytes int) {
	if bytes >= 16<<20 {
		_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // only a hint; nothing touches the pages yet
		runtime.GC()
	}
}
