package shir2016

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

// A Comparison sets one number that was found against what a claim says of it.
type Comparison struct {
	Label    string // the quantity and the cell: "rate at λ = 5"
	Found    float64
	Stderr   float64 // of Found − Claimed; 0 if both are exact
	Samples  int64   // behind Stderr
	Relation Relation
	Claimed  float64
	// Slack is the gap that is no contradiction even without noise: a stated threshold, or
	// Beyond the quadrature errors.
	Slack float64
	// Relevant is the deviation that must have shown for agreement with Equal to count.
	Relevant float64
}

// Relation is what a claim says of Found and Claimed.
type Relation int

// The relations.
const (
	Equal Relation = iota
	Above
	Below
)

// Beyond returns a gap far beyond the given quadrature errors.
func Beyond(errors ...float64) float64 {
	var sum float64
	for _, e := range errors {
		sum += e
	}
	return 100 * sum
}

// Threshold returns the standard errors by which one of m comparisons must miss to contradict a
// claim: 5, or more where that keeps the chance of any false alarm under 1e-5 (Bonferroni).
func Threshold(m int) float64 {
	return max(5, -mathext.NormalQuantile(0.5e-5/float64(max(m, 1))))
}

const noCell = "No cell meets the hypotheses."

// Judge returns the verdict of some comparisons: refuted if any contradicts the claim, supported
// if all agree and are precise enough, and otherwise inconclusive. A comparison with a missing
// number cannot speak, and is only counted.
func Judge(all []Comparison) claim.Finding {
	if len(all) == 0 {
		return Undecided(noCell)
	}
	valid := slices.DeleteFunc(slices.Clone(all), Comparison.silent)
	if len(valid) == 0 {
		return Undecided("The cells that meet the hypotheses lack a value or a standard error to compare, as for %s. "+
			"The summary's note gives the reason; a check takes both simulation (samples > 0) and exact values.", all[0].Label)
	}
	f := judge(valid, Threshold(len(valid)))
	if silent := len(all) - len(valid); silent > 0 {
		f.Evidence += fmt.Sprintf(" %d more lack a value or a standard error.", silent)
	}
	return f
}

func judge(cs []Comparison, z float64) claim.Finding {
	worst := func(score func(Comparison, float64) float64) (c Comparison, failures int) {
		for _, other := range cs {
			if score(other, z) > 1 {
				failures++
			}
		}
		return slices.MaxFunc(cs, func(a, b Comparison) int { return cmp.Compare(score(a, z), score(b, z)) }), failures
	}
	closest, contradictions := worst(Comparison.miss)
	if contradictions > 0 {
		return claim.Finding{Verdict: claim.Refuted, Evidence: fmt.Sprintf(
			"Contradicted by %d of %s. Witness: %v.", contradictions, exhibit.Count(len(cs), "comparison"), closest)}
	}
	if c, vague := worst(Comparison.vagueness); vague > 0 {
		if c.Stderr == 0 {
			return Undecided("Too close to call within the quadrature error: %v.", c)
		}
		ratio := min(c.vagueness(z), 1e3)
		return Undecided("Too few samples for %d of %s: %v. That takes about %v samples.",
			vague, exhibit.Count(len(cs), "comparison"), c, exhibit.Digits(1.5*float64(c.Samples)*ratio*ratio, 1))
	}
	return claim.Finding{Verdict: claim.Supported, Evidence: fmt.Sprintf(
		"Borne out by %s. Nearest to failing: %v.", exhibit.Count(len(cs), "comparison"), closest)}
}

func (c Comparison) silent() bool {
	return !model.Exists(c.Found) || !model.Exists(c.Claimed) || !model.Exists(c.Stderr) || !model.Exists(c.Slack)
}

// gap is how far Found lies on the wrong side of Claimed.
func (c Comparison) gap() float64 {
	switch c.Relation {
	case Above:
		return c.Claimed - c.Found
	case Below:
		return c.Found - c.Claimed
	default:
		return math.Abs(c.Found - c.Claimed)
	}
}

// miss exceeds 1 for a contradiction. Without any margin, only the sign of the gap counts.
func (c Comparison) miss(z float64) float64 {
	return c.gap() / max(z*c.Stderr+c.Slack, 1e-300)
}

// vagueness exceeds 1 where the noise could hide a relevant deviation, or the sign of the gap.
func (c Comparison) vagueness(z float64) float64 {
	if c.Relation == Equal {
		return z * c.Stderr / max(c.Relevant, 1e-300)
	}
	return max(z*c.Stderr+c.Slack, 1e-300) / math.Abs(c.gap())
}

func (c Comparison) String() string {
	found := exhibit.Number(c.Found)
	if c.Stderr > 0 {
		found = exhibit.Estimate(c.Found, c.Stderr)
	}
	relation := [...]string{Equal: "", Above: "more than ", Below: "less than "}[c.Relation]
	return fmt.Sprintf("%s is %v, where the statement gives %s%v", c.Label, found, relation, exhibit.Number(c.Claimed))
}

// Undecided returns an inconclusive finding.
func Undecided(format string, args ...any) claim.Finding {
	return claim.Finding{Verdict: claim.Inconclusive, Evidence: fmt.Sprintf(format, args...)}
}
