package cli

import (
	"github.com/spf13/cobra"

	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/slurm"
)

// taskCommand is what a job's script runs on a node.
func (s *session) taskCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "task FOLDER INDEX",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			w := slurm.Worker{
				Catalogue: s.Catalogue,
				Code:      fingerprint.New(s.Sources),
				Local:     execute.Local{Jobs: s.options.Jobs},
				Console:   s.console,
			}
			return w.Run(cmd.Context(), args[0], args[1])
		},
	}
}
