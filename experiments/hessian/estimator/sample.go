package estimator

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// Rows is a log that can be read more than once. A row is a point, and then its value if there are
// values. The slice may be reused for the next row.
type Rows = iter.Seq2[[]float64, error]

// sampleSize bounds the rows that are held in memory, for the checks and for the errors of a fit.
const sampleSize = 10_000

// A Keeper retains the rows with the least keys.
type Keeper struct {
	limit, seen int
	worst       float64 // no row with this key or a greater one can stay
	kept        []keptRow
}

type keptRow struct {
	key   float64
	index int
	row   []float64
}

// NewKeeper returns a Keeper of so many rows.
func NewKeeper(limit int) *Keeper { return &Keeper{limit: limit, worst: math.Inf(1)} }

// Offer copies a row if it may be among those to keep.
func (k *Keeper) Offer(row []float64, key float64) {
	if k.seen++; key >= k.worst {
		return
	}
	if k.kept = append(k.kept, keptRow{key, k.seen, slices.Clone(row)}); len(k.kept) == 2*k.limit {
		k.trim()
	}
}

func (k *Keeper) trim() {
	if len(k.kept) > k.limit {
		slices.SortFunc(k.kept, func(a, b keptRow) int { return cmp.Or(cmp.Compare(a.key, b.key), a.index-b.index) })
		k.kept, k.worst = k.kept[:k.limit], k.kept[k.limit-1].key
	}
}

// Rows returns the rows that were kept, in the order in which they came.
func (k *Keeper) Rows() [][]float64 {
	k.trim()
	slices.SortFunc(k.kept, func(a, b keptRow) int { return a.index - b.index })
	rows := make([][]float64, len(k.kept))
	for i, kept := range k.kept {
		rows[i] = kept.row
	}
	return rows
}

// A Survey is what one pass finds out about a log, in bounded memory.
type Survey struct {
	N, Count int // the dimension, and the number of rows
	rows     Rows
	sample   [][]float64 // all rows, or a random sampleSize of them
	batches  batches
}

// NewSurvey reads a log of points of dimension n, which come in generations of μ rows.
func NewSurvey(rows Rows, n, mu int) (*Survey, error) {
	s := &Survey{N: n, rows: rows, batches: batches{size: mu}}
	keeper, random := NewKeeper(sampleSize), rand.New(rand.NewPCG(0, 0))
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		s.Count++
		keeper.Offer(row, random.Float64())
		s.batches.add(row[:n])
	}
	s.sample = keeper.Rows()
	return s, nil
}
