package survey

import (
	"math"

	"esrepro/experiments/law/internal/symbolic"
)

// A leaf is a box that was not halved.
type leaf struct {
	symbolic.Box
	symbolic.Enclosure
	bound  float64 // the logarithm of the most mass that it can hold
	level  int     // of halvings
	doubts int     // of those made only because it might be negative
}

type queue []*leaf

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].bound > q[j].bound }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(l any)        { *q = append(*q, l.(*leaf)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// long reports whether a box spans orders of magnitude along an axis, across which bounds are loose.
func (l *leaf) long(axis int) bool {
	ends := l.Box[axis]
	return max(-ends[0], ends[1]) > 4*max(ends[0], -ends[1], 1)
}

// nearlyConstant reports whether any rule would give the mass of a box to full precision, given its share.
func (l *leaf) nearlyConstant(share float64) bool {
	const absolute, relative = 1e-15, 1e-5
	change := 1 - l.Lo.Mul(l.Hi.Pow(-1)).Float()
	return change < relative && change*share < absolute
}

// cut returns where to halve an interval on one side of 0: by orders of magnitude if it spans several above 1.
func cut(ends [2]float64) float64 {
	lo, hi := ends[0], ends[1]
	switch {
	case lo < 0:
		return -cut([2]float64{-hi, -lo})
	case lo == 0 && hi > 1:
		return 1
	case lo >= 1 && hi > 2*lo:
		low, high := math.Ilogb(lo), math.Ilogb(hi)
		return math.Ldexp(1, min(2*low+1, (low+high+1)/2))
	}
	return lo + (hi-lo)/2
}
