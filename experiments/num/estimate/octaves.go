package estimate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/model"
)

// The sign, the exponent and the first four bits of a float64's fraction number its bin.
const (
	perOctave = 16
	binShift  = 48
)

// Octaves counts magnitudes in 16 equal bins between each power of two and the next, so that it
// needs no scale in advance. Its zero value is empty.
type Octaves struct {
	counts [1 << (63 - binShift)]uint32
}

// Add counts |x|.
func (o *Octaves) Add(x float64) { o.counts[math.Float64bits(x)<<1>>(binShift+1)]++ }

// AddTo adds each occupied octave to stats, under the name and its binary exponent.
func (o *Octaves) AddTo(stats model.Stats, name string) {
	for first := 0; first < len(o.counts); first += perOctave {
		if octave := [perOctave]uint32(o.counts[first:]); octave != [perOctave]uint32{} {
			row := make([]float64, perOctave)
			for i, count := range octave {
				row[i] = float64(count)
			}
			stats.Add(model.Stats{name + "@" + strconv.Itoa(first/perOctave-1023): row})
		}
	}
}

// Magnitudes are stored Octaves of independent draws, read back in ascending order.
type Magnitudes struct {
	bins  []magnitudeBin
	Count float64
}

type magnitudeBin struct{ low, width, count float64 }

// ReadOctaves returns what was stored under a name.
func ReadOctaves(stats model.Stats, name string) Magnitudes {
	var exponents []int
	for key := range stats {
		if suffix, ok := strings.CutPrefix(key, name+"@"); ok {
			exponent, _ := strconv.Atoi(suffix)
			exponents = append(exponents, exponent)
		}
	}
	slices.Sort(exponents)
	var m Magnitudes
	for _, exponent := range exponents {
		width := math.Ldexp(1.0/perOctave, exponent)
		for i, count := range stats[name+"@"+strconv.Itoa(exponent)] {
			m.bins = append(m.bins, magnitudeBin{float64(perOctave+i) * width, width, count})
			m.Count += count
		}
	}
	return m
}

// Quantile returns the quantile at 0 < p < 1, interpolated within its bin, or None without draws.
func (m Magnitudes) Quantile(p float64) float64 {
	rank := p * m.Count
	for _, b := range m.bins {
		if b.count >= rank {
			return b.low + b.width*rank/b.count
		}
		rank -= b.count
	}
	return model.None
}

// Median returns the median of some hundred draws or more, with its standard error: a quarter of
// the span between the quantiles two binomial standard deviations either side.
func (m Magnitudes) Median() (median, stderr float64) {
	reach := 1 / math.Sqrt(m.Count)
	return m.Quantile(0.5), (m.Quantile(0.5+reach) - m.Quantile(0.5-reach)) / 4
}
