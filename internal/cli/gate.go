package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"dxil-lsp/analysis"
	"dxil-lsp/internal/engine"
)

// gateFlags are the flags of the commands that report findings.
type gateFlags struct {
	format       format
	failOn       analysis.Severity
	disabled     []string
	baselinePath string
}

func (f *gateFlags) declare(flags *pflag.FlagSet) {
	f.format.declare(flags, formatSARIF)
	enumVar(flags, &f.failOn, "fail-on", "the least severity that gives exit status 1", analysis.Error,
		analysis.Warning)
	flags.StringSliceVar(&f.disabled, "disable", nil, "do not report findings with these `CODE,...`")
	flags.StringVar(&f.baselinePath, "baseline", "", "do not report what is in `FILE`, an earlier JSON report")
}

func (f *gateFlags) newGate() (*engine.Gate, error) {
	gate := &engine.Gate{FailOn: f.failOn}
	var codes []string
	for _, check := range analysis.Checks() {
		codes = append(codes, check.Code)
	}
	for _, code := range f.disabled {
		code = strings.TrimSpace(code)
		if !slices.Contains(codes, code) {
			slices.Sort(codes)
			return nil, usageErrorf("--disable: unknown code %q; the codes are %s", code, strings.Join(codes, ", "))
		}
		gate.Disabled = append(gate.Disabled, code)
	}
	if f.baselinePath == "" {
		return gate, nil
	}
	var err error
	gate.Baseline, err = readBaseline(f.baselinePath)
	return gate, inFile(f.baselinePath, err)
}

func readBaseline(path string) (*engine.Baseline, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return engine.ReadBaseline(file, absolute("."))
}

// A report passes findings through a gate, and prints those that get through.
type report struct {
	process *process
	format  format
	gate    *engine.Gate
	printer findingsPrinter
}

func (p *process) openReport(flags gateFlags) (*report, error) {
	gate, err := flags.newGate()
	if err != nil {
		return nil, err
	}
	return &report{p, flags.format, gate, newFindingsPrinter(p.stdout, flags.format)}, nil
}

func (r *report) add(findings []engine.Finding) { r.printer.print(r.gate.Admit(findings)) }

// addFile adds the findings of a file, or the reason why it has none.
func (r *report) addFile(path string, findings []engine.Finding, err error) {
	if errors.Is(err, errEmptyFolder) {
		r.add([]engine.Finding{engine.Empty(path, err.Error())})
		return
	}
	r.gate.Summary.Files++
	if err != nil {
		findings = []engine.Finding{engine.Unreadable(nameOf(path), withoutPath(err))}
	}
	admitted := r.gate.Admit(findings)
	if err == nil || len(admitted) == 0 {
		r.printer.print(admitted)
		return
	}
	r.process.raise(exitTrouble)
	switch {
	case r.format != formatText: // that output goes to a file, and someone is watching standard error
		r.printer.print(admitted)
		r.process.fail(inFile(path, err))
	case errors.Is(err, fs.ErrNotExist): // there is no line 1 to point at
		r.process.fail(inFile(path, err))
	default:
		r.printer.print(admitted)
	}
}

func (r *report) close() {
	summary := r.gate.Summary
	r.printer.close(summary)
	if r.gate.Fails() {
		r.process.raise(exitFindings)
	}
	saysItAll := summary.Files == 1 && summary.Unreadable+summary.Disabled+summary.Baselined == 0
	if !saysItAll {
		r.process.flush()
		fmt.Fprintln(r.process.stderr, describeSummary(summary))
	}
}

func describeSummary(s engine.Summary) string {
	text := counted(s.Files, "file") + ": " + counted(s.Errors, "error") + ", " + counted(s.Warnings, "warning")
	if s.Unreadable > 0 {
		text += fmt.Sprintf("; %s could not be read", counted(s.Unreadable, "file"))
	}
	if s.Baselined > 0 {
		text += fmt.Sprintf("; %d more in the baseline", s.Baselined)
	}
	if s.Disabled > 0 {
		text += fmt.Sprintf("; %d disabled", s.Disabled)
	}
	return text
}
