package transition

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
)

// Rung returns the k-th of 0, 1, 4, 13, 40, …: a ladder that is self-similar far out.
func Rung(k int) float64 { return (math.Pow(3, float64(k)) - 1) / 2 }

// RungAbove returns the first k with Rung(k) ≥ v.
func RungAbove(v float64) (k int) {
	for rung := 0.0; rung < v; rung = 3*rung + 1 {
		k++
	}
	return k
}

// ladder visits so many spans on each side of a centre, from left to right, split at ascending kinks.
func (d *Demand) ladder(rungs int, centre, unit float64, kinks []float64, visit func(span gauss.Span, shell int)) {
	edges := make([]float64, rungs+1)
	for k := range rungs {
		edges[k+1] = 3*edges[k] + d.Stretch*unit
	}
	for i := -rungs; i < rungs; i++ {
		k := max(i, -i-1)
		span, shell := gauss.Span{Lo: centre + edges[k], Hi: centre + edges[k+1]}, 0
		if i < 0 {
			span = gauss.Span{Lo: centre - edges[k+1], Hi: centre - edges[k]}
		}
		for len(d.Cutoffs) > 1 && shell < len(d.Cutoffs) && d.Cutoffs[shell] <= k {
			shell++
		}
		for _, kink := range kinks {
			if span.Inside(kink) {
				visit(gauss.Span{Lo: span.Lo, Hi: kink}, shell)
				span.Lo = kink
			}
		}
		visit(span, shell)
	}
}

// divide splits a span at the first of some kinks that lies inside it. Failing that it splits it at
// splitOf, and keeps the halves for others.
func divide[T any](
	span gauss.Span, shell int, kinks []float64, unit float64, kept **[2]T, build func(gauss.Span, int) T,
) *[2]T {
	at := func(v float64) *[2]T {
		parts := span.Split(v)
		return &[2]T{build(parts[0], shell), build(parts[1], shell)}
	}
	if kink, found := kinkIn(span, kinks); found {
		return at(kink)
	}
	if *kept == nil {
		*kept = at(span.At(splitOf(span, kinks, unit)))
	}
	return *kept
}

// splitOf returns the share of a span at which to split it. A short one that is still rough beside a kink has a
// singularity there. A graded split leaves the farther part smooth enough, and halves the number of splits.
func splitOf(span gauss.Span, kinks []float64, unit float64) float64 {
	const short, graded = 0.5, 0.25
	switch low, high := slices.Contains(kinks, span.Lo), slices.Contains(kinks, span.Hi); {
	case low == high || span.Width() > short*unit:
		return 0.5
	case low:
		return graded
	}
	return 1 - graded
}

// kinkIn returns the first kink that lies inside a span, and not on an end but for rounding.
func kinkIn(span gauss.Span, kinks []float64) (kink float64, found bool) {
	for _, kink := range kinks {
		if margin := 1e-13 * math.Abs(kink); span.Lo+margin < kink && kink < span.Hi-margin {
			return kink, true
		}
	}
	return 0, false
}

func endsAt(span gauss.Span, v float64) bool { return span.Lo == v || span.Hi == v }

// divisible reports whether floats can still tell the nodes of a span's halves apart.
func divisible(span gauss.Span, unit float64) bool {
	return span.Width() > 1e-11*max(span.Reach(), 1e-3*unit)
}
