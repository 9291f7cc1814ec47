package figure

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// grain is the least distance that shows.
const grain vg.Length = 0.5

// thinned returns a line that looks the same and is quick to draw: of the points that follow each
// other within a grain's width, it keeps the first, the lowest, the highest and the last.
func thinned(points []vg.Point) (kept []vg.Point) {
	byHeight := func(a, b vg.Point) int { return cmp.Compare(a.Y, b.Y) }
	for len(points) > 0 {
		n := 1
		for n < len(points) && int(points[n].X/grain) == int(points[0].X/grain) {
			n++
		}
		if run := points[:n]; n > 4 {
			kept = append(kept, run[0], slices.MinFunc(run, byHeight), slices.MaxFunc(run, byHeight), run[n-1])
		} else {
			kept = append(kept, run...)
		}
		points = points[n:]
	}
	return kept
}

// distinct returns the indices of the points in view, without those that would hide in another.
func distinct(c draw.Canvas, points []vg.Point) (indices []int) {
	taken := map[[2]int]bool{}
	for i, at := range points {
		if spot := [2]int{int(at.X / grain), int(at.Y / grain)}; c.Contains(at) && !taken[spot] {
			taken[spot] = true
			indices = append(indices, i)
		}
	}
	return indices
}

// beads picks a few of a line's points, well apart.
func beads(c draw.Canvas, points []vg.Point) (picked []vg.Point) {
	for _, at := range points {
		if !c.Contains(at) {
			continue
		}
		if n := len(picked); n == 0 || at.Sub(picked[n-1]).Dot(at.Sub(picked[n-1])) > 40*40 {
			picked = append(picked, at)
		}
	}
	return picked
}
