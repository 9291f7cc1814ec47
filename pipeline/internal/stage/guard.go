package stage

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/summary"
)

// builtIn is how the record names the config in the binary.
const builtIn = "(built in)"

// takeFolder fails if writing to the results folder would cost another config its results.
func (r *run) takeFolder() error {
	previous, others := r.otherConfig()
	switch {
	case previous == "":
	case len(others) == 0 || r.Force:
		r.Console.Printf("%s held the results of %s, and now goes to %s", r.Results, previous, r.configName())
	default:
		return BadInput("%s holds the results of %s, with experiments that %s lacks: %s\n"+
			"Choose another folder with -o DIR, or replace those results with --force.",
			r.Results, previous, r.configName(), console.Some(others))
	}
	return nil
}

// otherConfig returns the config whose results the folder holds, if that is not this one, and the
// experiments among them that this one lacks.
func (r *run) otherConfig() (previous string, others []string) {
	record := r.folder.Record
	others = r.strays(r.folder)
	switch {
	case record.Config == r.identity() || len(record.Experiments) == 0:
		return "", nil
	case record.Config == builtIn && r.configFlags() == nil && len(others) < len(record.Experiments):
		return "", nil // an edit of what `init` wrote
	}
	return r.describeConfig(record.Config), others
}

// describeConfig names the config that has some identity.
func (r *run) describeConfig(identity string) string {
	switch identity {
	case "":
		return "an unknown config"
	case builtIn:
		return "the built-in config"
	}
	return r.folder.Path(identity)
}

// strays returns the experiments that have results in a folder, but are not in the config.
func (p *Project) strays(folder *results.Folder) []string {
	recorded := maps.Clone(folder.Record.Experiments)
	for _, e := range p.Experiments {
		delete(recorded, e.Name)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(recorded)), func(name string) bool {
		path, _ := summary.Paths(name)
		_, err := os.Stat(folder.Path(path))
		return err != nil
	})
}

// refuseForeign fails if the run would replace a file that esrepro did not write.
func (r *run) refuseForeign() error {
	if foreign := r.folder.Foreign(); len(foreign) > 0 && !r.Force {
		return BadInput("there is no record that esrepro wrote %s, so nothing was replaced\n"+
			"Move what is in the way, choose another folder with -o DIR, or overwrite with --force.", console.Some(foreign))
	}
	return nil
}

// identity names the config from the results folder, so that the two can move together.
func (p *Project) identity() string {
	if p.BuiltIn {
		return builtIn
	}
	config, _ := filepath.Abs(p.ConfigPath) // the config has been read, so there is a working folder
	folder, _ := filepath.Abs(p.Results)
	if relative, err := filepath.Rel(folder, config); err == nil {
		config = relative
	}
	return filepath.ToSlash(config)
}

func (p *Project) configName() string {
	if p.BuiltIn {
		return "the built-in config"
	}
	return p.ConfigPath
}
