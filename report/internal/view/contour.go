package view

import (
	"context"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// fineGrid is the number of squares along an axis at which a contour looks smooth.
const fineGrid = 16

// A contour is the line on which a heat map has some level. It is found by marching squares.
type contour struct {
	*design
	name          string
	level         float64
	heat          *exhibit.Heat
	cell          study.Cell // any of the map's
	board, series int
	values        map[corner]float64
}

// A corner is a value of each of the two keys.
type corner [2]float64

// A square has its least and its greatest corner.
type square [2]corner

// corners returns them anticlockwise.
func (s square) corners() [4]corner {
	return [4]corner{s[0], {s[1][0], s[0][1]}, s[1], {s[0][0], s[1][1]}}
}

// squares returns those of the map that the contour crosses.
func (c *contour) squares() (all []square) {
	h := c.heat
	c.values = map[corner]float64{}
	for i, x := range h.X {
		for j, y := range h.Y {
			if c.values[corner{x, y}] = h.Z[i][j]; i > 0 && j > 0 {
				all = append(all, square{{h.X[i-1], h.Y[j-1]}, {x, y}})
			}
		}
	}
	return c.crossed(all)
}

func (c *contour) crossed(squares []square) []square {
	return slices.DeleteFunc(squares, func(s square) bool {
		var above int
		for _, at := range s.corners() {
			if !model.Exists(c.values[at]) {
				return true
			} else if c.values[at] > c.level {
				above++
			}
		}
		return above%4 == 0
	})
}

func (c *contour) coordinates() [2]coordinate {
	return [2]coordinate{suiting(c.heat.X, logRatioX), suiting(c.heat.Y, logRatioX)}
}

// crossings returns where the level lies on the sides of a square: at two places, or at a saddle four.
func (c *contour) crossings(s square) (found []corner) {
	corners, by := s.corners(), c.coordinates()
	for i, a := range corners {
		b := corners[(i+1)%4]
		if i >= 2 { // so that two squares find the very same point on the side that they share
			a, b = b, a
		}
		if za, zb := c.values[a], c.values[b]; (za > c.level) != (zb > c.level) {
			axis := i % 2
			from, to := by[axis].of(a[axis]), by[axis].of(b[axis])
			a[axis] = by[axis].invert(from + (c.level-za)/(zb-za)*(to-from))
			found = append(found, a)
		}
	}
	return found
}

// trace joins the crossings of some squares into lines, with a gap after each.
func (c *contour) trace(squares []square) (xs, ys []float64) {
	var points []corner
	links := map[corner][]corner{}
	for _, s := range squares {
		for pair := range slices.Chunk(c.crossings(s), 2) {
			if points = append(points, pair...); pair[0] != pair[1] { // equal where a corner has the level
				links[pair[0]], links[pair[1]] = append(links[pair[0]], pair[1]), append(links[pair[1]], pair[0])
			}
		}
	}
	// Open lines are traced from an end, and then loops from anywhere.
	ends := slices.DeleteFunc(slices.Clone(points), func(p corner) bool { return len(links[p]) != 1 })
	for _, at := range append(ends, points...) {
		if len(links[at]) == 0 {
			continue
		}
		for len(links[at]) > 0 {
			xs, ys = append(xs, at[0]), append(ys, at[1])
			next := links[at][0]
			links[at] = links[at][1:]
			back := slices.Index(links[next], at)
			links[next], at = slices.Delete(links[next], back, back+1), next
		}
		xs, ys = append(xs, at[0], at[0]), append(ys, at[1], model.None)
	}
	return xs, ys
}

// refine quarters the squares that the contour crosses until they are fine, or more would pass a budget of solves.
// It reports whether they have come within one quartering of that.
func (c contour) refine(ctx context.Context, f *exhibit.Figure, budget int) (fine bool, err error) {
	squares, n := c.squares(), min(len(c.heat.X), len(c.heat.Y))-1
	for ; n < fineGrid && len(squares) > 0; n *= 2 {
		var quarters []square
		for _, s := range squares {
			quarters = append(quarters, c.quarters(s)...)
		}
		corners, cells := c.unknown(quarters)
		if budget -= len(cells); budget < 0 {
			break
		}
		rows, err := c.Probe(ctx, cells, []string{c.name})
		if err != nil {
			return false, err
		}
		for i, at := range corners {
			c.values[at] = rows[i][0].Exact
		}
		squares = c.crossed(quarters)
	}
	if xs, ys := c.trace(squares); xs != nil {
		line := &f.Panels[c.board].Series[c.series]
		line.X, line.Y = xs, ys
	}
	return 2*n >= fineGrid || len(squares) == 0, nil
}

// quarters halves a square along each key that has a value between its sides.
func (c *contour) quarters(s square) []square {
	parts := []square{s}
	for axis, key := range []param.Key{c.along.key, c.up.key} {
		if middle, ok := c.coordinates()[axis].middle(key, s[0][axis], s[1][axis]); ok {
			for i, upper := range parts {
				parts[i][1][axis], upper[0][axis] = middle, middle
				parts = append(parts, upper)
			}
		}
	}
	return parts
}

// unknown returns the corners of some squares that have no value yet, with their cells.
func (c *contour) unknown(squares []square) (corners []corner, cells []study.Cell) {
	for _, s := range squares {
		for _, at := range s.corners() {
			if _, known := c.values[at]; known {
				continue
			}
			c.values[at] = model.None
			cell, err := c.Vary(c.cell, param.Table{
				{Name: c.along.key.Name, Value: param.Number(at[0])}, {Name: c.up.key.Name, Value: param.Number(at[1])},
			})
			if err == nil {
				corners, cells = append(corners, at), append(cells, cell)
			}
		}
	}
	return corners, cells
}
