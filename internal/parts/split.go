package parts

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"dxil-lsp/internal/ir"
)

// The marks that stand at or near the start of a line that divides a file.
const (
	fileMark   = "--- "          // ;--- name.ll
	bannerMark = "*** IR Dump "  // ; *** IR Dump After SROAPass on main ***
	moduleMark = "; ModuleID = " // also starts the compiler's own output, after its last dump

	longestLead = len("\uFEFF// ") // what may precede a mark on its line
	longestMark = longestLead + len(moduleMark)
)

func hasMark(text string) bool {
	return strings.Contains(text, fileMark) || strings.Contains(text, bannerMark) || strings.Contains(text, moduleMark)
}

// A section is the text of a part.
type section struct {
	name, text string
	context    ir.Context
}

// A separator is a line that starts a part.
type separator struct {
	start, end int    // of the line, without its break
	lead       string // what precedes the mark
	name       string // what follows it
}

func split(text string) []section {
	if sections := splitTest(text); sections != nil {
		return sections
	}
	if sections := splitDumps(text); sections != nil {
		return sections
	}
	return []section{{text: text}}
}

// separators yields the lines that start with one of the leads and then the mark.
func separators(text, mark string, leads ...string) iter.Seq[separator] {
	return func(yield func(separator) bool) {
		for end := 0; ; {
			distance := strings.Index(text[end:], mark)
			if distance < 0 {
				return
			}
			at := end + distance
			start := strings.LastIndexAny(text[:at], "\r\n") + 1
			end = len(text)
			if length := strings.IndexAny(text[at:], "\r\n"); length >= 0 {
				end = at + length
			}
			lead := strings.TrimPrefix(text[start:at], "\uFEFF")
			name := strings.TrimSpace(text[at+len(mark) : end])
			if slices.Contains(leads, lead) && !yield(separator{start, end, lead, name}) {
				return
			}
		}
	}
}

// cut returns the text before the first separator, which may be empty, and then a section for each.
func cut(text string, at []separator) []section {
	sections := []section{{text: text[:at[0].start]}}
	for i, s := range at {
		end := len(text)
		if i+1 < len(at) {
			end = at[i+1].start
		}
		sections = append(sections, section{name: s.name, text: text[s.start:end]})
	}
	return sections
}

// splitTest divides a test as LLVM's split-file does, if its RUN lines call that. Elsewhere ";--- " is only a comment.
func splitTest(text string) []section {
	at := slices.Collect(separators(text, fileMark, ";", "#", "//"))
	if len(at) == 0 {
		return nil
	}
	sections := cut(text, at)
	sections[0].context.Kind = ir.Foreign
	commands := ir.ParseIn(sections[0].text, sections[0].context).RunLines()
	if !slices.ContainsFunc(commands, func(command string) bool { return strings.Contains(command, "split-file") }) {
		return nil
	}
	commandsOn := commandsByFile(commands)
	for i, s := range at {
		own := commandsOn[path.Base(s.name)]
		sections[i+1].context = ir.Context{Kind: kindOfFile(s, own), RunLines: own}
		switch {
		case len(own) == 0:
			sections[i+1].context.RunLines = commands
		case sections[i+1].context.Kind == ir.Piece: // the joined file has another name
			sections[i+1].context.RunLines = commands[slices.Index(commands, own[0]):]
		}
	}
	return sections
}

var (
	fileName   = regexp.MustCompile(`[\w.+-]+`)
	joinsFiles = regexp.MustCompile(`^cat\s+[^\s|>]+\s+[^\s|>]`) // cat %t/shader.ll %t/version.ll > %t/both.ll
)

// commandsByFile lists, for each word that may be the name of a file, the commands that hold it.
func commandsByFile(commands []string) map[string][]string {
	byFile := map[string][]string{}
	for _, command := range commands {
		words := fileName.FindAllString(command, -1)
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			byFile[word] = append(byFile[word], command)
		}
	}
	return byFile
}

func kindOfFile(s separator, commands []string) ir.Kind {
	extension := path.Ext(s.name)
	switch {
	case extension != ".ll" && extension != "":
		return ir.Foreign
	case slices.ContainsFunc(commands, joinsFiles.MatchString):
		return ir.Piece
	case extension == "" || s.lead != ";":
		return ir.Mixed
	}
	return ir.Standalone
}

// splitDumps divides the output of -print-after-all and its relatives.
func splitDumps(text string) []section {
	var at []separator
	for banner := range separators(text, bannerMark, "", "; ", "# ", "// ") {
		banner.name, _, _ = strings.Cut(banner.name, " ***")
		isSkipped := strings.HasSuffix(banner.name, " no change") || strings.HasSuffix(banner.name, " filtered out")
		if !isSkipped {
			at = append(at, banner)
		}
	}
	if len(at) == 0 {
		return nil
	}
	sections := cut(text, withUnannounced(text, at))
	for i := range sections {
		sections[i].context.Kind = ir.Dump
	}
	if sections[0].text == "" {
		return sections[1:]
	}
	return sections
}

// withUnannounced adds the starts of the modules that are not on the line after a banner.
func withUnannounced(text string, banners []separator) []separator {
	announced := map[int]bool{}
	for _, banner := range banners {
		next := banner.end + 1
		if strings.HasPrefix(text[banner.end:], "\r\n") {
			next++
		}
		announced[next] = true
	}
	for module := range separators(text, moduleMark, "") {
		if !announced[module.start] {
			module.name = "Module " + strings.Trim(module.name, "'")
			banners = append(banners, module)
		}
	}
	slices.SortFunc(banners, func(a, b separator) int { return a.start - b.start })
	return banners
}
