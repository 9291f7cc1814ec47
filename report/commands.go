package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// writeCommands shows how to recompute some experiments, and how to trace a claim or an experiment.
func (p *page) writeCommands(names []string, id string) {
	var lines []string
	efforts, groups := p.byEffort(names)
	for _, effort := range efforts {
		lines = append(lines, p.command(effort, "report", groups[effort]...))
	}
	p.Code("sh", strings.Join(append(lines, p.command(append(efforts, p.Effort)[0], "explain", id)), "\n"))
}

// byEffort groups experiments by the effort at which they ran.
func (w *writer) byEffort(names []string) (efforts []float64, groups map[float64][]string) {
	groups = map[float64][]string{}
	for _, name := range names {
		effort := cmp.Or(w.Efforts[name], w.Effort)
		if groups[effort] == nil {
			efforts = append(efforts, effort)
		}
		groups[effort] = append(groups[effort], name)
	}
	return efforts, groups
}

func (w *writer) command(effort float64, name string, args ...string) string {
	words := slices.Concat([]string{name}, args, w.Flags)
	if effort != 1 {
		words = append(words, "--effort", fmt.Sprint(effort))
	}
	return Command(words...)
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@-]+$`)

// Command returns the line that runs esrepro with some arguments in a POSIX shell.
func Command(args ...string) string {
	line := "esrepro"
	for _, word := range args {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}
