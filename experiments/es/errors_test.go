package es

import (
	"math"
	"slices"
	"testing"

	"esrepro/experiments/agreement"
	"esrepro/experiments/internal/estest"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func TestErrorsMatchTheSpreadOverSeeds(t *testing.T) {
	const csa, self = "adaptation = { rule = 'csa', cumulation = 0.5, damping = 1 }\n", "adaptation = { rule = 'self', tau = 0.5 }\n"
	for _, c := range []struct {
		study         *study.Study
		keys          string
		seeds, chunks int
		names         []string
	}{
		{Chain, defaults, 60, 9, []string{"rate", "mean_delta", "draws_per_child", "mean_square", "stationary"}},
		{Chain, defaults + "handling = 'project'\nmu = 2", 60, 9, []string{"rate", "mean_delta", "stationary"}},
		{Chain, "lambda = 1\ntheta = 0.1\nelitist = true", 60, 1, []string{"rate", "mean_delta"}},
		{Adaptive, defaults + csa, 100, 1, []string{"log_sigma_rate"}},
		{Adaptive, defaults + self + "handling = 'truncate'", 100, 1, []string{"log_sigma_rate"}},
		{Relaxation, defaults + "generations = 6\nstart = 1", 100, 2, []string{"draws_per_child", "draws", "tail"}},
		{Path, defaults + "handling = 'project'", 100, 2, []string{"contrast_level", "contrast_spread"}},
		{Replicates, defaults + "generations = 128\nsteps = { law = 'student', nu = 1 }", 60, 1, []string{"rate_growth", "median_rate"}},
		{Generation, "lambda = 2\ntheta = 0.7\ndelta = 0.5", 60, 1, []string{"feasible_copula", "selected_x"}},
	} {
		t.Run(c.study.Name, func(t *testing.T) {
			t.Parallel()
			estest.ErrorsMatchSpread(t, estest.Runs(t, c.study, c.keys, c.seeds, c.chunks), c.names...)
		})
	}
}

// Where rare events carry much of a mean, a run that has not met them must give no error bar.
func TestRareEventsGiveNoFalseErrorBar(t *testing.T) {
	t.Parallel()
	const frank = "lambda = 200\ntheta = 0.03\n" +
		"steps = { law = 'copula', family = 'frank', parameter = -50, marginals = ['normal', { law = 'student', nu = 5 }] }"
	for _, r := range estest.Runs(t, Chain, frank, 10, 4) { // most runs see a third of the mean
		if q := r.Quantity("mean_square"); q.Note == "" && !(math.Abs(q.Value-0.04486) < 3*q.Error) {
			t.Errorf("%+v, want 0.04486", q)
		}
	}
	for _, r := range estest.Runs(t, Chain, "lambda = 10\ntheta = 0.002\nhandling = 'project'\nelitist = true", 10, 1) {
		if q := r.Quantity("mean_delta"); model.Exists(q.Error) || q.Note == "" {
			t.Errorf("%+v, though δ is hardly ever positive", q)
		}
	}
}

// With ν near 1, some chains are away for the whole run, and no spread over the others shows that.
func TestEndlessExcursionsLeaveTheStationaryCurveWithoutErrorBars(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 2\ntheta = 0.5683\nsamples = 2e6\nexact = false\nsteps = { law = 'copula', family = 'joe', " +
		"parameter = 1.479, marginals = ['left-heavy', { law = 'student', nu = 1.092 }] }"
	points := agreement.Points(&studytest.Cells(t, Chain, keys)[0], "stationary")
	if len(points) == 0 || slices.ContainsFunc(points, func(p agreement.Number) bool { return model.Exists(p.Stderr) }) {
		t.Errorf("%+v", points)
	}
}

func TestTheStationaryCurveIsTheSameByBothRoutes(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{
		defaults + "samples = 5e5",
		"lambda = 2\ntheta = 0.2",
		"lambda = 2\ntheta = 0.5683\nsamples = 2e6\nsteps = { law = 'copula', family = 'joe', parameter = 1.479, " +
			"marginals = ['left-heavy', { law = 'student', nu = 4 }] }",
	} {
		cell, compared := studytest.Cells(t, Chain, keys)[0], 0
		for _, point := range agreement.Points(&cell, "stationary") {
			if point.Compared() {
				compared++
				if point.Disagrees() || point.Stderr > point.Estimate/2 {
					t.Errorf("%s: %+v", keys, point)
				}
			}
		}
		if compared < 5 {
			t.Errorf("%s: only %d points have both routes", keys, compared)
		}
	}
}
