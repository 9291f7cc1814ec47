package stage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"esrepro/experiments/derive"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
)

// outdatedReason describes results whose inputs differ from those on record.
const outdatedReason = "outdated: the config, the effort or the code has changed since it ran"

// inputs hashes what decides the numbers and rows of an experiment's summary, up to rounding.
func inputs(engine *schedule.Engine, e *study.Experiment) string {
	sum := ownInputs(engine, e)
	for _, other := range (derive.Evaluator{}).Others(e) {
		sum = fingerprint.Sum(sum, ownInputs(engine, other))
	}
	return sum
}

// ownInputs is inputs without the other experiments and studies that its formulas read.
func ownInputs(engine *schedule.Engine, e *study.Experiment) string {
	texts := []string{fmt.Sprint(e.Samples, e.Precision, e.Exact, engine.Sources[e.Study.Name])}
	texts = slices.Concat(texts, e.Only, e.Dependent)
	for _, d := range e.Derived {
		texts = append(texts, d.Name, d.Formula.String())
	}
	for i := range e.Cells {
		c := &e.Cells[i]
		if e.Derived != nil || e.Searches != nil { // a changed key takes along the formulas of the others
			texts = append(texts, c.Written.Canonical())
		}
		texts = append(texts, engine.ID(c), strconv.FormatUint(c.Seed, 10))
		for _, s := range c.Settings {
			if s.Value != nil {
				texts = append(texts, s.Key, s.Value.String())
			}
		}
	}
	return fingerprint.Sum(texts...)
}

// A basis is what the summaries, the figures and the documents are made from.
type basis struct {
	current []*study.Experiment // of the plan: those chosen, and the others whose results are up to date
	stored  map[string]bool     // the current ones whose results only their summaries hold
	inputs  map[string]string   // of each experiment
	recipe  string              // a hash of all that the outputs depend on
}

// survey finds the basis. An experiment that was not named is current if the folder has its results
// for the same inputs, in the cache or, as in a fresh clone, only in its summary.
func (r *run) survey(ctx context.Context) error {
	code, err := r.Code.Program()
	if err != nil {
		return err
	}
	build := fingerprint.ThisBuild()
	texts := []string{code, build.Go, fmt.Sprint(build.Libraries), string(r.Text), fmt.Sprintf("%q", r.Frozen.Tables)}
	r.stored, r.inputs = map[string]bool{}, map[string]string{}
	for _, e := range r.all {
		sum := inputs(r.engine, e)
		r.inputs[e.Name] = sum
		if !slices.Contains(r.chosen, e) {
			definite, err := r.definite(ctx, r.engine.Lookup(), []*study.Experiment{e})
			cached := err == nil && r.engine.Holds(definite[0])
			if r.folder.Record.Experiments[e.Name].Inputs != sum || !cached && !r.summaryIntact(e) {
				continue
			}
			r.stored[e.Name] = !cached
		}
		r.current = append(r.current, e)
		texts = append(texts, e.Name, sum, strconv.FormatBool(r.stored[e.Name]))
	}
	r.recipe = fingerprint.Sum(texts...)
	return nil
}

func (r *run) summaryIntact(e *study.Experiment) bool {
	quantities, curves := summary.Paths(e.Name)
	return r.folder.Check(quantities) == nil && (r.folder.Record.Files[curves] == "" || r.folder.Check(curves) == nil)
}

// recipeOf hashes all that the files of a stage depend on.
func (r *run) recipeOf(stage Stage) string {
	switch stage {
	case Plot:
		return fingerprint.Sum(r.recipe, fmt.Sprint(r.formats()))
	case Render:
		return fingerprint.Sum(r.recipe, fmt.Sprint(r.effort(), r.otherEfforts(), r.configFlags()))
	default:
		return r.recipe
	}
}

// formats returns the formats of the figures. Without the flag they stay as they were, so that a
// paper's PDFs neither go stale nor vanish. The documents always need PNG.
func (r *run) formats() []string {
	formats := r.Formats
	if formats == nil {
		formats = r.folder.Record.Formats
	}
	return slices.Compact(slices.Sorted(slices.Values(append([]string{"png"}, formats...))))
}

// record notes in the folder's record what the stages up to last have done.
func (r *run) record(last Stage) {
	record, build := &r.folder.Record, fingerprint.ThisBuild()
	if last >= Aggregate || len(record.Experiments) == 0 {
		record.Config, record.Effort = r.identity(), r.effort()
		record.Go, record.Gonum, record.Platform = build.Go, build.Gonum(), build.Platform
	}
	if last >= Plot {
		record.Formats = r.formats()
	}
	if last < Aggregate {
		return
	}
	if !r.partial() {
		clear(record.Code)
		clear(record.Experiments)
	}
	maps.Copy(record.Code, r.engine.Sources)
	for _, e := range r.current {
		if !r.stored[e.Name] {
			record.Experiments[e.Name] = results.Experiment{
				Inputs: r.inputs[e.Name], Effort: r.efforts[e.Name], Build: build.Go + " " + build.Platform}
		}
	}
}
