package step

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/param"
)

// The keys of the elliptical laws.
var (
	identity       = param.NewMatrix([][]float64{{1, 0}, {0, 1}})
	standardNormal = param.Table{{Name: "law", Value: param.Text("normal")}, {Name: "covariance", Value: identity}}

	meanKey = param.Key{
		Name: "mean", Symbol: "mean", Help: "added to the step", Absent: "[0, 0]",
		Type: param.Vector{Entries: param.Real{Min: -1e15, Max: 1e15}, MaxLen: 2},
	}
	correlationKey = param.Key{
		Name: "correlation", Symbol: "ρ", Help: "of the first two coordinates; sets that entry of the covariance",
		Type: param.Real{Min: -1, Max: 1, OpenMin: true, OpenMax: true}, Absent: "that of the covariance",
	}

	normalForm = param.Form{
		Name: "normal", Help: "N(mean, covariance)", Resolve: resolveEllipse,
		Keys: []param.Key{{
			Name: "covariance", Symbol: "C", Help: "symmetric and positive definite; its leading 2×2 block decides",
			Type: param.Matrix{MaxOrder: 2000}, Default: identity, SeedsAtDefault: true,
		}, correlationKey, meanKey},
	}
	studentForm = param.Form{
		Name: "student", Title: "t(ν)", Help: "mean + N(0, covariance)/√(χ²_ν/ν), with one χ² for both coordinates",
		Resolve: resolveStudent,
		Keys: []param.Key{marginal.Nu, {
			Name: "covariance", Symbol: "C", Help: "of the normal numerator",
			Type: param.Matrix{MaxOrder: 2}, Absent: "the identity",
		}, correlationKey, meanKey},
	}
)

// resolveEllipse checks the whole covariance, and folds the correlation into it. It drops the coordinates
// past the second, unless they are correlated with the first two: then they enter the C⁻¹ of Lemma 3.
func resolveEllipse(t param.Table) (param.Table, error) {
	c := t.Matrix("covariance")
	if err := checkEntries(c); err != nil {
		return nil, err
	}
	blamed := "covariance"
	if t.Has("correlation") {
		if c[0][1] != 0 {
			return nil, param.Errorf("correlation", "the covariance has one already; give it as a diagonal matrix")
		}
		c, blamed = cloned(c), "correlation"
		c[0][1] = t.Float("correlation") * math.Sqrt(c[0][0]*c[1][1])
		c[1][0] = c[0][1]
		t = t.Without("correlation").With("covariance", param.NewMatrix(c))
	}
	_, _, residual := Normal{c[0][0], c[0][1], c[1][1]}.Regression()
	var factor mat.Cholesky
	if !(residual*residual > symmetry*c[1][1]) || !factor.Factorize(mat.NewSymDense(len(c), slices.Concat(c...))) {
		return nil, param.Errorf(blamed, "the covariance must be positive definite")
	}
	if !slices.ContainsFunc(c[2:], func(row []float64) bool { return row[0] != 0 || row[1] != 0 }) {
		t = t.With("covariance", param.NewMatrix([][]float64{{c[0][0], c[0][1]}, {c[0][1], c[1][1]}}))
	}
	if t.Has("mean") && len(t.Vector("mean")) != 2 {
		return nil, param.Errorf("mean", "must be two numbers, for x and y")
	}
	if t.Has("mean") && slices.Equal(t.Vector("mean"), []float64{0, 0}) {
		t = t.Without("mean")
	}
	return t, nil
}

// symmetry is the relative rounding that a covariance may have.
const symmetry = 1e-12

func checkEntries(c [][]float64) error {
	const key, least, most = "covariance", 1e-30, 1e30
	if len(c) < 2 {
		return param.Errorf(key, "must be at least 2×2")
	}
	for i, row := range c {
		if row[i] < least || row[i] > most {
			return param.Errorf(key, "the variance in row %d is %v, but must be from %v to %v",
				i+1, row[i], least, most)
		}
		for j := range i {
			if math.Abs(row[j]-c[j][i]) > symmetry*math.Sqrt(row[i]*c[j][j]) {
				return param.Errorf(key, "must be symmetric, but entry (%d, %d) is %v and entry (%d, %d) is %v",
					j+1, i+1, c[j][i], i+1, j+1, row[j])
			}
		}
	}
	return nil
}

func cloned(c [][]float64) (rows [][]float64) {
	for _, row := range c {
		rows = append(rows, slices.Clone(row))
	}
	return rows
}

// standardised divides the first two coordinates of a resolved normal law by their deviations.
func standardised(t param.Table) param.Table {
	c := cloned(t.Matrix("covariance"))
	deviations := [2]float64{math.Sqrt(c[0][0]), math.Sqrt(c[1][1])}
	for i, deviation := range deviations {
		for j := range c {
			c[i][j] /= deviation
			c[j][i] /= deviation
		}
		c[i][i] = 1
	}
	if t.Has("mean") {
		mean := t.Vector("mean")
		t = t.With("mean", param.NewVector(mean[0]/deviations[0], mean[1]/deviations[1]))
	}
	return t.With("covariance", param.NewMatrix(c))
}

func resolveStudent(t param.Table) (param.Table, error) {
	if !t.Has("covariance") {
		t = t.With("covariance", identity)
	}
	t, err := resolveEllipse(t)
	if err == nil && scaleMatrix(t) == Standard {
		t = t.Without("covariance")
	}
	return t, err
}

// scaleMatrix returns the normal law with the covariance in a table.
func scaleMatrix(t param.Table) Normal {
	if !t.Has("covariance") {
		return Standard
	}
	c := t.Matrix("covariance")
	return Normal{c[0][0], c[0][1], c[1][1]}
}

func newStudent(t param.Table) Law {
	var law Law = Student{t.Float("nu")}
	if c := scaleMatrix(t); c != Standard {
		spread, slope, residual := c.Regression()
		law = affine{of: law, scaleX: spread, slope: slope, scaleY: residual, note: c.matrix()}
	}
	return moved(law, t)
}

// moved adds the mean in a table to a law.
func moved(law Law, t param.Table) Law {
	if !t.Has("mean") {
		return law
	}
	m := t.Vector("mean")
	note := fmt.Sprintf(", mean = (%.6g, %.6g)", m[0], m[1])
	return affine{of: law, meanX: m[0], meanY: m[1], scaleX: 1, scaleY: 1, note: note}
}
