package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

func (c listedCommand) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	c.declare(flags)
	return flags
}

// parseFlags sets the flags and returns the operands, which may stand before, between or after them.
func parseFlags(flags *pflag.FlagSet, args []string) ([]string, error) {
	err := flags.Parse(withDoubleDashes(flags, args))
	return flags.Args(), err
}

// withDoubleDashes respells -format as --format. Users of LLVM's and Go's tools write one dash, and pflag would read
// that as the letters -f -o -r and so on.
func withDoubleDashes(flags *pflag.FlagSet, args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		spelling, isFlag := strings.CutPrefix(args[i], "-")
		spelling = strings.TrimPrefix(spelling, "-")
		if !isFlag || spelling == "" {
			continue
		}
		if spelling == "h" {
			spelling = "help"
		}
		args[i] = "--" + spelling
		flag := flags.Lookup(spelling)
		valueFollows := flag != nil && flag.NoOptDefVal == ""
		if valueFollows {
			i++
		}
	}
	return args
}

// An enum is the value of a flag that takes one of some words.
type enum[T ~string] struct {
	value *T
	words []string
}

// enumVar declares a flag that takes one of some words, the first by default.
func enumVar[T ~string](flags *pflag.FlagSet, value *T, name, usage string, words ...T) {
	*value = words[0]
	e := enum[T]{value: value}
	for _, word := range words {
		e.words = append(e.words, string(word))
	}
	flags.Var(e, name, usage)
}

func (e enum[T]) String() string { return string(*e.value) }
func (e enum[T]) Type() string   { return strings.Join(e.words, "|") }

func (e enum[T]) Set(word string) error {
	if !slices.Contains(e.words, word) {
		return fmt.Errorf("it must be %s", strings.Join(e.words, " or "))
	}
	*e.value = T(word)
	return nil
}

// A format is a way to print a command's answer.
type format string

const (
	formatText  format = "text"
	formatJSON  format = "json"
	formatSARIF format = "sarif"
)

// declare adds --format, which takes text, json and any further formats.
func (f *format) declare(flags *pflag.FlagSet, further ...format) {
	enumVar(flags, f, "format", "how to print the answer", append([]format{formatText, formatJSON}, further...)...)
}

// onlyOperand returns the operand of a command that takes one file.
func onlyOperand(command string, operands []string) (string, error) {
	if len(operands) != 1 {
		return "", usageErrorf("%s takes one file, but %d were given", command, len(operands))
	}
	return operands[0], nil
}
