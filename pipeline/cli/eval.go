package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"esrepro/experiments/agreement"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/parallel"
	"esrepro/pipeline/internal/stage"
	"esrepro/pipeline/internal/summary"
)

func (s *session) evalCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "eval STUDY [KEY=VALUE...]",
		Short: "Compute some cells, print their values, and leave no file",
		Long: "Compute the cells of one experiment by both routes, and print its summary. The keys are those of\n" +
			"an [[experiment]], with TOML values. Words and formulas need no quotes, and a list no brackets.\n" +
			"Exits 1 if the routes disagree.",
		Example: `  esrepro eval es.chain lambda=7 theta=0.3
  esrepro eval es.chain lambda=2,5,10 theta=pi/8 quantities=rate samples=0
  esrepro eval es.chain lambda=5 theta=0.3 'derived.ratio=rate/rate(lambda=2)' --json
  esrepro eval es.chain lambda=2 'steps={law=copula, family=clayton, parameter=2}' \
    'theta={solve=rate, from=0.05, to=1}'`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: s.completeKeys,
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := s.evaluate(cmd, args[0], args[1:])
			if err != nil {
				return err
			}
			write := summary.WriteText
			if asJSON {
				write = summary.WriteJSON
			}
			err = write(cmd.OutOrStdout(), e)
			if found := agreement.Of([]*study.Experiment{e}).Disagreements; err == nil && len(found) > 0 {
				return fmt.Errorf("the routes disagree beyond chance: %v", found[0])
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array with an object for each row")
	return cmd
}

// evaluate returns the experiment that some arguments KEY=VALUE give, with its results. It leaves no file.
func (s *session) evaluate(cmd *cobra.Command, studyName string, args []string) (*study.Experiment, error) {
	c, err := parallel.Get(cmd.Context(), func() (*config.Config, error) {
		return config.FromArgs(studyName, args, s.Catalogue)
	})
	if err != nil {
		return nil, stage.BadInput("%w", err)
	}
	c.Frozen.Announce(s.console.Printf)
	p := &stage.Project{
		Config: c, Options: s.options, Code: s.code(), Console: s.console,
		Executor: execute.Local{Jobs: s.options.Jobs},
	}
	experiments, err := p.Evaluate(cmd.Context())
	if err != nil {
		return nil, err
	}
	return experiments[0], nil
}

// completeKeys offers the shell the studies, and then the keys of the one chosen.
func (s *session) completeKeys(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	for _, st := range s.Catalogue.Studies {
		if len(args) == 0 {
			offers = append(offers, st.Name)
		} else if st.Name == args[0] {
			for _, key := range st.Keys {
				offers = append(offers, key.Name+"=")
			}
			return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
