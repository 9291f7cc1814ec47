package landscape

import (
	"math"
	"slices"
	"sync"

	"esrepro/experiments/param"
)

// MaxDimension is the greatest n.
const MaxDimension = 2000

var eigenvalueRange = param.Real{Min: 1e-30, Max: 1e30}

// HessianKey declares the key `hessian`.
var HessianKey = param.Key{
	Name: "hessian", Symbol: "H", Phrase: "Hessian %s",
	Help: "the positive definite matrix H of the objective J(x) = xᵀHx",
	Type: param.Variant{Shorthand: "name", Forms: []param.Form{
		{Name: "name", Help: "one of the paper's four Hessians", Keys: []param.Key{
			{Name: "name", Help: "n is 3, 10, 30 and 100", Type: param.Choice{"H-1", "H-2", "H-3", "H-4"}},
		}},
		{Name: "eigenvalues", Help: "a diagonal matrix", Keys: []param.Key{
			{Name: "eigenvalues", Help: "the diagonal, in any order", Type: param.Vector{Entries: eigenvalueRange, MaxLen: MaxDimension}},
		}},
		{Name: "matrix", Help: "a symmetric matrix", Resolve: resolveMatrix, Keys: []param.Key{
			{Name: "matrix", Help: "the rows", Type: param.Matrix{MaxOrder: MaxDimension}},
		}},
		{Name: "file", Help: "a symmetric matrix in a text or .npy file", Resolve: resolveMatrix, Keys: []param.Key{
			{Name: "file", Help: "the path, relative to the TOML file", Type: param.MatrixFile{MaxOrder: MaxDimension}},
		}},
		familyForm,
	}},
}

// ParentKey declares the key `parent`. A study that has it must call ResolveParent.
var ParentKey = param.Key{
	Name: "parent", Help: "the point around which candidates are drawn, in the coordinates of H",
	Type:   param.Vector{Entries: param.Real{Min: -1e6, Max: 1e6}, MaxLen: MaxDimension},
	Absent: "the origin, which is the optimum",
}

// ResolveParent checks the length of a cell's parent, and removes a parent at the origin.
func ResolveParent(cell param.Table) (param.Table, error) {
	parent := Parent(cell)
	if n := Dimension(cell); parent != nil && len(parent) != n {
		return nil, param.Errorf("parent", "has %d entries, but the Hessian has dimension %d", len(parent), n)
	}
	if slices.ContainsFunc(parent, func(x float64) bool { return x != 0 }) {
		return cell, nil
	}
	return cell.Without("parent"), nil
}

// Dimension returns n for a cell, without a decomposition.
func Dimension(cell param.Table) int {
	switch h := cell.Table("hessian"); {
	case h.Has("name"):
		return named[h.Text("name")]().N()
	case h.Has("eigenvalues"):
		return len(h.Vector("eigenvalues"))
	case h.Has("matrix"):
		return len(h.Matrix("matrix"))
	default:
		return h.Int("n")
	}
}

// Of returns the landscape of a resolved cell. Recent ones are remembered, since a dense matrix
// costs O(n³) and serves many cells and both routes.
func Of(cell param.Table) *Landscape {
	h := cell.Table("hessian")
	if h.Has("name") {
		return named[h.Text("name")]()
	}
	return remembered(h.Canonical(), Dimension(cell), func() *Landscape {
		switch {
		case h.Has("eigenvalues"):
			return Diagonal(h.Vector("eigenvalues"))
		case h.Has("matrix"):
			return decomposed(h.Matrix("matrix"))
		default:
			return member(h)
		}
	})()
}

// named holds the Hessians of the paper's numerical section.
var named = map[string]func() *Landscape{
	"H-1": sync.OnceValue(func() *Landscape {
		return decomposed([][]float64{{math.Sqrt2 / 2, 0.25, 0.1}, {0.25, 1, 0}, {0.1, 0, math.Sqrt2}})
	}),
	"H-2": repeated(1, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5),
	"H-3": repeated(10, 1, 2, 3),
	"H-4": repeated(100, 2),
}

// repeated gives the diagonal landscape that has each of some values so many times.
func repeated(times int, values ...float64) func() *Landscape {
	return sync.OnceValue(func() *Landscape {
		return Diagonal(slices.Sorted(slices.Values(slices.Repeat(values, times))))
	})
}
