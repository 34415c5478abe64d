package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// progressInterval is both how long a run is silent, and how often it then reports.
const progressInterval = 200 * time.Millisecond

// A statusLine is standard error with one line that is overwritten, and wiped before anything else is printed.
type statusLine struct {
	out        io.Writer
	isTerminal bool
	width      int // of what is showing
}

func newStatusLine(stderr io.Writer) *statusLine {
	file, isFile := stderr.(*os.File)
	return &statusLine{out: stderr, isTerminal: isFile && term.IsTerminal(int(file.Fd()))}
}

func (s *statusLine) show(text string) {
	if s.isTerminal {
		fmt.Fprintf(s.out, "\r%s", text)
		s.width = max(s.width, len(text))
	}
}

func (s *statusLine) wipe() {
	if s.width > 0 {
		fmt.Fprintf(s.out, "\r%s\r", strings.Repeat(" ", s.width))
		s.width = 0
	}
}

// A wipingWriter writes to a stream that may share a terminal with a status line.
type wipingWriter struct {
	out    io.Writer
	status *statusLine
}

func (w wipingWriter) Write(data []byte) (int, error) {
	w.status.wipe()
	return w.out.Write(data)
}

// A progress counts the files that are done.
type progress struct {
	process     *process
	done, total int
	shown       time.Time
}

func newProgress(p *process, total int) *progress {
	return &progress{process: p, total: total, shown: time.Now()}
}

func (m *progress) advance() {
	m.done++
	if time.Since(m.shown) >= progressInterval {
		m.shown = time.Now()
		m.process.flush()
		m.process.statusLine.show(fmt.Sprintf("%d of %d files", m.done, m.total))
	}
}

func (m *progress) finish() {
	m.process.flush()
	m.process.statusLine.wipe()
}
