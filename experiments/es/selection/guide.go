package selection

import "math"

// A guide finds the stage of a sweep that holds a hazard, at a cost that does not grow with their number
// (the guide table of Chen and Asau).
type guide struct {
	scale logScale
	ends  []float64 // the hazard at the end of each stage, and then +Inf
	first []uint16  // for each range of the hazard, the first stage that reaches it
}

// stride is the number of ends that stageAt compares at once.
const stride = 4

// newGuide takes the ends of all stages but the last, which has none.
func newGuide(ends []float64, scale logScale) guide {
	var greatest float64
	if len(ends) > 0 {
		greatest = ends[len(ends)-1]
	}
	for range stride {
		ends = append(ends, math.Inf(1))
	}
	first := make([]uint16, 0, scale.index(greatest)+1)
	for i, end := range ends {
		for last := scale.index(min(end, greatest)); len(first) <= last; {
			first = append(first, uint16(i))
		}
	}
	return guide{scale, ends, first}
}

func (g *guide) stageAt(hazard float64) int {
	for i := int(g.first[min(g.scale.index(hazard), len(g.first)-1)]); ; i += stride {
		if ends := g.ends[i : i+stride]; hazard < ends[3] {
			return i + count(ends[0] <= hazard) + count(ends[1] <= hazard) + count(ends[2] <= hazard)
		}
	}
}
