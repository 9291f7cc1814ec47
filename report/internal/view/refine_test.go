package view

import (
	"context"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
	"esrepro/report/internal/fixture"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// A recorder is a calculator that lists the cells that it is asked for.
type recorder struct{ asked []string }

func (r *recorder) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	for _, e := range experiments {
		for _, c := range e.Cells {
			r.asked = append(r.asked, c.Params.Canonical())
		}
	}
	return studytest.Calculator{}.Compute(ctx, experiments...)
}

// refined returns the first exact line or contour of a figure, and the further cells that it took.
func refined(t *testing.T, keys string) (exhibit.Series, []string) {
	t.Helper()
	f, asked := refinedFigure(t, keys)
	return f.Panels[0].Series[0], asked
}

func refinedFigure(t *testing.T, keys string) (exhibit.Figure, []string) {
	t.Helper()
	var r recorder
	e := fixture.Experiment(t, "e", "samples = 0\n"+keys)
	cells := len(e.Cells)
	built, err := Build(t.Context(), derive.Evaluator{Calculator: &r, Experiments: []*study.Experiment{e}}, e.Figure)
	if err != nil {
		t.Fatal(err)
	}
	f, err := built.Refined(t.Context())
	if err != nil || len(e.Cells) != cells {
		t.Fatalf("error %v; %d cells became %d", err, cells, len(e.Cells))
	}
	return f, r.asked
}

// worstGap returns how far a polyline lies from a function, at its points and between them.
func worstGap(s exhibit.Series, f func(float64) float64) (worst float64) {
	for i := 1; i < len(s.X); i++ {
		worst = max(worst, math.Abs(s.Y[i]-f(s.X[i])), math.Abs((s.Y[i-1]+s.Y[i])/2-f((s.X[i-1]+s.X[i])/2)))
	}
	return worst
}

const unitSweep = "b = 1\na = { from = 0, to = 1, count = 6 }\n" // on which rate = a

func TestAKinkIsFoundWhereverItLies(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		kink := rapid.Float64Range(0.05, 0.7).Draw(r, "kink")
		line, asked := refined(t, unitSweep+fmt.Sprintf("figure.quantity = 'max(0, rate - %v)'", kink))
		gap := worstGap(line, func(x float64) float64 { return max(0, x-kink) })
		if gap > 0.01*(1-kink) || len(asked) > 16 {
			r.Fatalf("the line is off by %g after the solves %v", gap, asked)
		}
	})
}

func TestSmoothCurvesTakeFewSolves(t *testing.T) {
	for text, f := range map[string]func(float64) float64{
		"sin(3 * rate)":                func(x float64) float64 { return math.Sin(3 * x) },
		"sqrt(rate + 0.001)":           func(x float64) float64 { return math.Sqrt(x + 0.001) },
		"exp(-(20 * (rate - 0.47))^2)": func(x float64) float64 { return math.Exp(-400 * (x - 0.47) * (x - 0.47)) },
	} {
		line, asked := refined(t, unitSweep+"figure.quantity = '"+text+"'")
		const sineSolves = 5 + 2 // one in each step, and one more at each end
		if gap := worstGap(line, f); gap > 0.01 || len(asked) > lineBudget ||
			text[0:3] == "sin" && len(asked) > sineSolves {
			t.Errorf("%s is off by %g after %d solves", text, gap, len(asked))
		}
	}
}

func TestALineIsTrueOrTheFigureSaysSo(t *testing.T) {
	for _, frequency := range []float64{3, 11, 23, 47, 101} {
		f, _ := refinedFigure(t, unitSweep+fmt.Sprintf("figure.quantity = 'sin(%v * rate)'", frequency))
		gap := worstGap(f.Panels[0].Series[0], func(x float64) float64 { return math.Sin(frequency * x) })
		if said := f.Omitted != nil; gap > 0.04 && !said || frequency < 20 && said {
			t.Errorf("sin(%vx) is off by %g, and the figure leaves out %q", frequency, gap, f.Omitted)
		}
	}
	const levels = "a = [1, 2, 3]\nb = [1, 2, 3]\n" +
		"figure = { x = 'a', y = 'b', quantity = 'rate', contour = [2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6] }"
	if f, _ := refinedFigure(t, levels); f.Omitted == nil {
		t.Error("eight coarse contours pass without a word")
	}
}

