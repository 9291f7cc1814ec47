package studytest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/derive"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// A Fault is planted in the results of a cell.
type Fault func(*study.Cell)

// Routes picks the results in which a fault is planted.
type Routes int

// The routes.
const (
	Simulated Routes = 1 << iota
	Exact
	Both = Simulated | Exact
)

// Plant returns the fault that changes a quantity, or each point of a curve. The name may have index letters.
func (r Routes) Plant(name string, change func(float64) float64) Fault {
	return func(c *study.Cell) {
		for route, result := range map[Routes]*model.Result{Simulated: &c.Simulated, Exact: &c.Exact} {
			if r&route == 0 {
				continue
			}
			result.Quantities, result.Curves = slices.Clone(result.Quantities), slices.Clone(result.Curves)
			for i, q := range result.Quantities {
				if study.Declares(name, q.Name) {
					result.Quantities[i].Value = change(q.Value)
				}
			}
			for i, curve := range result.Curves {
				if study.Declares(name, curve.Name) {
					result.Curves[i].Y = make([]float64, len(curve.Y))
					for j, y := range curve.Y {
						result.Curves[i].Y[j] = change(y)
					}
				}
			}
		}
	}
}

// Plus returns the fault that adds to a quantity or a curve.
func (r Routes) Plus(name string, x float64) Fault {
	return r.Plant(name, func(y float64) float64 { return y + x })
}

// Times returns the fault that multiplies a quantity or a curve.
func (r Routes) Times(name string, x float64) Fault {
	return r.Plant(name, func(y float64) float64 { return y * x })
}

// Judge tests the first claim that a config's first experiment lists. A fault, unless nil, is planted in the
// config's cells, and any others in the further cells that formulas name.
func Judge(
	t testing.TB,
	studies []*study.Study,
	parts []claim.Part,
	text string,
	fault Fault,
	further ...Fault,
) claim.Tested {
	t.Helper()
	c, err := config.Parse("testdata/test.toml", []byte(text), config.Catalogue{Studies: studies, Parts: parts})
	if err != nil {
		t.Fatal(err)
	}
	data := claim.Data{Experiments: c.Experiments, Calculator: remembering{t}}
	_ = data.Calculator.Compute(t.Context(), c.Experiments...) // it fails the test itself
	for _, e := range c.Experiments {
		for i := range e.Cells {
			if fault != nil {
				fault(&e.Cells[i])
			}
		}
	}
	data.Calculator = faulty{data.Calculator, further}
	if err := (derive.Evaluator{Calculator: data.Calculator, Experiments: c.Experiments}).Fill(t.Context(), c.Experiments...); err != nil {
		t.Fatal(err)
	}
	tested, err := c.Catalogue.Claim(c.Experiments[0].Claims[0]).Test(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	reviewed := []claim.Tested{tested}
	claim.Review(c.Experiments, reviewed)
	return reviewed[0]
}

// faulty plants faults in all that a calculator computes.
type faulty struct {
	study.Calculator
	faults []Fault
}

func (f faulty) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	err := f.Calculator.Compute(ctx, experiments...)
	for _, e := range experiments {
		for i := range e.Cells {
			for _, fault := range f.faults {
				fault(&e.Cells[i])
			}
		}
	}
	return err
}

// Listing returns the text of an experiment that lists one claim.
func Listing(id, study string, keys ...string) string {
	return fmt.Sprintf(
		"[[experiment]]\nname = 'test'\nstudy = %q\nclaims = %q\n%s\n",
		study,
		id,
		strings.Join(keys, "\n"),
	)
}

// remembering computes each route of a cell once for all tests, as the pipeline's cache would.
type remembering struct{ testing.TB }

var remembered sync.Map

func (t remembering) Compute(ctx context.Context, experiments ...*study.Experiment) error {
	once := func(compute func() study.Cell, key ...any) study.Cell {
		cell, ok := remembered.Load(fmt.Sprintln(key...))
		if !ok {
			cell, _ = remembered.LoadOrStore(fmt.Sprintln(key...), compute())
		}
		return cell.(study.Cell)
	}
	for _, e := range experiments {
		for i := range e.Cells {
			s, c := e.Study, &e.Cells[i]
			if e.Exact && s.Exact != nil {
				c.Exact = once(func() study.Cell {
					exact, err := s.Exact(ctx, c.Params)
					if err != nil {
						t.Fatal(err)
					}
					return study.Cell{Exact: exact}
				}, s.Name, c.Params.Canonical()).Exact
			}
			if e.Samples > 0 && s.Simulator != nil {
				done := once(func() (done study.Cell) {
					done.Simulated, done.Samples = simulate(t, s, c.Params, c.Seed, e.Samples)
					return done
				}, s.Name, c.Params.Canonical(), c.Seed, e.Samples)
				c.Simulated, c.Samples = done.Simulated, done.Samples
			}
		}
	}
	return nil
}
