package survey

import (
	"fmt"
	"math"
)

// A Fault says why a formula is no density, or none that can be used.
type Fault struct {
	Problem string
	At      []float64 // the values of the variables, if it has a place
}

func (f *Fault) Error() string {
	const nearZero = 1e-50 // only boxes that close in on 0 get so near
	text, joint := f.Problem, " at "
	for i, x := range f.At {
		if math.Abs(x) < nearZero {
			x = 0
		}
		text, joint = text+fmt.Sprintf("%s%s = %.6g", joint, []string{"x", "y"}[i], x), ", "
	}
	if f.Problem == Undefined {
		text += "; write a support with if(…) or max(…, 0)"
	}
	return text
}

// The problems.
const (
	Negative  = "is negative"
	Undefined = "has no real value"
	Diverges  = "is not integrable, or falls too slowly: it still has mass"
	Unbounded = "is unbounded"
	TooNarrow = "has a spike too narrow for floating point"
	TooFine   = "is not integrable, or oscillates or narrows too much to be followed"
	Cancels   = "loses its digits to rounding"
	Vanishes  = "is 0 everywhere"
)
