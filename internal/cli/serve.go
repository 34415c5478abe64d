package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"dxil-lsp/server"
)

// serverGCPercent trades some memory for fewer collections, each of which marks every open document while the user types.
const serverGCPercent = 140

func (c *command) serve() error {
	c.flags.Bool("stdio", true, "")       // editors pass it; there is no other transport
	c.flags.Int("clientProcessId", 0, "") // some pass this too; initialize carries the same
	version, logPath := c.flags.Bool("version", false, ""), c.flags.String("log-file", "", "")
	operands, err := c.parseArgs()
	switch {
	case err != nil:
		return err
	case len(operands) > 0:
		return usageError{fmt.Errorf("serve takes no operand, but was given %q", operands[0])}
	case *version:
		_, err := fmt.Fprintln(c.stdout, "dxil-lsp", Version)
		return err
	}
	// VS Code labels every line of standard error an error, so only a log file gets the routine messages.
	destination, level := c.stderr, zap.WarnLevel
	if *logPath != "" {
		file, err := os.OpenFile(*logPath, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
		if err != nil {
			return err
		}
		defer file.Close()
		destination, level = file, zap.DebugLevel
	}
	log := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.Lock(zapcore.AddSync(destination)), level))
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGCPercent)
	}
	if err := server.Serve(c.stdin, c.stdout, log, Version); errors.Is(err, server.ErrNoShutdown) {
		c.status = exitFindings // as LSP asks
	} else if err != nil {
		return err
	}
	return nil
}
