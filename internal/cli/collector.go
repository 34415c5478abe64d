package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"dxil-lsp/internal/ir"
)

// The garbage collector's settings are the whole process's, so they are all made here and in no library.
const (
	// serverGCPercent keeps a server's peak near what is live. An edit allocates so little that collections stay rare.
	serverGCPercent = 60
	// lowerGCPercent trades a little time for a peak no higher than that of LLVM's opt on the same module.
	lowerGCPercent = 75
	// batchGCPercent is for many small files. Little stays live, so the default would collect all the time.
	batchGCPercent = 400

	// largeFile is the size in bytes from which one file is a noticeable part of the heap.
	largeFile = 1 << 20
	// heapPerByte is about how much memory a byte of text takes, once parsed and analysed.
	heapPerByte = 10
)

// setGCPercent yields to the user's own setting.
func setGCPercent(percent int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	previous := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(previous) }
}

// pauseCollector prepares for one file. Nearly all that parsing allocates stays live, so collecting meanwhile would
// only mark it again and again.
func pauseCollector(fileSize int64) (restore func()) {
	restorePercent := setGCPercent(-1)
	limit := debug.SetMemoryLimit(-1)
	if fileSize <= ir.MaxSize {
		prepareHeap(heapPerByte * int(fileSize))
	}
	return func() {
		restorePercent()
		debug.SetMemoryLimit(limit)
	}
}

// limitHeap makes a paused collector run after all, should a text take far more memory than its size suggests.
func limitHeap(textSize int) {
	usersLimit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(usersLimit, 256<<20+2*heapPerByte*int64(textSize)))
}

// tuneCollector prepares for reading some files.
func tuneCollector(inputs []input) (restore func()) {
	if len(inputs) == 1 {
		return pauseCollector(inputs[0].size)
	}
	if slices.ContainsFunc(inputs, func(in input) bool { return in.size >= largeFile }) {
		return func() {}
	}
	return setGCPercent(batchGCPercent)
}

// collectAfterOpening collects the garbage of a large document now, and not among its first edits.
func collectAfterOpening(size int) {
	if size >= largeFile {
		runtime.GC()
	}
}

func releaseAfterClosing(size int) {
	if size >= largeFile {
		go debug.FreeOSMemory()
	}
}
