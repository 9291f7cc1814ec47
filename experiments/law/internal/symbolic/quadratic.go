package symbolic

import (
	"slices"

	"esrepro/experiments/formula"
)

// A monomial is a coefficient times powers of the two variables.
type monomial struct {
	coefficient float64
	x, y        int
}

// quadratic compiles a sum that holds ax² + bxy + cy² with the square completed. Interval arithmetic takes each
// occurrence of a variable as independent, so it could not otherwise tell that a far x ≈ y has no mass.
func (c *compiler) quadratic(n *formula.Node) (r ref, ok bool) {
	if n.Name != "+" && n.Name != "-" {
		return 0, false
	}
	var sums [3]float64 // of x², xy and y²
	var others []func() ref
	var collect func(n *formula.Node, sign float64)
	collect = func(n *formula.Node, sign float64) {
		m, isMonomial := c.monomial(n)
		switch {
		case isMonomial && m.x+m.y == 2:
			sums[m.y] += sign * m.coefficient
		case n.Name == "+":
			collect(n.Args[0], sign)
			collect(n.Args[1], sign)
		case n.Name == "-":
			collect(n.Args[0], sign)
			collect(n.Args[1], -sign)
		default:
			others = append(others, func() ref { return c.scale(sign, c.node(n)) })
		}
	}
	collect(n, 1)
	if slices.Contains(sums[:], 0) {
		return 0, false
	}
	x, y, slope := c.variable(0), c.variable(1), sums[1]/(2*sums[2])
	r = c.add(c.scale(sums[0]-slope*sums[1]/2, c.pow(x, 2)), c.scale(sums[2], c.pow(c.add(y, c.scale(slope, x)), 2)))
	for _, other := range others {
		r = c.add(r, other())
	}
	return r, true
}

func (c *compiler) monomial(n *formula.Node) (m monomial, ok bool) {
	if len(n.Names()) == 0 {
		value, err := n.Eval(nil)
		return monomial{coefficient: value}, err == nil
	}
	if n.Kind == formula.Name {
		axis := slices.Index(c.variables, n.Name)
		return monomial{1, 1 - axis, axis}, true
	}
	var args [2]monomial
	for i, arg := range n.Args[:min(len(n.Args), len(args))] {
		if args[i], ok = c.monomial(arg); !ok {
			return m, false
		}
	}
	switch a, b := args[0], args[1]; {
	case n.Name == "neg":
		return monomial{-a.coefficient, a.x, a.y}, true
	case n.Name == "*":
		return monomial{a.coefficient * b.coefficient, a.x + b.x, a.y + b.y}, true
	case n.Name == "/" && b.x+b.y == 0:
		return monomial{a.coefficient / b.coefficient, a.x, a.y}, true
	case n.Name == "^" && b == monomial{coefficient: 2}:
		return monomial{a.coefficient * a.coefficient, 2 * a.x, 2 * a.y}, true
	}
	return m, false
}
