package cli

import (
	"context"

	"github.com/spf13/cobra"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/slurm"
	"esrepro/pipeline/internal/stage"
)

// taskCommand is what a job's script runs on a node.
func (s *session) taskCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "task FOLDER INDEX",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			w := slurm.Worker{Runner: s.runner, Local: execute.Local{Jobs: s.options.Jobs}, Console: s.console}
			return w.Run(cmd.Context(), args[0], args[1])
		},
	}
}

func (s *session) runner(ctx context.Context, frozen config.Frozen, dir cache.Dir) (*execute.Runner, error) {
	c, err := frozen.Parse(s.Catalogue)
	if err != nil {
		return nil, err
	}
	p := &stage.Project{Config: c, Options: s.options, Code: s.code(), Console: s.console}
	return p.Runner(ctx, dir)
}
