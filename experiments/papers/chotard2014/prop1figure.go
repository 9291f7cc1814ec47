package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
)

// prop1Figure draws the problem with one run in it, and that run's δ.
func prop1Figure(c chainCell) *exhibit.Figure {
	delta, recursion := c.Simulated.Curve("delta"), c.Simulated.Curve("recursion")
	if len(delta.X) < 2 {
		return nil
	}
	return &exhibit.Figure{
		Caption: fmt.Sprintf("One run (%v). The gradients of f and g lie at the angle θ. The parent reaches the constraint "+
			"and slides along it, and its distance follows Eq. 13.", c),
		Panels: []exhibit.Panel{geometry(c), {
			X: exhibit.Axis{Label: "generation t"}, Y: exhibit.Axis{Label: "δₜ"},
			Series: []exhibit.Series{
				{Label: "Eq. 13", Mark: exhibit.Path, X: recursion.X, Y: recursion.Y},
				{Label: "run in ℝⁿ", X: delta.X, Y: delta.Y},
			},
		}},
	}
}

// geometry draws the plane of ∇f and ∇g. Points are complex numbers, x₁ + i x₂.
func geometry(c chainCell) exhibit.Panel {
	run := c.Simulated.Curve("trajectory")
	low, high := complex(slices.Min(run.X), slices.Min(run.Y)), complex(slices.Max(run.X), slices.Max(run.Y))
	centre, size := (low+high)/2, 0.6*max(real(high-low), imag(high-low))
	normal, unit := complex(math.Cos(c.theta), math.Sin(c.theta)), complex(size, 0)
	foot := complex(0, imag(centre/normal)) * normal // the point of the constraint nearest the centre

	// series joins points given in units of size, from the foot, with 1 pointing in a direction.
	series := func(label string, mark exhibit.Mark, direction complex128, points ...complex128) exhibit.Series {
		s := exhibit.Series{Label: label, Mark: mark}
		for _, p := range points {
			p = foot + p*direction*unit
			s.Add(real(p), imag(p), 0)
		}
		return s
	}
	arrow := []complex128{0, 0.6, 0.52 + 0.04i, 0.6, 0.52 - 0.04i}
	axis := func(label string, centre float64) exhibit.Axis {
		return exhibit.Axis{Label: label, Limits: []float64{centre - size, centre + size}}
	}
	return exhibit.Panel{
		X: axis("x₁", real(centre)), Y: axis("x₂", imag(centre)), Square: true,
		Series: []exhibit.Series{
			{Label: "run in ℝⁿ", Mark: exhibit.Path, X: run.X, Y: run.Y},
			series("infeasible, g > 0", exhibit.Region, normal, 3i, -3i, 3-3i, 3+3i),
			series("∇f", exhibit.Path, 1, arrow...),
			series("∇g", exhibit.Path, normal, arrow...),
		},
	}
}
