package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/stage"
)

// studyCommands returns the commands that the catalogue's studies declare.
func (s *session) studyCommands() (commands []*cobra.Command) {
	for _, st := range s.Catalogue.Studies {
		if st.Command != nil {
			commands = append(commands, s.studyCommand(st))
		}
	}
	return commands
}

func (s *session) studyCommand(st *study.Study) *cobra.Command {
	var asJSON bool
	argument, flags := st.Keys[0], st.Keys[1:]
	cmd := &cobra.Command{
		Use:   st.Command.Name + " " + strings.ToUpper(argument.Name),
		Short: st.Command.Short,
		Long: fmt.Sprintf("%s.\nThe flags are the keys of the study %s, which does the same in a config.\n"+
			"Exits 1, with the cause, if the data give no result.", st.Command.Short, st.Name),
		Example: st.Command.Example,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			keys := []string{assign(argument, args[0])}
			for _, key := range flags {
				if flag := cmd.Flags().Lookup(key.Name); flag.Changed {
					keys = append(keys, assign(key, flag.Value.String()))
				}
			}
			e, err := s.evaluate(cmd, st.Name, keys)
			if err != nil {
				return err
			}
			if len(e.Cells) > 1 {
				return stage.BadInput("%s takes one value of each flag; to sweep them, use esrepro eval %s", cmd.Name(), st.Name)
			}
			result := e.Cells[0].Simulated
			if why := result.Quantity(study.Refusal).Note; why != "" {
				return fmt.Errorf("%s: %s", args[0], why)
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(st.Command.JSON(result))
			}
			st.Command.Text(cmd.OutOrStdout(), result)
			return nil
		},
	}
	cmd.Flags().SortFlags = false
	for _, key := range flags {
		cmd.Flags().String(key.Name, "", usage(key))
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one object")
	return cmd
}

// assign returns the argument KEY=VALUE. The name of a file or of a column is taken as it stands.
func assign(key param.Key, value string) string {
	switch key.Type.(type) {
	case param.DataFile, param.MatrixFile, param.Columns:
		value = param.Text(value).String()
	}
	return key.Name + "=" + value
}

func usage(key param.Key) string {
	absent := key.Absent
	if key.Default != nil {
		absent = key.Default.String()
	}
	return fmt.Sprintf("%s (default: %s)", key.Help, absent)
}
