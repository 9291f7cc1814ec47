package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"esrepro/pipeline/internal/stage"
)

var (
	executors = []string{"local", "slurm"}
	formats   = []string{"png", "svg", "pdf"}
)

func (s *session) addFlags(root *cobra.Command) {
	flags, o := root.PersistentFlags(), &s.options
	flags.SortFlags = false
	flags.StringVarP(&o.ConfigPath, "config", "c", stage.DefaultConfig, "read the experiments from `FILE`; without the default, the built-in ones")
	flags.StringVarP(&o.Results, "results", "o", stage.DefaultResults, "keep results and cache in `DIR`")
	flags.IntVarP(&o.Jobs, "jobs", "j", allottedCPUs(), "use `N` workers; results are the same for any")
	flags.Float64Var(&o.Effort, "effort", 0, "multiply every experiment's samples by `F` (default 1)")
	flags.StringVar(&s.executor, "executor", executors[0], "simulate on `NAME`: local or slurm")
	flags.StringSliceVar(&o.Formats, "format", nil, "draw figures in a `LIST` of png, svg and pdf (default: png, and those of the last run)")
	flags.BoolVar(&o.Force, "force", false, "replace another config's results, and files that esrepro did not write")
	// These fail only for a flag that does not exist.
	_ = root.MarkPersistentFlagFilename("config", "toml")
	_ = root.MarkPersistentFlagDirname("results")
	_ = root.RegisterFlagCompletionFunc("executor", cobra.FixedCompletions(executors, cobra.ShellCompDirectiveNoFileComp))
	_ = root.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
}

// allottedCPUs heeds affinity and cgroups, and Slurm, whose tasks may see all of a node's CPUs.
func allottedCPUs() int {
	if n, err := strconv.Atoi(os.Getenv("SLURM_CPUS_ON_NODE")); err == nil && n > 0 {
		return min(n, runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}

// maxJobs keeps a slip of the finger from exhausting threads or memory.
const maxJobs = 4096

func (s *session) checkFlags(flags *pflag.FlagSet) error {
	o := &s.options
	switch {
	case o.Jobs < 1 || o.Jobs > maxJobs:
		return fmt.Errorf("--jobs is %d, but must be from 1 to %d", o.Jobs, maxJobs)
	case flags.Changed("effort") && (!(o.Effort > 0) || math.IsInf(o.Effort, 0)):
		return fmt.Errorf("--effort is %g, but must be a positive number", o.Effort)
	case !slices.Contains(executors, s.executor):
		return fmt.Errorf("--executor is %q, but must be %s", s.executor, strings.Join(executors, " or "))
	case o.Results == "":
		return errors.New("--results is empty, but must name a folder")
	}
	for i, format := range o.Formats {
		if o.Formats[i] = strings.ToLower(strings.TrimSpace(format)); !slices.Contains(formats, o.Formats[i]) {
			return fmt.Errorf("--format has %q, but must be a list of %s", format, strings.Join(formats, ", "))
		}
	}
	return nil
}
