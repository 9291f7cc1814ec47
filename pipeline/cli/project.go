package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/parallel"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/stage"
)

// project reads the config. Its executor is the local one.
func (s *session) project(cmd *cobra.Command) (*stage.Project, error) {
	p := &stage.Project{
		Options:  s.options,
		Code:     s.code(),
		Executor: execute.Local{Jobs: s.options.Jobs},
		Console:  s.console,
	}
	return parallel.Get(cmd.Context(), func() (_ *stage.Project, err error) {
		p.Text, err = readConfig(p.ConfigPath)
		if errors.Is(err, fs.ErrNotExist) && !cmd.Flags().Changed("config") && s.Config != nil {
			p.Text, p.BuiltIn, err = s.Config, true, nil
			s.console.Printf("there is no %s here, so using the built-in one; `esrepro init` writes it out", p.ConfigPath)
		}
		if err == nil {
			p.Config, err = config.Parse(p.ConfigPath, p.Text, s.Catalogue)
		}
		if err != nil {
			return nil, stage.BadInput("%w", err)
		}
		p.Frozen.Announce(s.console.Printf)
		return p, nil
	})
}

// readConfig reads no more of a file than it takes to see that it is too long.
func readConfig(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, config.MaxBytes+1))
	if len(text) <= config.MaxBytes {
		text = results.UnixLines(text) // TOML keeps the line ends inside a string of several lines
	}
	return text, err
}

// onProject makes a command's action of a function of the project.
func (s *session) onProject(f func(cmd *cobra.Command, p *stage.Project, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := s.project(cmd)
		if err != nil {
			return err
		}
		return f(cmd, p, args)
	}
}

// completeNames offers the config's experiments and claims to the shell.
func (s *session) completeNames(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	p, err := s.project(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return p.Names(), cobra.ShellCompDirectiveNoFileComp
}
