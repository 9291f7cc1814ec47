package landscape

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// resolved returns the cell that some keys give.
func resolved(keys string) (param.Table, error) {
	s := &study.Study{Name: "basin", Keys: []param.Key{HessianKey, ParentKey}, Resolve: ResolveParent}
	return studytest.Params(s, "hessian = "+keys)
}

func cell(t rapid.TB, keys string) param.Table {
	t.Helper()
	c, err := resolved(keys)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func asMatrix(h *mat.Dense) string {
	return "{ matrix = " + param.NewMatrix(slices.Collect(slices.Chunk(h.RawMatrix().Data, h.RawMatrix().Cols))).String() + " }"
}

func TestForms(t *testing.T) {
	for keys, want := range map[string][]float64{
		`"H-1"`:                        {math.Sqrt2 / 2, 0.25, 0.1, 0.25, 1, 0, 0.1, 0, math.Sqrt2},
		`{ eigenvalues = [5, 2] }`:     {5, 0, 0, 2},
		`{ file = "h.csv" }`:           {2, 1, 1, 3},
		`{ family = "sphere", n = 2 }`: {1, 0, 0, 1},

		`{ family = "discus", n = 3, condition = 9 }`:  {1, 0, 0, 0, 1, 0, 0, 0, 9},
		`{ family = "cigar", n = 3, condition = 9 }`:   {9, 0, 0, 0, 9, 0, 0, 0, 1},
		`{ family = "ellipse", n = 3, condition = 9 }`: {1, 0, 0, 0, 5, 0, 0, 0, 9},

		`{ family = "cigar", n = 2, condition = 9, rotation = "hadamard" }`:   {5, 4, 4, 5},
		`{ family = "ellipse", n = 2, condition = 9, rotation = "hadamard" }`: {5, -4, -4, 5},
		`{ matrix = [[2, 0.333], [0.334, 3]] }`:                               {2, 0.3335, 0.3335, 3},
	} {
		c := cell(t, keys)
		if got := Of(c).Dense().RawMatrix().Data; !floats.EqualApprox(got, want, 1e-14) || Dimension(c) != Of(c).N() {
			t.Errorf("%s gives %v, of dimension %d", keys, got, Dimension(c))
		}
	}
}

func TestEigenspaces(t *testing.T) {
	for keys, want := range map[string][]int{
		`"H-2"`: {1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
		`"H-3"`: {10, 10, 10},
		`"H-4"`: {100},
		`{ eigenvalues = [1e-12, 2e-12, 1e12, 1e-12] }`:                   {2, 1, 1},
		`{ eigenvalues = [0.3, 0.30000000000000004, 0.300000000001] }`:    {2, 1},
		`{ matrix = [[2, 1, 1], [1, 2, 1], [1, 1, 2]] }`:                  {2, 1},
		`{ matrix = [[1, 0, 1000], [0, 1.1, 1000], [1000, 1000, 1e12]] }`: {1, 1, 1},
	} {
		var got []int
		for _, s := range Of(cell(t, keys)).Spaces {
			got = append(got, s.Multiplicity())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has multiplicities %v, want %v", keys, got, want)
		}
	}
}

func TestEqualSpellingsAreOneCell(t *testing.T) {
	for _, pair := range [][2]string{
		{`{ file = "h.csv" }`, `{ matrix = [[2, 1], [1, 3]] }`},
		{`{ matrix = [[2, 0], [0, 1]] }`, `{ eigenvalues = [2, 1] }`},
		{`"H-1"`, "'H-1'\nparent = [0, 0, -0.0]"},
		{`{ family = "sphere", n = 4 }`, `{ family = "sphere", n = 4, condition = 9, rotation = "random", instance = 3 }`},
		{`{ family = "cigar", n = 4, condition = 9 }`, `{ family = "cigar", n = 4, condition = 9, rotation = "none" }`},
		{`{ family = "random", n = 4, condition = 9 }`, `{ family = "random", n = 4, condition = 9, instance = 1 }`},
	} {
		if a, b := cell(t, pair[0]).Canonical(), cell(t, pair[1]).Canonical(); a != b {
			t.Errorf("%s differs from %s", a, b)
		}
	}
}

func TestFaultsSayWhichAndWhere(t *testing.T) {
	for keys, want := range map[string]string{
		`{ matrix = [[2, 0.25], [0.26, 3]] }`:                               "not symmetric: row 1, column 2 is 0.25, but row 2, column 1 is 0.26",
		`{ matrix = [[2, 1], [1.001, 3]] }`:                                 "not symmetric",
		`{ matrix = [[2e-20, 1e-20], [0, 3e-20]] }`:                         "not symmetric",
		`{ matrix = [[2, 1], [1, -3]] }`:                                    "not positive definite: row 2, column 2 is -3",
		`{ matrix = [[1, 2, 0], [2, 1, 0], [0, 0, 1]] }`:                    "not positive definite: its first 2 rows",
		`{ matrix = [[1, 1], [1, 1]] }`:                                     "not positive definite",
		`{ matrix = [[1, 1], [1, 1.000000000000001]] }`:                     "not positive definite beyond rounding",
		`{ matrix = [[1, 1e300], [1e300, 1]] }`:                             "not positive definite",
		`{ matrix = [[1e-40]] }`:                                            "the diagonal must lie",
		`{ family = "cigar", n = 4 }`:                                       "is required for the cigar",
		`{ family = "cigar", n = 6, condition = 2, rotation = "hadamard" }`: "power of two",
		"'H-1'\nparent = [0, 0]":                                            "has 2 entries, but the Hessian has dimension 3",
	} {
		if _, err := resolved(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", keys, err, want)
		}
	}
}

// A family's member, typed out as a matrix, must come apart into what it was built from.
func TestDecompositionUndoesComposition(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		built := Of(cell(r, param.Table{
			{Name: "family", Value: rapid.SampledFrom([]param.Text{"discus", "cigar", "ellipse", "random"}).Draw(r, "family")},
			{Name: "n", Value: param.Number(rapid.IntRange(2, 40).Draw(r, "n"))},
			{Name: "condition", Value: param.Number(math.Pow10(rapid.IntRange(1, 8).Draw(r, "condition")))},
			{Name: "instance", Value: param.Number(rapid.IntRange(0, 1000).Draw(r, "instance"))},
			{Name: "rotation", Value: param.Text("random")},
		}.String()))
		l, n := Of(cell(r, asMatrix(built.Dense()))), built.N()
		rounding := 1e-13 * built.Condition()
		if len(l.Spaces) != len(built.Spaces) || floats.Distance(l.Eigenvalues, built.Eigenvalues, math.Inf(1)) > rounding {
			r.Fatalf("eigenvalues %v, want %v", l.Eigenvalues, built.Eigenvalues)
		}
		if !mat.EqualApprox(l.MatrixFromEigen(mat.NewDiagDense(n, l.Eigenvalues)), built.Dense(), rounding) {
			r.Fatal("UDUᵀ is not H")
		}
		if x := built.Eigenvalues; floats.Distance(l.FromEigen(l.ToEigen(x)), x, 2) > rounding {
			r.Fatal("U is not orthogonal")
		}
	})
}

