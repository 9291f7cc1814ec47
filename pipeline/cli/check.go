package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/summary"
)

func (s *session) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check FILE STUDY [KEY=VALUE...]",
		Short: "Check the numbers of a printed table, and leave no file",
		Long: "Compute each number of a table whose columns are keys and quantities of a study, and say whether\n" +
			"it agrees. Further keys are as for eval. Exits 1 if a number differs.",
		Example: `  esrepro check table.csv es.chain
  esrepro check table.txt es.chain theta=pi/4 published.samples=1e4 --json
  esrepro check beyer.csv es.chain theta=1 'derived.c=drift_limit/cos(theta)'`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			keys := append([]string{"published.file=" + param.Text(args[0]).String()}, args[2:]...)
			if !slices.ContainsFunc(keys, func(arg string) bool { return strings.HasPrefix(arg, "quantities=") }) {
				keys = append(keys, "quantities=[]") // only what is printed
			}
			e, err := s.evaluate(cmd, args[1], keys)
			if err != nil {
				return err
			}
			write := summary.WriteCheckedText
			if asJSON {
				write = summary.WriteCheckedJSON
			}
			if err := write(cmd.OutOrStdout(), e); err != nil {
				return err
			}
			return s.sumUp(e)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array with an object for each number")
	return cmd
}

// sumUp counts the verdicts on an experiment's printed numbers, as an error if one differs.
func (s *session) sumUp(e *study.Experiment) error {
	checked := e.Checked()
	counts := summary.CountVerdicts(checked)
	if !slices.ContainsFunc(checked, func(c study.Checked) bool { return c.Verdict == study.Differs }) {
		s.console.Printf("%s", counts)
		return nil
	}
	if e.Published.Samples == 0 {
		counts += ". If they come from a simulation, give its size, as in published.samples=1e4"
	}
	return errors.New(counts)
}