func TestRestylingAsksForNoOtherCell(t *testing.T) {
	const keys = unitSweep + "figure.quantity = 'exp(rate^2)'\n"
	_, first := refined(t, keys)
	_, second := refined(t, keys+"figure.yscale = 'log'\nfigure.xlim = [0.2, 0.4]\nfigure.width = 9")
	if len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("first %v\nthen %v", first, second)
	}
}

func TestWhatIsNoCurveIsNotRefined(t *testing.T) {
	for _, keys := range []string{
		unitSweep + "figure.refine = false",
		unitSweep + "figure.quantity = 'rate / max(rate, over = a)'",
		"n = [1, 2, 3]",
		"seed = [1, 5, 9]",
		"cases = [{ a = 1, b = 5 }, { a = 2, b = 1 }, { a = 3, b = 4 }]",
	} {
		if line, asked := refined(t, keys); asked != nil || len(line.X) > 6 {
			t.Errorf("%s\ntakes %d solves, and has %d points", keys, len(asked), len(line.X))
		}
	}
}

func TestAContourFollowsItsLevel(t *testing.T) {
	const grid = "a = [1, 2, 3, 4]\nb = [1, 2, 3, 4]\nfigure = { x = 'a', y = 'b', quantity = 'rate^2', contour = 25 }"
	line, asked := refined(t, grid)
	if n := len(line.X) - 1; n < 20 || len(finite(line.Y)) != n || len(asked) > contourBudget {
		t.Fatalf("%d solves give %v", len(asked), line.Y)
	}
	for i, y := range finite(line.Y) {
		if math.Abs(line.X[i]*y-5) > 0.01 {
			t.Errorf("(%g, %g) is not on the hyperbola", line.X[i], y)
		}
	}
}

func TestAStudysCurveIsSmoothedButNotAtAJump(t *testing.T) {
	f := func(x float64) float64 { return math.Sin(3*x) + math.Floor(x/0.77) }
	var s exhibit.Series
	for i := range 21 {
		s.Add(float64(i)/20, f(float64(i)/20), 0)
	}
	sampled{}.smooth(&s)
	for i, x := range s.X {
		if len(s.X) < 80 || math.Abs(s.Y[i]-f(x)) > 1e-4 {
			t.Fatalf("of %d points, one is (%g, %g)", len(s.X), x, s.Y[i])
		}
	}
}

func TestALineKeepsItsSign(t *testing.T) {
	if line, _ := refined(t, unitSweep+"figure.quantity = '-exp(-30 * rate)'"); slices.Max(line.Y) >= 0 {
		t.Errorf("it reaches %g", slices.Max(line.Y))
	}
}

// Both span so many decades that they are interpolated in the logarithm, whatever the axis.
func TestAWideRangeIsRightOnBothKindsOfAxis(t *testing.T) {
	const sweep = "b = 1\na = { from = 0.03, to = 60, count = 12, scale = 'log' }\n"
	line, _ := refined(t, sweep+"figure.quantity = '1 / (1 + (30 / rate)^12)'")
	if gap := worstGap(line, func(x float64) float64 { return 1 / (1 + math.Pow(30/x, 12)) }); gap > 0.02 {
		t.Errorf("a CDF is off by %g", gap)
	}
	line, _ = refined(t, sweep+"figure.quantity = 'if(rate < 10, rate^-6, 0)'")
	for i, x := range line.X {
		if x < 5 && math.Abs(line.Y[i]*math.Pow(x, 6)-1) > 0.01 {
			t.Fatalf("a power that sinks to 0 is %g at %g", line.Y[i], x)
		}
	}
}
