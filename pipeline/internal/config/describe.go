package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"esrepro/experiments/param"
)

// Describe says what a type allows: "an integer from 1 to 2000".
func Describe(t param.Type) string {
	switch t := t.(type) {
	case param.Real:
		if t.Angle {
			return "an angle in radians" + interval(t)
		}
		return "a number" + interval(t)
	case param.Integer:
		return "an integer" + interval(param.Real{Min: t.Min, Max: t.Max})
	case param.Flag:
		return "true or false"
	case param.Choice:
		quoted := make([]string, len(t))
		for i, name := range t {
			quoted[i] = strconv.Quote(name)
		}
		return either(quoted)
	case param.Vector:
		text := fmt.Sprintf("a vector of up to %d numbers%s", t.MaxLen, interval(t.Entries))
		if t.Names != nil {
			text = Describe(t.Names) + ", or " + text
		}
		return text
	case param.Matrix:
		return fmt.Sprintf("a square matrix of order up to %d, as a list of rows", t.MaxOrder)
	case param.MatrixFile:
		return fmt.Sprintf("the name of a CSV file with a square matrix of order up to %d", t.MaxOrder)
	case param.DataFile:
		return "the name of a text or .npy file with rows of numbers"
	case param.Columns:
		return `columns by name or by number from 1, such as "f", 3 or "2-5"`
	case param.List:
		if t.MaxLen > 2 {
			return fmt.Sprintf("a list of 2 to %d, each %s", t.MaxLen, Describe(t.Of))
		}
		return "a list of two, each " + Describe(t.Of)
	case param.Formula:
		return "a formula in " + strings.Join(t.Variables, " and ") + ", in quotes"
	case param.Variant:
		if t.Tag != "" {
			return fmt.Sprintf("a table whose %s is %s, or that name alone", t.Tag, Describe(t.Names()))
		}
		text := "a table with the key " + either(t.Names())
		if t.Shorthand != "" {
			text += ", or the " + t.Shorthand + " alone"
		}
		return text
	}
	panic(fmt.Sprintf("config: unknown type %T", t))
}

func interval(r param.Real) string {
	above, below := " ≥ ", " ≤ "
	if r.OpenMin {
		above = " > "
	}
	if r.OpenMax {
		below = " < "
	}
	switch noMin, noMax := math.IsInf(r.Min, 0), math.IsInf(r.Max, 0); {
	case noMin && noMax:
		return ""
	case noMin:
		return below + bound(r.Max)
	case noMax:
		return above + bound(r.Min)
	case r.OpenMin || r.OpenMax:
		return above + bound(r.Min) + " and" + below + bound(r.Max)
	}
	return " from " + bound(r.Min) + " to " + bound(r.Max)
}

func bound(x float64) string {
	switch x {
	case math.Pi:
		return "π"
	case math.Pi / 2:
		return "π/2"
	}
	return shortest(x)
}

// shortest writes x exactly, in the form that is easier to read: 2000, 0.25, 1e6, 1e-12.
func shortest(x float64) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	plain, scientific := strconv.FormatFloat(x, 'f', -1, 64), mantissa+"e"+strconv.Itoa(power)
	if len(plain) > len(scientific)+2 || power < -3 {
		return scientific
	}
	return plain
}

// either joins alternatives: "a, b or c".
func either(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}
