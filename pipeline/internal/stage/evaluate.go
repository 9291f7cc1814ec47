package stage

import (
	"context"
	"slices"

	"esrepro/experiments/derive"
	"esrepro/experiments/study"
)

// definite returns copies of some planned experiments, with cells of their own that are ready to
// compute and to hold results. Every command gets its cells from here.
func (p *Project) definite(
	ctx context.Context, calculator study.Calculator, planned []*study.Experiment,
) ([]*study.Experiment, error) {
	experiments := make([]*study.Experiment, len(planned))
	for i, e := range planned {
		experiments[i] = detached(e)
	}
	return experiments, derive.Evaluator{Calculator: calculator}.Solve(ctx, experiments...)
}

// detached returns a copy of an experiment with cells of its own.
func detached(e *study.Experiment) *study.Experiment {
	c := *e
	c.Cells = slices.Clone(e.Cells)
	return &c
}

// evaluate fills in the results of definite experiments.
func (p *Project) evaluate(ctx context.Context, calculator study.Calculator, experiments []*study.Experiment) error {
	if err := calculator.Compute(ctx, experiments...); err != nil {
		return err
	}
	return derive.Evaluator{Calculator: calculator}.Fill(ctx, experiments...)
}

// Evaluate returns the config's experiments with their results, at the effort of the flag. It leaves no file.
func (p *Project) Evaluate(ctx context.Context) (experiments []*study.Experiment, err error) {
	planned, err := p.planAt(nil, func(string, bool) float64 { return p.effort() })
	if err != nil {
		return nil, err
	}
	err = p.WithoutCache(func(calculator study.Calculator) error {
		if experiments, err = p.definite(ctx, calculator, planned.all); err != nil {
			return err
		}
		return p.evaluate(ctx, calculator, experiments)
	})
	return experiments, err
}
