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

// Spots applies Spot to words in place. Each Lanes chains have a row of Lanes words for each child.
func Spots(words []uint64, open []float64, children int) {
	if wide {
		wideSpots(words, open, children)
		return
	}
	for first := 0; first < len(open); first += Lanes {
		open := (*[Lanes]float64)(open[first:])
		for i, word := range words[first*children:][:Lanes*children] {
			words[first*children+i] = Spot(word, open[i%Lanes])
		}
	}
}

// Place returns where, in the layout of Spots, a chain has one of its children.
func Place(chain, child, children int) int { return chain&^(Lanes-1)*children + child*Lanes + chain%Lanes }

// Gather sets dst to the cell of each spot. The number of cells is a power of two.
func Gather(dst, spots []uint64, cells []Cell) {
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

// ChildAt returns the child at a spot of a cell.
func ChildAt(spot, cell uint64) Child { return cell>>24<<56 | spot<<16>>8 | cell&255 }

// Best raises each chain's best to its greatest child whose cell ranks below the chain, and marks
// the other children in doubts: the last in the lowest bit. The layout is that of Spots.
func Best(best []Child, doubts, ranks, spots, cells []uint64, children int) {
	if wide {
		wideBest(best, doubts, ranks, spots, cells, children)
		return
	}
	for i, rank := range ranks {
		leader, doubt := best[i], uint64(0)
		for j, at := 0, i&^(Lanes-1)*children+i%Lanes; j < children; j, at = j+1, at+Lanes {
			if doubt <<= 1; cells[at]&rankBits >= rank<<8 {
				doubt++
			} else {
				leader = max(leader, ChildAt(spots[at], cells[at]))
			}
		}
		best[i], doubts[i] = leader, doubt
	}
}

// Uniforms sets u and v to the signed tails of children on a grid of 2^size rows and columns.
// The rest of each v comes from a random word.
func Uniforms(u, v []float64, children []Child, words []uint64, size uint) {
	n := whole(len(children))
	if n > 0 {
		wideUniforms(u, v, children[:n], words, uint64(size))
	}
	for i := n; i < len(children); i++ {
		c := children[i]
		u[i], v[i] = Tail(c>>56<<56|c>>8<<16>>(size&63)|1<<((15-size)&63)), Tail(c<<56|words[i]>>(size&63))
	}
}

// Tail returns u = word/2⁶⁴ as a signed tail: −u below ½, and 1 − u above.
func Tail(word uint64) float64 { return float64(int64(word|1)) * -0x1p-64 }
