package vector

import (
	"math/rand/v2"
	"testing"
)

// Each leaf must give, on any build, the bits of its definition.
func TestBlockLeaves(t *testing.T) {
	t.Parallel()
	source := rand.New(rand.NewPCG(1, 2))
	var rows [6]Block
	for i := range rows {
		for l := range BlockLen {
			rows[i][l] = source.NormFloat64()
		}
	}
	w, x, index := rows[4][:], &rows[5], []int32{2, 0, 2}
	var sum, polynomial Block
	var scattered, products, cofactors, spare [4]Block
	AddRows(&sum, w[:3], rows[:])
	Scatter(scattered[:], index, w[0], rows[:])
	ScatterProducts(products[:], index, w, 2, x, rows[:])
	Lagrange(&polynomial, x, &rows[0], &rows[1])
	AddCofactors(cofactors[:], spare[:], w[:3], x, &rows[0])
	for l := range BlockLen {
		a, b, c, t0 := rows[0][l], rows[1][l], rows[2][l], x[l]
		value, product := 0.0, 1.0
		for j, node := range rows[0] {
			value, product = fold(value, t0-node, float64(rows[1][j]*product)), product*(t0-node)
		}
		for name, pair := range map[string][2]float64{
			"AddRows":         {sum[l], fold(w[2], c, fold(w[1], b, float64(w[0]*a)))},
			"Scatter":         {scattered[2][l], fold(w[0], c, float64(w[0]*a))},
			"ScatterProducts": {products[3][l], fold(w[5], t0*c, float64(w[1]*(t0*a)))},
			"Lagrange":        {polynomial[l], value},
			"AddCofactors":    {cofactors[1][l], a * (w[0] + t0) * (w[2] + t0)},
		} {
			if pair[0] != pair[1] {
				t.Errorf("%s, lane %d: got %v, want %v", name, l, pair[0], pair[1])
			}
		}
	}
}
