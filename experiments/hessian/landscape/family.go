package landscape

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// familyForm holds the landscapes of Shir and Yehudayoff (arXiv 1806.03674), and the paper's random ones.
var familyForm = param.Form{
	Name: "family",
	Help: "a spectrum from 1 to κ, turned by a rotation",
	Keys: []param.Key{
		{
			Name: "family", Type: param.Choice{"sphere", "discus", "cigar", "ellipse", "random"},
			Help: "the eigenvalues: all 1; (1, …, 1, κ); (κ, …, κ, 1); evenly spaced; or 1, κ and log-uniform between",
		},
		{Name: "n", Symbol: "n", Help: "the dimension", Type: param.Integer{Min: 1, Max: MaxDimension}},
		{
			Name: "condition", Symbol: "κ", Help: "the condition number", Type: param.Real{Min: 1, Max: 1e12},
			Absent: "1 for the sphere, which ignores it; the others need it",
		},
		{
			Name: "rotation", Help: "the eigenvectors; hadamard needs n to be a power of two",
			Type: param.Choice{"none", "random", "hadamard"}, Absent: "random for the random family, else none",
		},
		{
			Name: "instance", Help: "numbers the random spectra and rotations, which `seed` does not change",
			Type: param.Integer{Min: 0, Max: 1e9}, Default: param.Number(1), SeedsAtDefault: true,
		},
	},
	Resolve: resolveFamily,
}

// resolveFamily fills in the defaults, and resets the keys that make no difference to H.
func resolveFamily(t param.Table) (param.Table, error) {
	family, n := t.Text("family"), t.Int("n")
	if family != "sphere" && !t.Has("condition") {
		return nil, param.Errorf("condition", "is required for the %s family", family)
	}
	if t.Get("rotation") == param.Text("hadamard") && bits.OnesCount(uint(n)) != 1 {
		return nil, param.Errorf("rotation", "hadamard needs n to be a power of two, not %d", n)
	}
	switch {
	case family == "sphere":
		t = t.With("condition", param.Number(1)).With("rotation", param.Text("none"))
	case t.Has("rotation"):
	case family == "random":
		t = t.With("rotation", param.Text("random"))
	default:
		t = t.With("rotation", param.Text("none"))
	}
	if family != "random" && t.Text("rotation") != "random" {
		t = t.With("instance", param.Number(1))
	}
	return t, nil
}

// member returns the landscape RDRᵀ of a family's spectrum D and rotation R.
func member(t param.Table) *Landscape {
	n := t.Int("n")
	stream := func(use string) *random.Stream {
		return random.New(random.NewSeed(uint64(t.Int("instance")), fmt.Sprint(use, " of order ", n), 0))
	}
	l := Diagonal(spectrum(t.Text("family"), n, t.Float("condition"), stream("spectrum")))
	if t.Text("rotation") == "none" || l.Isotropic() {
		return l
	}
	axes := l.Axes
	l.Axes = nil
	l.basis = sync.OnceValue(func() *mat.Dense {
		if t.Text("rotation") == "hadamard" {
			return hadamard(axes)
		}
		// Uniform on the orthogonal group, as are the eigenvectors of a Gaussian symmetric matrix.
		return orthonormalized(gaussian(stream("rotation"), n, n))
	})
	return l
}

func spectrum(family string, n int, condition float64, stream *random.Stream) []float64 {
	d := slices.Repeat([]float64{1}, n)
	for i := 1; i < n; i++ {
		switch {
		case family == "cigar":
			d[i-1] = condition
		case i == n-1:
			d[i] = condition
		case family == "ellipse":
			d[i] = 1 + (condition-1)*float64(i)/float64(n-1)
		case family == "random":
			d[i] = vector.ExpOf(stream.Uniform() * vector.LogOf(condition))
		}
	}
	return d
}

// hadamard returns the given columns of Sylvester's Hadamard matrix, scaled to unit length.
func hadamard(columns []int) *mat.Dense {
	n := len(columns)
	u := mat.NewDense(n, n, nil)
	u.Apply(func(i, k int, _ float64) float64 {
		return float64(1-2*(bits.OnesCount(uint(i&columns[k]))%2)) / math.Sqrt(float64(n))
	}, u)
	return u
}
