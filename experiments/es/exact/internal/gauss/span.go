package gauss

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A Span is an interval.
type Span struct{ Lo, Hi float64 }

// Width returns Hi − Lo.
func (s Span) Width() float64 { return s.Hi - s.Lo }

// At returns the point at the share t of the way from Lo to Hi.
func (s Span) At(t float64) float64 { return s.Lo + t*s.Width() }

// Share is the inverse of At.
func (s Span) Share(v float64) float64 { return (v - s.Lo) / s.Width() }

// Reach returns the greatest distance of a point from 0.
func (s Span) Reach() float64 { return (math.Abs(s.Lo+s.Hi) + s.Width()) / 2 }

// Inside reports whether v lies strictly between the ends.
func (s Span) Inside(v float64) bool { return s.Lo < v && v < s.Hi }

// Split returns the parts on either side of v.
func (s Span) Split(v float64) [2]Span { return [2]Span{{s.Lo, v}, {v, s.Hi}} }

// Nodes sets dst to the Gauss nodes of the span.
func (s Span) Nodes(dst *Samples) { vector.Combine(dst[:], s.Lo, ones[:], s.Width(), Nodes[:]) }

var ones = Samples{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

// Restrict sets dst to the samples on a part of the span of the polynomial through f. They may be the same.
func (s Span) Restrict(dst, f *Samples, part Span) {
	var t Samples
	Span{s.Share(part.Lo), s.Share(part.Hi)}.Nodes(&t)
	Interpolate(dst, f, &t)
}
