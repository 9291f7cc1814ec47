package shir2016

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/study"
)

// A Hypothesis is a condition that a cell must meet to speak on a claim.
type Hypothesis struct {
	Needs string // completes "the cell would need"
	Holds func(study.Cell) bool
}

// The hypotheses that several claims share.
var (
	OneWinner   = Hypothesis{"μ = 1", func(c study.Cell) bool { return c.Params.Float("mu") <= 1 }}
	AtOptimum   = Hypothesis{"the parent at the optimum", func(c study.Cell) bool { return !c.Params.Has("parent") }}
	Anisotropic = Hypothesis{"an H that is not isotropic", func(c study.Cell) bool { return !isotropicH.Holds(c) }}
	Sampled     = Hypothesis{"a simulation (samples > 0)", func(c study.Cell) bool { return c.Samples > 0 }}
	Solved      = Hypothesis{"exact values", func(c study.Cell) bool { return len(c.Exact.Quantities) > 0 }}
	AllDrawn    = Hypothesis{`sampler = "screened" or "literal"`, func(c study.Cell) bool { return c.Params.Text("sampler") != winners.Direct }}
	Literal     = Hypothesis{`sampler = "literal"`, func(c study.Cell) bool { return c.Params.Text("sampler") == winners.Literal }}

	isotropicH = Hypothesis{"an isotropic H", func(c study.Cell) bool { return landscape.Of(c.Params).Isotropic() }}
	// moderate is our reading of the paper's "moderate" standard deviation of the eigenvalues.
	moderate = Hypothesis{
		"eigenvalues whose standard deviation is at most 45% of their mean", func(c study.Cell) bool { return spread(c) <= 0.45 },
	}
)

func leastDimension(n int) Hypothesis {
	return Hypothesis{fmt.Sprint("n ≥ ", n), func(c study.Cell) bool { return landscape.Dimension(c.Params) >= n }}
}

// Basic reports whether a cell has the paper's setting: one winner, and the parent at the optimum.
func Basic(c study.Cell) bool { return OneWinner.Holds(c) && AtOptimum.Holds(c) }

// Given restricts a check to the cells that meet all hypotheses. If there are none, the finding
// says what the nearest cell lacks.
func Given(check func([]study.Cell) claim.Finding, hypotheses ...Hypothesis) func([]study.Cell) claim.Finding {
	lacks := func(c study.Cell) (needs []string) {
		for _, h := range hypotheses {
			if !h.Holds(c) {
				needs = append(needs, h.Needs)
			}
		}
		return needs
	}
	return func(cells []study.Cell) claim.Finding {
		if met := Where(cells, func(c study.Cell) bool { return lacks(c) == nil }); len(met) > 0 {
			return check(met)
		}
		nearest := slices.MinFunc(cells, func(a, b study.Cell) int { return cmp.Compare(len(lacks(a)), len(lacks(b))) })
		return unmet(nearest, lacks(nearest)...)
	}
}

func unmet(c study.Cell, needs ...string) claim.Finding {
	return Undecided("No cell meets the hypotheses: %s would need %s.", Label(c), strings.Join(needs, " and "))
}
