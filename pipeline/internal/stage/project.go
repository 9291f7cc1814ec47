// Package stage runs the five stages on a config and a results folder, and answers the commands
// that ask about them: status, explain, verify and clean.
package stage

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/schedule"
)

// The defaults of the flags that name files.
const (
	DefaultConfig  = "experiments.toml"
	DefaultResults = "results"
)

// A Project is a config with a results folder and the options of one command.
type Project struct {
	*config.Config
	Options
	Catalogue config.Catalogue
	Text      []byte // of the config
	BuiltIn   bool   // the config is the one in the binary
	Code      *fingerprint.Code
	Executor  execute.Executor
	Console   *console.Console
}

// Options are the flags.
type Options struct {
	ConfigPath string
	Results    string
	Jobs       int
	Effort     float64  // 0 if not given
	Formats    []string // nil if not given
	Shard      schedule.Shard
	Force      bool
}

// An InputError is a fault in what the user gave.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// BadInput returns an InputError.
func BadInput(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }

// maxSamples keeps the count of a cell's samples within an int64, after rounding up to chunks.
const maxSamples = 4e18

// scaled returns a copy of an experiment with its samples multiplied by an effort.
func scaled(e *study.Experiment, effort float64) (*study.Experiment, error) {
	c := *e
	if e.Samples > 0 && effort != 1 {
		samples := max(math.Round(float64(e.Samples)*effort), 1)
		if samples > maxSamples {
			return nil, BadInput("--effort %g asks for more than %g samples in experiment %s", effort, maxSamples, e.Name)
		}
		c.Samples = int64(samples)
	}
	return &c, nil
}

// at returns the config's experiments, each at its effort. They share the config's cells.
func (p *Project) at(effort func(name string) float64) (experiments []*study.Experiment, err error) {
	experiments = make([]*study.Experiment, len(p.Experiments))
	for i, e := range p.Experiments {
		if experiments[i], err = scaled(e, effort(e.Name)); err != nil {
			return nil, err
		}
	}
	return experiments, nil
}

// recordedEffort returns the effort of the flag, or else that of an experiment's results.
func (p *Project) recordedEffort(folder *results.Folder, name string) float64 {
	return cmp.Or(p.Effort, folder.Record.Experiments[name].Effort, 1)
}

// asRecorded returns the config's experiments, each at its recordedEffort.
func (p *Project) asRecorded(folder *results.Folder) ([]*study.Experiment, error) {
	return p.at(func(name string) float64 { return p.recordedEffort(folder, name) })
}

// named returns the experiments with some names, or all if there are none. The id of a claim stands
// for the experiments that list it.
func (p *Project) named(experiments []*study.Experiment, names []string) ([]*study.Experiment, error) {
	answers := func(e *study.Experiment, name string) bool {
		return strings.EqualFold(e.Name, name) || slices.Contains(e.Claims, strings.ToLower(name))
	}
	for _, name := range names {
		if !slices.ContainsFunc(experiments, func(e *study.Experiment) bool { return answers(e, name) }) {
			return nil, BadInput("%s has no experiment or claim %q%s", p.configName(), name, config.Suggest(name, p.Names()))
		}
	}
	return slices.DeleteFunc(slices.Clone(experiments), func(e *study.Experiment) bool {
		return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return answers(e, name) })
	}), nil
}

// Names returns the names of the config's experiments, and the ids of the claims that they list.
func (p *Project) Names() []string {
	names := namesOf(p.Experiments)
	for _, c := range p.claims() {
		names = append(names, c.ID)
	}
	return names
}

// claims returns the claims that the config lists, in the order of the report.
func (p *Project) claims() []*claim.Claim {
	return slices.DeleteFunc(p.Catalogue.Claims(), func(c *claim.Claim) bool {
		return !slices.ContainsFunc(p.Experiments, func(e *study.Experiment) bool { return slices.Contains(e.Claims, c.ID) })
	})
}

// engine returns what computes the config's cells into a cache.
func (p *Project) engine(dir cache.Dir) (*schedule.Engine, error) {
	runner, err := execute.NewRunner(dir, p.Code, p.Experiments)
	if err != nil {
		return nil, err
	}
	code, err := p.Code.Of(fingerprint.PackageOf(schedule.Capped))
	return &schedule.Engine{Runner: runner, Executor: p.Executor, Shard: p.Shard, Jobs: p.Jobs, Code: code, Console: p.Console}, err
}

// configFlags returns the flag that another command needs to read the same config.
func (p *Project) configFlags() []string {
	if filepath.Clean(p.ConfigPath) == DefaultConfig {
		return nil
	}
	return []string{"-c", filepath.ToSlash(p.ConfigPath)}
}

func namesOf(experiments []*study.Experiment) []string {
	names := make([]string, len(experiments))
	for i, e := range experiments {
		names[i] = e.Name
	}
	return names
}