// Rounding turns LAPACK's basis of a repeated eigenvalue at will, but must leave ours in place.
func TestBasisIsCanonical(t *testing.T) {
	h := Of(cell(t, `{ family = "cigar", n = 6, condition = 4, rotation = "random" }`)).Dense()
	var scaled mat.Dense
	scaled.Scale(math.Pi, h)
	if a, b := Of(cell(t, asMatrix(h))).Basis(), Of(cell(t, asMatrix(&scaled))).Basis(); !mat.EqualApprox(a, b, 1e-12) {
		t.Errorf("the bases differ:\n%v\n%v", mat.Formatted(a), mat.Formatted(b))
	}
}

// The eigenvalues of the second matrix are mpmath's, at 120 digits.
func TestMixedUnitsLeaveSmallEigenvaluesAccurate(t *testing.T) {
	for rows, want := range map[string][]float64{
		"[[4e-20, 1e-10], [1e-10, 1]]": {3e-20, 1},
		`[[1e-24, 5e-13, -0.0003, 2e-18],
		[5e-13, 1.0, 2.5e8, -4e-06],
		[-0.0003, 2.5e8, 1e+18, 1000.0], [2e-18, -4e-06, 1000.0, 1e-10]]`: {
			2.553846153846144e-25, 7.973333333169503e-11, 0.9375000000192667, 1e+18,
		},
	} {
		l := Of(cell(t, "{ matrix = "+rows+" }"))
		composed := l.MatrixFromEigen(mat.NewDiagDense(l.N(), l.Eigenvalues))
		for k, value := range l.Eigenvalues {
			if math.Abs(value/want[k]-1) > l.Rounding || l.Rounding > 1e-12 {
				t.Errorf("eigenvalue %v, want %v within %v", value, want[k], l.Rounding)
			}
			if got := composed.At(k, k); math.Abs(got/l.Dense().At(k, k)-1) > 1e-12 {
				t.Errorf("UDUᵀ has %v on its diagonal, want %v", got, l.Dense().At(k, k))
			}
		}
	}
}
