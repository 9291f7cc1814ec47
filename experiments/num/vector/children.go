package vector

import "math"

// A Cell is a square of a grid over two uniforms (u, v): the top bits of u in its highest byte, a
// rank in the next two, and the top bits of v in the lowest.
type Cell = uint32

// A Child is a point of a Cell: the cell's byte of u, 48 further bits of u, and the cell's byte of v.
// So children sort by u.
type Child = uint64

const (
	rankBits = 0xffff00
	spare    = 1<<12 - 1 // the bits of a word that unit leaves
	places   = 1 << 16   // the most cells
)

// Spot turns a random word into a uniform point of [0, open), with 48 bits after the point.
func Spot(word uint64, open float64) uint64 {
	return math.Float64bits(fold(unit(word)-1, open, places))<<12 | word&spare
}

// Place returns where Screen finds the word of a chain's child: each Lanes chains have a row for each child.
func Place(chain, child, children int) int {
	return chain&^(Lanes-1)*children + child*Lanes + chain%Lanes
}

// column returns the words of a chain, which lie Lanes apart.
func column(words []uint64, chain, children int) []uint64 {
	return words[Place(chain, 0, children):][:(children-1)*Lanes+1]
}

// A Screen sorts children into the surely feasible and the doubtful, for whole vectors of chains.
type Screen struct {
	Cells []Cell // of a number that is a power of two
	// For each chain:
	Open   []float64 // the number of cells that it draws from
	Ranks  []uint64  // a cell of a lower rank is surely feasible
	Best   []Child   // the greatest such child so far
	Doubts []uint64  // marks the other children of the last Draw, the last of them in the lowest bit

	spots, cells []uint64
}

// NewScreen returns a screen for so many chains, a multiple of Lanes.
func NewScreen(cells []Cell, chains int) *Screen {
	words := func() []uint64 { return make([]uint64, chains) }
	return &Screen{Cells: cells, Open: make([]float64, chains), Ranks: words(), Best: words(), Doubts: words()}
}

// Child returns the child that a random word picks among a chain's open cells, and whether it is surely feasible.
// The very greatest words round up to the next cell, so the index wraps.
func (s *Screen) Child(chain int, word uint64) (_ Child, sure bool) {
	spot := Spot(word, s.Open[chain])
	cell := uint64(s.Cells[int(spot>>48)&(len(s.Cells)-1)])
	return ChildAt(spot, cell), cell&rankBits < s.Ranks[chain]<<8
}

// Draw gives each chain from first up to end the Child of up to 63 words.
func (s *Screen) Draw(first, end int, words []uint64) {
	children := len(words) / (end - first)
	if !wide {
		for i := first; i < end; i++ {
			own := column(words, i-first, children)
			s.Best[i], s.Doubts[i] = screenOne(own, s.Cells, s.Open[i], s.Ranks[i]<<8, s.Best[i])
		}
		return
	}
	if len(s.spots) < len(words) {
		s.spots, s.cells = make([]uint64, len(words)), make([]uint64, len(words))
	}
	spots, cells := s.spots[:len(words)], s.cells[:len(words)]
	wideSpots(spots, words, s.Open[first:end], children)
	gather(cells, spots, s.Cells)
	wideBest(s.Best[first:end], s.Doubts[first:end], s.Ranks[first:end], spots, cells, children)
}

// screenOne is Draw for one chain, whose words lie Lanes apart. It is not inlined, so that its loop has the registers.
//
//go:noinline
func screenOne(words []uint64, cells []Cell, open float64, rank uint64, best Child) (_ Child, doubts uint64) {
	if len(cells) == 0 {
		return best, 0
	}
	for i := uint(0); i < uint(len(words)); i += Lanes {
		spot := Spot(words[i], open)
		cell := uint64(cells[int(spot>>48)&(len(cells)-1)])
		if doubts += doubts; cell&rankBits >= rank {
			doubts++
			continue
		}
		best = max(best, ChildAt(spot, cell))
	}
	return best, doubts
}

// gather sets dst to the cell of each spot. The number of cells is a power of two.
func gather(dst, spots []uint64, cells []Cell) {
	if len(cells) == 0 {
		return
	}
	last := len(cells) - 1
	for i := 0; i+Lanes <= len(spots); i += Lanes {
		d, s := dst[i:i+Lanes], spots[i:i+Lanes]
		d[0], d[1] = uint64(cells[int(s[0]>>48)&last]), uint64(cells[int(s[1]>>48)&last])
		d[2], d[3] = uint64(cells[int(s[2]>>48)&last]), uint64(cells[int(s[3]>>48)&last])
		d[4], d[5] = uint64(cells[int(s[4]>>48)&last]), uint64(cells[int(s[5]>>48)&last])
		d[6], d[7] = uint64(cells[int(s[6]>>48)&last]), uint64(cells[int(s[7]>>48)&last])
	}
}

// NewCell returns the cell in a column of u and a row of v, on a grid with 2^size of each.
func NewCell(column, row int, size uint, rank uint64) Cell {
	return Cell((column<<24|row)<<(8-size)) | Cell(rank<<8)
}

// CellParts returns the bytes of u and of v in a cell, and its rank.
func CellParts(c Cell) (u, v uint8, rank uint16) { return uint8(c >> 24), uint8(c), uint16(c >> 8) }

// ChildAt returns the child at a spot of a cell.
func ChildAt(spot, cell uint64) Child { return cell>>24<<56 | spot<<16>>8 | cell&255 }

// Uniforms sets u and v to the signed tails of children on a grid of 2^size rows and columns.
// The rest of each v comes from a random word.
func Uniforms(u, v []float64, children []Child, words []uint64, size uint) {
	n := whole(len(children))
	if n > 0 {
		wideColumns(u, children[:n], uint64(size))
	}
	for i := n; i < len(children); i++ {
		c := children[i]
		u[i] = float64(int64(c>>56<<56|(c>>8<<16|1<<15)>>(size&63))) * -0x1p-64
	}
	TailsIn(v, children, words, 0, size)
}

// Tail returns u = word/2⁶⁴ as a signed tail: −u below ½, and 1 − u above.
func Tail(word uint64) float64 { return float64(int64(word|1)) * -0x1p-64 }
