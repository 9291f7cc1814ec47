package agreement_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"esrepro/experiments/agreement"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var toy = &study.Study{
	Name:       "toy",
	Quantities: []study.Quantity{{Name: "mean"}},
	Curves:     []study.Curve{{Name: "curve"}},
}

// experiment returns cells whose quantity and 20 points are exactly 1. The points share one draw.
func experiment(cells int, quantity, point func() (estimate, stderr float64)) *study.Experiment {
	e := &study.Experiment{Name: "e", Study: toy}
	for i := range cells {
		c := study.Cell{
			Experiment: "e",
			Study:      "toy",
			Params:     param.Table{{Name: "i", Value: param.Number(i)}},
			Samples:    1,
		}
		estimate, stderr := quantity()
		c.Simulated.Quantities = []model.Quantity{{Name: "mean", Value: estimate, Error: stderr}}
		c.Exact.Quantities = []model.Quantity{{Name: "mean", Value: 1}}
		simulated, exact := model.Curve{Name: "curve"}, model.Curve{Name: "curve"}
		estimate, stderr = point()
		for x := range 20 {
			simulated.X, exact.Y = append(simulated.X, float64(x)), append(exact.Y, 1)
			simulated.Y, simulated.Error = append(simulated.Y, estimate), append(simulated.Error, stderr)
		}
		exact.X = simulated.X
		c.Simulated.Curves, c.Exact.Curves = []model.Curve{simulated}, []model.Curve{exact}
		e.Cells = append(e.Cells, c)
	}
	return e
}

func of(experiments ...*study.Experiment) agreement.Result { return agreement.Of(experiments) }

func normal(rng *rand.Rand, mean, stderr float64) func() (float64, float64) {
	return func() (float64, float64) { return mean + stderr*rng.NormFloat64(), stderr }
}

func TestALargeSoundRunPasses(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	skewed := func() (mean, stderr float64) { // of 64 values of χ² on one degree of freedom
		var square float64
		for range 64 {
			x := math.Pow(rng.NormFloat64(), 2)
			mean, square = mean+x/64, square+x*x/64
		}
		return mean, math.Sqrt((square - mean*mean) / 63)
	}
	if r := of(experiment(20_000, skewed, normal(rng, 1, 0.01))); r.Disagreements != nil || r.Points != 400_000 {
		t.Errorf("%d points: %v", r.Points, r.Disagreements)
	}
}

func TestOnePercentShowsOverManyCellsThoughInNoSingleOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	sound, faulty := normal(rng, 1, 0.007), normal(rng, 1.01, 0.007)
	for name, e := range map[string]*study.Experiment{"mean": experiment(100, faulty, sound), "curve": experiment(100, sound, faulty)} {
		r := of(e)
		if d, ok := r.Doubt(&e.Cells[0]); !ok || len(r.Disagreements) != 1 || d.Quantity != name || d.Pooled != 100 {
			t.Errorf("%s: %v", name, r.Disagreements)
		}
	}
}

func TestOneBadPointCastsDoubtOnItsCellAlone(t *testing.T) {
	sound := normal(rand.New(rand.NewPCG(5, 6)), 1, 0.01)
	e := experiment(50, sound, sound)
	e.Cells[7].Simulated.Curves[0].Y[3] = 0.5
	r := of(e)
	for i := range e.Cells {
		if d, doubted := r.Doubt(&e.Cells[i]); doubted != (i == 7) || doubted && d.Name() != "curve at 3" {
			t.Errorf("cell %d: %v", i, r.Disagreements)
		}
	}
}

func TestEqualCellsCountOnce(t *testing.T) {
	off := func() (float64, float64) { return 1.03, 0.01 }
	var copies []*study.Experiment
	for range 100 {
		copies = append(copies, experiment(1, off, off))
	}
	if r := of(copies...); r.Quantities != 1 || r.Points != 20 || r.Disagreements != nil {
		t.Errorf("%+v", r)
	}
}

func TestThresholdMatchesStudentsLaw(t *testing.T) {
	for m, want := range map[int]float64{1: 5, 1e4: 7.1724, 1e8: 9.4709} { // scipy.stats.t.isf(0.5e-5/m, 63)
		if got := agreement.Threshold(m); math.Abs(got-want) > 1e-3 {
			t.Errorf("%d comparisons: %g, want %g", m, got, want)
		}
	}
}

func ExampleOf() {
	e := experiment(1, func() (float64, float64) { return 1.1, 0.01 }, func() (float64, float64) { return 1, 0.01 })
	fmt.Println(agreement.Of([]*study.Experiment{e}).Disagreements[0])
	// Output: in experiment e, mean is simulated as 1.100 ± 0.010 and computed as 1, 10.0 standard errors apart
}
