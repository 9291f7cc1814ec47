// Package stage runs the five stages on a config and a results folder, and answers the commands
// that ask about them: status, explain, verify and clean.
package stage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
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
	Text     []byte // of the config
	BuiltIn  bool   // the config is the one in the binary
	Code     *fingerprint.Code
	Executor execute.Executor
	Console  *console.Console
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

// Names returns the names of the config's experiments, and the ids of the claims that they list.
func (p *Project) Names() []string {
	names := namesOf(p.Experiments)
	for _, c := range p.claims() {
		names = append(names, c.ID)
	}
	return names
}

// engine returns what computes cells into a cache.
func (p *Project) engine(dir cache.Dir) (*schedule.Engine, error) {
	known := slices.Clip(p.Experiments)
	for _, e := range p.Experiments { // the code of a study that only a formula names counts too
		known = append(known, slices.DeleteFunc((derive.Evaluator{}).Others(e), func(o *study.Experiment) bool { return o.Cells != nil })...)
	}
	runner, err := execute.NewRunner(dir, p.Code, p.Jobs, known)
	if err != nil {
		return nil, err
	}
	code, err := p.Code.Of(fingerprint.PackageOf(schedule.Capped))
	return &schedule.Engine{
		Runner: runner, Executor: p.Executor, Shard: p.Shard, Jobs: p.Jobs, Code: code, Console: p.Console}, err
}

// Runner returns what computes the config's cells into a cache, for a task on a cluster. The run that
// submitted the task has left in the cache what it takes to find any keys.
func (p *Project) Runner(ctx context.Context, dir cache.Dir) (*execute.Runner, error) {
	engine, err := p.engine(dir)
	if err != nil {
		return nil, err
	}
	experiments, err := p.definite(ctx, engine.Calculator(), p.Experiments)
	for _, e := range experiments {
		if _, err := engine.Add(e); err != nil {
			return nil, err
		}
	}
	return engine.Runner, err
}

// WithoutCache calls f with a calculator whose results are gone afterwards.
func (p *Project) WithoutCache(f func(study.Calculator) error) error {
	return p.withTemporaryEngine(func(e *schedule.Engine) error { return f(e.Calculator()) })
}

func (p *Project) withTemporaryEngine(f func(*schedule.Engine) error) error {
	dir, err := os.MkdirTemp("", "esrepro-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	engine, err := p.engine(cache.Dir(dir))
	if err != nil {
		return err
	}
	defer engine.Cache.Close()
	return f(engine)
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
