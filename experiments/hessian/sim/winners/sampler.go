package winners

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// A sampler draws winners from one stream.
type sampler interface {
	// Draw holds len(omega)/μ generations. It sets y[i][k] to coordinate i of winner k in the
	// eigenbasis, and omega[k] to its value. The μ winners of a generation are adjacent.
	Draw(ctx context.Context, y [][]float64, omega []float64) error
}

// samplers prepare what the chunks of a cell share, and return what gives each chunk its sampler.
var samplers = map[string]func(*problem) func(*random.Stream) sampler{
	Literal:  prepareLiteral,
	Direct:   prepareDirect,
	Screened: prepareScreened,
}

// A problem is a landscape with a population.
type problem struct {
	*landscape.Landscape
	lambda float64
	mu     int
	parent []float64 // in the eigenbasis; nil at the optimum
	// anchor is a point within some tens of standard deviations of the winners, in the eigenbasis,
	// and anchorValue is J there. Sums about the anchor do not cancel, however far off the parent is.
	anchor      []float64
	anchorValue float64
}

// reach is a distance that none of 1e9 normal draws travels. In an eigenspace where the parent is
// farther out, the winners stay near the parent. Elsewhere they may crowd around the optimum.
const reach = 10

func newProblem(cell param.Table, keys landscape.Winners) *problem {
	l := landscape.Of(cell)
	p := &problem{Landscape: l, lambda: keys.Lambda, mu: keys.Mu, anchor: make([]float64, l.N())}
	if p.parent = l.ToEigen(landscape.Parent(cell)); p.parent == nil {
		return p
	}
	for _, s := range l.Spaces {
		if part := p.parent[s.From:s.To]; floats.Norm(part, 2) > reach {
			copy(p.anchor[s.From:], part)
			p.anchorValue += s.Eigenvalue * vector.Dot(part, part)
		}
	}
	return p
}

func (p *problem) law() *quadform.Law { return quadform.New(p.Eigenvalues, p.parent) }

// batch is the number of points handled together: enough for vector loops, few enough for the CPU's cache.
const batch = 256

// columns hold points coordinate by coordinate: c[i][k] is coordinate i of point k.
type columns [][]float64

// newColumns returns room for some points of dimension n.
// A gap between the columns keeps one point's coordinates from competing for a set of the CPU's cache.
func newColumns(n, points int) columns {
	return split(make([]float64, n*(points+vector.Lanes)), points+vector.Lanes).resize(points)
}

func split(entries []float64, points int) columns {
	return slices.Collect(slices.Chunk(entries, points))
}

// resize sets the number of points, within the room that there is.
func (c columns) resize(points int) columns {
	for i := range c {
		c[i] = c[i][:points]
	}
	return c
}

// transform sets each point of c to m times that point of x.
func (c columns) transform(m mat.Matrix, x columns) {
	for i, column := range c {
		clear(column)
		for j := range x {
			vector.AddScaled(column, m.At(i, j), x[j])
		}
	}
}
