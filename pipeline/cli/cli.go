// Package cli is the command line of esrepro.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"esrepro/experiments/param"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/stage"
)

// A Catalogue is the studies and the claims that a config may name.
type Catalogue = config.Catalogue

// A Program is the pipeline with what it runs on.
type Program struct {
	Catalogue Catalogue
	// Config is the built-in experiments.toml, which serves where there is no such file. It may be nil.
	Config []byte
	// Sources is the folder of the program's own module, as from `//go:embed *.go`. With it, cached
	// results last until that code or a library changes. Without it, they last until the binary does.
	Sources fs.FS
}

// A session is one invocation.
type session struct {
	Program
	options  stage.Options
	executor string
	console  *console.Console
	started  bool // the command line was valid
}

// Run runs a command and returns its exit code: 0 on success, 2 for bad input, and otherwise 1.
func (p Program) Run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	s := &session{Program: p, console: console.New(stderr)}
	root := s.root()
	root.SetArgs(args)
	out := bufio.NewWriter(stdout) // it keeps the first error of any write
	root.SetOut(out)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch err = cmp.Or(err, out.Flush()); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintf(stderr, "esrepro: interrupted%s\n", resume(cmd))
		return 1
	case !s.started:
		fmt.Fprintf(stderr, "esrepro: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return 2
	}
	fmt.Fprintf(stderr, "esrepro: %v\n", err)
	if errors.As(err, new(stage.InputError)) || errors.As(err, new(*param.Error)) { // a route may blame a key
		return 2
	}
	return 1
}

func resume(cmd *cobra.Command) string {
	if cmd.GroupID != stagesGroup {
		return ""
	}
	return ". Finished chunks are in the cache: run the same command again to resume."
}

// The groups of commands in the help.
const (
	stagesGroup = "stages"
	toolsGroup  = "tools"
)

func (s *session) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "esrepro",
		Short: "Reproduce two theory papers on evolution strategies",
		Long: "esrepro simulates the experiments of a TOML file, computes their exact values, tests the papers'\n" +
			"claims on both, and writes a report. Each stage does only what is not up to date.",
		Example: `  esrepro report                         the whole report, in results/
  esrepro init                           write the papers' experiments.toml, to edit
  esrepro report -c mine.toml -o mine    your own experiments, in a folder of their own
  esrepro explain es.lemma3              where a verdict comes from
  esrepro verify                         recompute everything, and compare`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := s.checkFlags(cmd.Flags())
			s.started = err == nil
			return err
		},
	}
	s.addFlags(root)
	root.AddGroup(&cobra.Group{ID: stagesGroup, Title: "Stages, each with those before it:"}, &cobra.Group{ID: toolsGroup, Title: "Tools:"})
	cobra.EnableCommandSorting = false
	root.AddCommand(s.stageCommands()...)
	for _, cmd := range s.toolCommands() {
		cmd.GroupID = toolsGroup
		root.AddCommand(cmd)
	}
	root.AddCommand(s.taskCommand())
	return root
}
