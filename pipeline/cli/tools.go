package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"esrepro/experiments/num/vector"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/reference"
	"esrepro/pipeline/internal/stage"
)

// Version is set by the linker: -X esrepro/pipeline/cli.Version=v1.2.3. It enters no result.
var Version string

func version() string { return cmp.Or(Version, fingerprint.ThisBuild().Version, "(devel)") }

func (s *session) toolCommands() []*cobra.Command {
	return slices.Concat([]*cobra.Command{s.evalCommand(), s.checkCommand()}, s.studyCommands(), s.folderCommands())
}

func (s *session) folderCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use:               "status [NAME...]",
		Short:             "Say what would run and why, and change nothing",
		Example:           "  esrepro status\n  esrepro status --effort 10",
		ValidArgsFunction: s.completeNames,
		RunE: s.onProject(func(cmd *cobra.Command, p *stage.Project, names []string) error {
			return p.Status(cmd.Context(), cmd.OutOrStdout(), names)
		}),
	}, {
		Use:               "explain ID",
		Short:             "Show where the numbers of a claim or an experiment come from",
		Example:           "  esrepro explain es.lemma3",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeNames,
		RunE: s.onProject(func(cmd *cobra.Command, p *stage.Project, args []string) error {
			return p.Explain(cmd.Context(), cmd.OutOrStdout(), args[0])
		}),
	}, {
		Use:   "verify [NAME...]",
		Short: "Recompute without the cache, and compare with the results",
		Long: "Recompute on this machine, without the cache and at the recorded effort, and compare with the\n" +
			"results folder. Changes nothing. Exits 1 on a difference, and names the cell.",
		Example:           "  esrepro verify\n  esrepro verify es.lemma3",
		ValidArgsFunction: s.completeNames,
		RunE: s.onProject(func(cmd *cobra.Command, p *stage.Project, names []string) error {
			return p.Verify(cmd.Context(), cmd.OutOrStdout(), names)
		}),
	}, {
		Use:     "list",
		Short:   "List the studies, their keys and the claims",
		Example: "  esrepro list | less",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			catalogue, err := s.Catalogue.Read()
			if err != nil {
				return err
			}
			return reference.List(cmd.OutOrStdout(), catalogue)
		},
	}, {
		Use:     "init",
		Short:   "Write the built-in experiments.toml, unless the file exists",
		Example: "  esrepro init\n  esrepro init -c mine.toml",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return s.writeConfig() },
	}, {
		Use:     "clean",
		Short:   "Remove the cache entries that the config no longer uses",
		Example: "  esrepro clean",
		Args:    cobra.NoArgs,
		RunE:    s.onProject(func(cmd *cobra.Command, p *stage.Project, _ []string) error { return p.Clean(cmd.Context()) }),
	}, {
		Use:     "version",
		Short:   "Print the version, the toolchain and the vector path in use",
		Example: "  esrepro version",
		Args:    cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			build := fingerprint.ThisBuild()
			fmt.Fprintf(cmd.OutOrStdout(), "esrepro %s\n%s %s, gonum %s\nvector path: %s\n",
				version(), build.Go, build.Platform, build.Gonum(), vector.Path())
		},
	}}
}

func (s *session) writeConfig() error {
	path := s.options.ConfigPath
	if s.Config == nil {
		return stage.BadInput("this program has no built-in config to write; `list` shows its studies and their keys")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return stage.BadInput("%s exists, and init overwrites nothing; name another file with -c FILE", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(s.Config)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
		return err
	}
	s.console.Printf("wrote %s", path)
	return nil
}
