package stage

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/results"
)

// A plan is what a command asks for. It never changes, and its cells hold no results.
type plan struct {
	all     []*study.Experiment // each at its effort
	chosen  []*study.Experiment // those named, or else all
	efforts map[string]float64  // by name
}

// partial reports whether the plan leaves out experiments, whose files must then stay.
func (p plan) partial() bool { return len(p.chosen) < len(p.all) }

// planRun puts the experiments named at the effort of the flag, and leaves the others at that of
// their results.
func (p *Project) planRun(record results.Record, names []string) (plan, error) {
	return p.planAt(names, func(name string, chosen bool) float64 {
		if chosen {
			return p.effort()
		}
		return cmp.Or(record.Experiments[name].Effort, p.effort())
	})
}

// planAsRecorded puts each experiment at the effort of the flag, or else at that of its results.
func (p *Project) planAsRecorded(record results.Record, names []string) (plan, error) {
	return p.planAt(names, func(name string, _ bool) float64 {
		return cmp.Or(p.Effort, record.Experiments[name].Effort, 1)
	})
}

func (p *Project) effort() float64 { return cmp.Or(p.Effort, 1) }

// planAt chooses the experiments with some names, or all if there are none. The id of a claim stands
// for the experiments that list it.
func (p *Project) planAt(names []string, effort func(name string, chosen bool) float64) (plan, error) {
	for _, name := range names {
		if !slices.ContainsFunc(p.Experiments, func(e *study.Experiment) bool { return answers(e, name) }) {
			return plan{}, BadInput("%s has no experiment or claim %q%s",
				p.configName(), name, config.Suggest(name, p.Names()))
		}
	}
	planned := plan{efforts: map[string]float64{}}
	for _, e := range p.Experiments {
		chosen := len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return answers(e, name) })
		planned.efforts[e.Name] = effort(e.Name, chosen)
		e, err := scaled(e, planned.efforts[e.Name])
		if err != nil {
			return plan{}, err
		}
		if planned.all = append(planned.all, e); chosen {
			planned.chosen = append(planned.chosen, e)
		}
	}
	return planned, nil
}

func answers(e *study.Experiment, name string) bool {
	same := func(id string) bool { return strings.EqualFold(id, name) }
	return same(e.Name) || slices.ContainsFunc(e.Claims, same)
}

// scaled returns a copy of an experiment with its samples multiplied by an effort. It shares the cells.
func scaled(e *study.Experiment, effort float64) (*study.Experiment, error) {
	if float64(e.Samples)*effort > study.MaxSamples {
		return nil, BadInput("--effort %g asks for more than %g samples in experiment %s",
			effort, study.MaxSamples, e.Name)
	}
	return e.Scaled(effort), nil
}
