package claim

import (
	"fmt"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
)

// A Test is one comparison, made in every cell that meets the claim's hypotheses and its own.
// A name with an index letter, such as variance_k, is compared at every index, and a curve at every point.
type Test struct {
	What  string // the left side in words: "the rate"
	Study string // if set, the test is for the cells of that study alone
	Where []*formula.Node

	Left, Right *formula.Node // for Agree, Left is a name and Right is nil
	Relation    Relation

	// Within is the deviation that the statement allows, and Detects the one that must have shown for an
	// equality to count as supported. Both are shares of the size of the right side: its absolute value, a
	// curve's greatest, or Scale where that is greater. A size of 0 is taken as 1.
	Within, Detects float64
	Scale           *formula.Node

	Along     []string      // keys along whose sweeps the sides are constant, so that one cell speaks for all
	Decisive  *formula.Node // if set, a contradiction counts only where this is true as well
	Optional  bool          // a cell that lacks these values is judged by the other tests
	Required  bool          // the claim is not supported unless this test has a cell
	Noiseless bool          // the estimate is rounding alone, and counts without a standard error
	Ours      bool          // the right side is our threshold, not the statement's
	Witness   Template      // says what a contradiction is
}

// Relation is what a test says of its two sides.
type Relation string

// The relations.
const (
	Less    Relation = "<"
	AtMost  Relation = "<="
	Greater Relation = ">"
	AtLeast Relation = ">="
	Equal   Relation = "=="
	// Agree says that the simulation gives the exact value. It can support a claim but never refute one,
	// since a gap between the routes may be our own error.
	Agree Relation = "agree"
)

var relationWords = map[Relation]string{
	Less:    "less than ",
	AtMost:  "at most ",
	Greater: "more than ",
	AtLeast: "at least ",
}

func (r Relation) strict() bool { return r == Less || r == Greater }

func (r Relation) equality() bool { return r == Equal || r == Agree }

// Sides splits a formula such as "a < b and b < c" into tests, which take their other fields from t.
func (t Test) Sides(n *formula.Node) ([]Test, error) {
	switch r := Relation(n.Name); {
	case n.Kind == formula.Call && n.Name == "and":
		first, err := t.Sides(n.Args[0])
		if err != nil {
			return nil, err
		}
		second, err := t.Sides(n.Args[1])
		return append(first, second...), err
	case n.Kind == formula.Call && (r == Equal || relationWords[r] != ""):
		t.Left, t.Relation, t.Right = n.Args[0], r, n.Args[1]
		return []Test{t}, nil
	}
	return nil, n.Errorf("expected a comparison with <, <=, >, >= or ==")
}

// Formula returns what the test compares, as it is typed.
func (t Test) Formula() string {
	if t.Relation == Agree {
		return fmt.Sprintf("simulated(%v) == exact(%[1]v)", t.Left)
	}
	return fmt.Sprintf("%v %s %v", t.Left, t.Relation, t.Right)
}

// Thresholds says in a sentence or two how close the sides must be, or is empty.
func (t Test) Thresholds() string {
	share := func(x float64) string {
		switch {
		case t.Right != nil && t.Right.Kind == formula.Number && t.Right.Value == 0 && t.Scale == nil:
			return exhibit.Number(x).Text
		case t.Scale != nil && t.Scale.Kind == formula.Number:
			return fmt.Sprintf("%v (or %v, if that is more)", exhibit.Percent(x), exhibit.Number(x*t.Scale.Value))
		case t.Scale != nil:
			return fmt.Sprintf("%v (of a typical size, for a value near 0)", exhibit.Percent(x))
		}
		return exhibit.Percent(x).Text
	}
	var sentences []string
	if t.Ours {
		sentences = append(sentences, "The threshold is ours.")
	}
	if t.Within > 0 {
		sentences = append(sentences, fmt.Sprintf("A deviation of %s is allowed.", share(t.Within)))
	}
	if t.Detects > 0 {
		sentences = append(sentences, fmt.Sprintf("We ask for enough precision that %s would show.", share(t.Detects)))
	}
	return strings.Join(sentences, " ")
}
