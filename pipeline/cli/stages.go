package cli

import (
	"github.com/spf13/cobra"

	"esrepro/pipeline/internal/slurm"
	"esrepro/pipeline/internal/stage"
)

func (s *session) stageCommands() []*cobra.Command {
	commands := []*cobra.Command{
		stage.Generate: {
			Short:   "Check the config and list its cells in plan.csv",
			Example: "  esrepro generate -c mine.toml -o mine",
		},
		stage.Simulate: {
			Short: "Compute the chunks and exact values that the cache lacks",
			Example: `  esrepro simulate --effort 100 --executor slurm
  esrepro simulate --shard 2/3    a third of the work; copy the caches together afterwards`,
		},
		stage.Aggregate: {
			Short:   "Write the summaries and curves, and test the claims",
			Example: "  esrepro aggregate --effort 0.1 -o quick",
		},
		stage.Plot: {
			Short:   "Draw the figures",
			Example: "  esrepro plot --format png,svg,pdf",
		},
		stage.Render: {
			Aliases: []string{"report"},
			Short:   "Write the tables and the report (alias: report)",
			Example: `  esrepro report
  esrepro report es.lemma3    only the experiments that list this claim`,
		},
	}
	for i, cmd := range commands {
		cmd.Use, cmd.GroupID, cmd.ValidArgsFunction = stage.Stage(i).String()+" [NAME...]", stagesGroup, s.completeNames
		cmd.Long = cmd.Short + ".\n\nA NAME is an experiment, or a claim for the experiments that list it. With names, the other\n" +
			"experiments' results stay, and claims use every experiment that is up to date."
		cmd.RunE = s.onProject(func(cmd *cobra.Command, p *stage.Project, names []string) (err error) {
			if s.executor == "slurm" {
				if p.Executor, err = slurm.New(p.Config, p.Console); err != nil {
					return err
				}
			}
			return p.Run(cmd.Context(), stage.Stage(i), names)
		})
	}
	commands[stage.Render].SuggestFor = []string{"run"}
	commands[stage.Simulate].Flags().Var(&s.options.Shard, "shard", "do only share I of N, and write only to the cache")
	return commands
}
