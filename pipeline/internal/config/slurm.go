package config

import (
	"regexp"
	"strings"

	"esrepro/experiments/param"
)

// Slurm is the [slurm] table. A zero field leaves the choice to the cluster.
type Slurm struct {
	Partition, Account, Time, Memory string
	CPUs, Tasks                      int
	Concurrent                       int // the most tasks that run at a time
	Options                          []string
}

var slurmKeys = []string{"partition", "account", "time", "memory", "cpus", "tasks", "concurrent", "options"}

var (
	slurmWord   = regexp.MustCompile(`^[[:graph:]]+$`)
	slurmTime   = regexp.MustCompile(`(?i)^((\d+-)?\d+(:\d+){0,2}|infinite|unlimited)$`)
	slurmMemory = regexp.MustCompile(`(?i)^\d+([KMGT]B?)?$`)
	slurmOption = regexp.MustCompile(`^--?[A-Za-z][^[:cntrl:]]*$`)

	reservedOption = regexp.MustCompile(`^(--(array|chdir|clusters?|error|job-name|output|quiet|test-only|wait|wrap)([= ]|$)|-[aDeJMoQW])`)
)

func (at place) slurm(raw any) Slurm {
	t, ok := raw.(table)
	if raw != nil && !ok {
		at.refuse(raw, "one [slurm] table with some of the keys "+strings.Join(slurmKeys, ", "))
	}
	given, _ := at.known(t, "[slurm]", slurmKeys)
	var s Slurm
	for _, field := range given {
		switch at, raw := at.key(field.name), field.value; field.name {
		case "partition":
			s.Partition = at.matching(slurmWord, "a name without spaces", raw)
		case "account":
			s.Account = at.matching(slurmWord, "a name without spaces", raw)
		case "time":
			s.Time = at.matching(slurmTime, `minutes, or text in quotes such as "2:30:00" or "1-12:00:00"`, raw)
		case "memory":
			s.Memory = at.matching(slurmMemory, `megabytes, or a whole number with a unit such as "4G"`, raw)
		case "cpus":
			n, _ := at.number(param.Integer{Min: 1, Max: 4096}, raw)
			s.CPUs = int(n)
		case "tasks":
			n, _ := at.number(param.Integer{Min: 1, Max: 100_000}, raw)
			s.Tasks = int(n)
		case "concurrent":
			n, _ := at.number(param.Integer{Min: 1, Max: 100_000}, raw)
			s.Concurrent = int(n)
		case "options":
			for _, item := range oneOrMore(raw) {
				option := at.matching(slurmOption, `a list of sbatch options such as "--qos=long"`, item)
				if reservedOption.MatchString(option) {
					at.fail("%q cannot be used, since esrepro could then not follow its jobs", option)
				}
				s.Options = append(s.Options, at.oneArgument(option))
			}
		}
	}
	return s
}

// oneArgument joins an option to a value that follows it as on a command line, "--comment hello",
// since sbatch gets each item as one argument.
func (at place) oneArgument(option string) string {
	name, value, _ := strings.Cut(strings.TrimSpace(option), " ")
	switch value = strings.TrimSpace(value); {
	case strings.HasPrefix(value, "-") || strings.Contains(value, " --"):
		at.fail("%q holds several options; give each its own quotes, with commas between", option)
	case value == "":
		return name
	case strings.Contains(name, "="):
		return option
	case strings.HasPrefix(name, "--"):
		return name + "=" + value
	}
	return name + value
}

// matching reads text of a given form, or a number that has it.
func (at place) matching(form *regexp.Regexp, allowed string, raw any) string {
	text, _ := raw.(string)
	if x, ok := raw.(float64); ok {
		text = show(x)
	}
	if !form.MatchString(text) {
		at.refuse(raw, allowed)
	}
	return text
}
