package formula

import (
	"maps"
	"math"
	"slices"
	"strings"

	"esrepro/internal/spelling"
)

// Constant returns the value of a formula without names, in float64 arithmetic, so that 1/2 is 0.5.
func Constant(text string) (float64, error) {
	n, err := Parse(text)
	if err != nil {
		return 0, err
	}
	return n.Eval(nil)
}

// Check reports the first part of a formula that is not a number, one of the names, or a right call of a
// Function. After it, a tree holds only the kinds Number, Name and Call, and no Keys.
func (n *Node) Check(names ...string) error {
	for m := range n.All() {
		switch {
		case m.Kind == Call:
			if err := m.CheckCall(); err != nil {
				return err
			}
		case m.Kind == Name && !slices.Contains(names, m.Name):
			known := strings.Join(append([]string{"pi", "e"}, names...), ", ")
			return m.Errorf("unknown name %q%s; the names here are %s", m.Name, spelling.Suggest(m.Name, names), known)
		case m.Kind != Name && m.Kind != Number:
			return m.Errorf("expected a number")
		}
	}
	return nil
}

// CheckCall reports a Call that is not one of a Function, with as many arguments as that takes.
func (n *Node) CheckCall() error {
	switch f, ok := functions[n.Name]; {
	case n.Name == "ln":
		return n.Errorf("the natural logarithm is log")
	case !ok:
		return n.Errorf("unknown function %q%s; the functions are %s",
			n.Name, spelling.Suggest(n.Name, Functions()), strings.Join(Functions(), ", "))
	case n.Keys != nil:
		return n.Errorf("%s takes no key such as %s", n.Name, n.Keys[0].Name)
	case len(n.Args) < f.Arity || len(n.Args) > f.Arity && !f.Variadic:
		count := [...]string{1: "one argument", 2: "two arguments", 3: "three arguments"}[f.Arity]
		if f.Variadic {
			count += " or more"
		}
		return n.Errorf("%s takes %s, not %d", n.Name, count, len(n.Args))
	}
	return nil
}

// Eval returns the value of a formula whose names are numbers. Every step must have a finite value, since
// 1/(1/0) would hide its fault. The calls "if", "and" and "or" skip the arguments that do not count.
func (n *Node) Eval(names map[string]float64) (float64, error) {
	if err := n.Check(slices.Sorted(maps.Keys(names))...); err != nil {
		return 0, err
	}
	return n.eval(names)
}

func (n *Node) eval(names map[string]float64) (x float64, err error) {
	switch n.Kind {
	case Name:
		x = names[n.Name]
	case Call:
		args := make([]float64, len(n.Args))
		for i, arg := range n.Args {
			if i > 0 && n.skips(i, args[0]) {
				continue
			}
			if args[i], err = arg.eval(names); err != nil {
				return 0, err
			}
		}
		x = functions[n.Name].Apply(args...)
	default:
		x = n.Value
	}
	if !finite(x) {
		return 0, n.Errorf("it has no finite value")
	}
	return x, nil
}

// skips reports whether argument i of a call does not count, given the value of the first.
func (n *Node) skips(i int, first float64) bool {
	return n.Name == "if" && i != branch(first) || n.Name == "and" && first == 0 || n.Name == "or" && first != 0
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
