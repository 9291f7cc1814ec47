package claim

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"esrepro/experiments/agreement"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// Label names the cell by its keys.
func (v Value) Label() string { return cmp.Or(study.Label(v.Settings), v.Cell.Experiment) }

// exactEntry returns an exact value to five digits, or with its error if that would touch them.
func exactEntry(r study.Row) exhibit.Entry {
	const digits = 5
	if math.Abs(r.Exact) < r.ExactError && r.ExactError < agreement.Rounding {
		return exhibit.Number(0)
	}
	if r.ExactError > math.Abs(r.Exact)*math.Pow10(-digits) {
		return exhibit.Estimate(r.Exact, r.ExactError)
	}
	return exhibit.Digits(r.Exact, digits)
}

// entry returns a number by its more precise route.
func entry(r study.Row) exhibit.Entry {
	if model.Exists(r.Exact) {
		return exactEntry(r)
	}
	return exhibit.Estimate(r.Estimate, r.Stderr)
}

func brief(r study.Row) string { return entry(r).Text }

// startsWithWord matches a symbol such as "mixing factor", which a sentence gives an article.
var startsWithWord = regexp.MustCompile(`^[a-z]{4,}( |$)`)

// describe names the left side of a test at an index.
func describe(e *study.Experiment, test *Test, x index) string {
	name := x.put(test.Left).Pretty(func(name string) string { return symbol(e, name) })
	text := name
	if isCurve(e, test.Left) {
		text = "the curve " + name
	} else if test.Left.Kind == formula.Name && startsWithWord.MatchString(name) {
		text = "the " + name
	}
	pairs := []string{"{name}", name}
	for letter, digits := range x {
		pairs = append(pairs, "{"+letter+"}", digits)
	}
	return strings.NewReplacer(pairs...).Replace(cmp.Or(test.What, text))
}

// subscript turns a digit into a subscript, and the underscore between two indices into a comma.
func subscript(r rune) rune {
	if r == '_' {
		return ','
	}
	return r - '0' + '₀'
}

// symbol is the experiment's, but writes variance_2 as "variance c₂".
func symbol(e *study.Experiment, name string) string {
	if q := e.Study.Quantity(name); q.Name != name && q.Symbol != "" {
		stem := strings.TrimRight(name, "_0123456789")
		return strings.TrimRight(q.Symbol, "ᵢⱼₖ") + strings.Map(subscript, name[len(stem)+1:])
	}
	return e.Symbol(name)
}

// subject is What, with the place of a curve's point.
func (c Comparison) subject() string {
	if model.Exists(c.X) {
		axis := cmp.Or(curveOf(c.experiment, c.Test.Left).XLabel, "x")
		return fmt.Sprintf("%s at %s = %v", c.What, axis, exhibit.Digits(c.X, 4))
	}
	return c.What
}

// String returns the comparison as a sentence, without the full stop.
func (c Comparison) String() string {
	start := fmt.Sprintf("For %s, %s", c.Label(), c.subject())
	simulated, found := exhibit.Estimate(c.Estimate, c.Stderr).Text, brief(c.Row)
	switch {
	case c.Outcome == Missing:
		return start + " cannot be compared"
	case c.Test.Relation == Agree:
		return fmt.Sprintf("%s is simulated as %s and computed as %s", start, simulated, brief(c.Right))
	case model.Exists(c.Exact) && model.Exists(c.Estimate):
		found += " (simulated: " + simulated + ")"
	}
	claimed := relationWords[c.Test.Relation] + brief(c.Right)
	if c.Allowed > 0 {
		claimed += ", give or take " + exhibit.Digits(c.Allowed, 2).Text
	}
	switch {
	case c.Test.Ours:
		return fmt.Sprintf("%s is %s, where our own criterion is %s", start, found, claimed)
	case c.Outcome == Holds && c.Test.Relation == Equal && brief(c.Row) == brief(c.Right):
		return fmt.Sprintf("%s is %s, as stated", start, found)
	}
	return fmt.Sprintf("%s is %s, where the statement gives %s", start, found, claimed)
}

// sentence is String, with the reason of a comparison that decides nothing.
func (c Comparison) sentence() string {
	text := c.String()
	if c.Reason != "" {
		text += ": " + c.Reason
	}
	if c.Outcome == Unclear && c.samples > 0 {
		return fmt.Sprintf("%s. About %v samples would settle it.", text, exhibit.Digits(c.samples, 1))
	}
	return text + "."
}
