package shir2016

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// drawn returns the cells of hessian.winners that some keys give, separated by semicolons.
func drawn(t *testing.T, keys string) []study.Cell {
	t.Helper()
	return computed(t, hessian.Winners, keys)
}

// disguised returns a cell that holds the simulation of other keys: a faulty sampler.
func disguised(t *testing.T, keys, simulated string) []study.Cell {
	t.Helper()
	cells, other := drawn(t, keys+";samples = 0"), drawn(t, simulated+";exact = false")[0]
	cells[0].Simulated, cells[0].Samples = other.Simulated, other.Samples
	return cells
}

func wantVerdict(t *testing.T, c *claim.Claim, cells []study.Cell, want claim.Verdict) claim.Finding {
	t.Helper()
	f := c.Check(cells)
	if f.Verdict != want {
		t.Errorf("%s is %s, want %s: %s", c.ID, f.Verdict, want, f.Evidence)
	}
	return f
}

func TestWinnerLaw(t *testing.T) {
	t.Parallel()
	const h1 = `hessian = "H-1"; `
	wantVerdict(t, winnerLaw, drawn(t, h1+`lambda = [1, 30]; sampler = ["literal", "screened"]; parent = [[0, 0, 0], [1, 9, 2]]; samples = 2e4`), claim.Supported)
	wantVerdict(t, winnerLaw, drawn(t, h1+`lambda = 30; samples = 1`), claim.Inconclusive)
	wantVerdict(t, winnerLaw, drawn(t, h1+`lambda = 30; sampler = "direct"`), claim.Inconclusive)
	wantVerdict(t, winnerLaw, disguised(t, h1+`lambda = 30`, h1+`lambda = 28`), claim.Refuted)
}

func TestCommuteAndEigenvectors(t *testing.T) {
	t.Parallel()
	const (
		literal = `sampler = "literal"; lambda = 5; `
		cigar   = literal + `hessian = { family = "cigar", n = 4, condition = 4, rotation = "hadamard" }`
	)
	sound, control := drawn(t, cigar+`; mu = [1, 2]; samples = 3e4`), drawn(t, cigar+`; parent = [4, -2, -2, 2]; samples = 3e4`)
	for _, c := range []*claim.Claim{commute, eigenvectors} {
		wantVerdict(t, c, slices.Concat(sound, control), claim.Supported)
		wantVerdict(t, c, control, claim.Inconclusive)
		wantVerdict(t, c, drawn(t, cigar+`; samples = 1`), claim.Inconclusive)
		wantVerdict(t, c, drawn(t, cigar+`; samples = 0`), claim.Inconclusive)
		wantVerdict(t, c, drawn(t, `hessian = "H-1"; lambda = 5`), claim.Inconclusive)
		wantVerdict(t, c, drawn(t, literal+`hessian = { eigenvalues = [2, 2] }; samples = 1`), claim.Inconclusive)
	}
	if f := commute.Check(slices.Concat(sound, control)); !strings.Contains(f.Evidence, "1 of 1 negative control") {
		t.Errorf("the control passed: %s", f.Evidence)
	}

	// Candidates drawn about another point, with no exact variances to give them away.
	offCentre := disguised(t, cigar, cigar+`; parent = [4, -2, -2, 2]`)
	offCentre[0].Exact = model.Result{}
	wantVerdict(t, commute, offCentre, claim.Refuted)
	// No selection at all, which commutes.
	wantVerdict(t, commute, disguised(t, cigar, cigar+`; mu = 5`), claim.Refuted)
	// A Hessian turned by a tenth of a radian.
	turned := disguised(t, literal+`hessian = { eigenvalues = [1, 10] }`, literal+`hessian = { matrix = [[1.09, 0.9], [0.9, 9.91]] }`)
	wantVerdict(t, eigenvectors, turned, claim.Refuted)
}

// The p-values of T must be uniform, the max norm must fall as N^(−1/2), and the sines between
// eigenspaces must be no greater than their stated noise.
func TestCommutationStatisticsAreCalibrated(t *testing.T) {
	t.Parallel()
	var tests []commutation
	var squares []float64
	for _, cell := range drawn(t, `hessian = { family = "ellipse", n = 4, condition = 30, rotation = "random" }
		sampler = "literal"; lambda = 6; mu = [1, 2]; exact = false; samples = 8000; seed = { from = 1, to = 150, count = 150 }`) {
		tests = append(tests, commutation{cell, landscape.Of(cell.Params), cell.Row("commutator_chi2").Estimate, 6})
		s := splits(cell)[0]
		squares = append(squares, s.sine*s.sine/(s.noise*s.noise))
	}
	n := float64(len(tests))
	for _, level := range []float64{0.05, 0.5, 0.9} {
		if got := float64(rejected(tests, level)); math.Abs(got-n*level) > 4*math.Sqrt(n*level*(1-level)) {
			t.Errorf("T rejects %v of %v cells at the level %v", got, n, level)
		}
	}
	if slope := decay(tests); math.Abs(slope+0.5) > 0.08 {
		t.Errorf("the max norm goes as N^%v", slope)
	}
	if mean := stat.Mean(squares, nil); mean < 0.7 || mean > 1.2 {
		t.Errorf("the mean square of sine/noise is %v", mean)
	}
}
