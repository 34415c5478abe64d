package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"dxil-lsp/server"
)

type serveCommand struct {
	showVersion bool
	logPath     string
}

func (c *serveCommand) declare(flags *pflag.FlagSet) {
	flags.StringVar(&c.logPath, "log-file", "", "append every message's method and time to `PATH`")
	flags.BoolVar(&c.showVersion, "version", false, "print the version and stop")
	flags.Bool("stdio", false, "accepted because editors pass it; there is no other transport")
	flags.Int("clientProcessId", 0, "accepted because editors pass it; initialize carries the same `ID`")
}

func (c *serveCommand) run(p *process, operands []string) error {
	if len(operands) > 0 {
		return usageErrorf("serve takes no operand, but was given %q", operands[0])
	}
	if c.showVersion {
		fmt.Fprintln(p.stdout, "dxil-lsp", Version)
		return nil
	}
	// VS Code labels every line of standard error an error, so only a log file gets the routine messages.
	log := newLogger(p.stderr, zap.WarnLevel)
	if c.logPath != "" {
		file, err := os.OpenFile(c.logPath, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
		if err != nil {
			return err
		}
		defer file.Close()
		log = newLogger(file, zap.DebugLevel)
	}
	restore := setGCPercent(serverGCPercent)
	defer restore()
	options := server.Options{Log: log, Version: Version, Opened: collectAfterOpening, Closed: releaseAfterClosing}
	err := server.Run(context.Background(), p.stdin, p.unbuffered, options)
	if errors.Is(err, server.ErrNoShutdown) {
		p.raise(exitFindings) // as LSP asks
		return nil
	}
	return err
}

func newLogger(w io.Writer, level zapcore.Level) *zap.Logger {
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(w)), level))
}
