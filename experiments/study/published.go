package study

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/model"
)

// Published describes a printed table that an experiment checks. Its entries are in Cell.Printed.
type Published struct {
	Source  string  // the user's text, such as "Beyer 1995, Table 1"; may be empty
	File    string  // empty for a table inside the config
	Samples float64 // the size of the authors' simulation; 0 if their numbers come from none
}

// Printed is one entry of a published table.
type Printed struct {
	Quantity    string // the study's, or a derived one
	Text        string // the number as printed, in ASCII and without its ±: "0.950", "1.2e-3"
	Value, Unit float64
	PlusMinus   float64 // the error printed beside it, or 0
	Line        int     // in the table
}

// An Agreement is the verdict on a printed number.
type Agreement string

// The verdicts on a printed number.
const (
	Agrees    Agreement = "agrees"       // within half a unit of its last digit, plus both sides' errors
	LastDigit Agreement = "last digit"   // within one more unit
	Differs   Agreement = "differs"      // further off
	Undecided Agreement = "inconclusive" // our value is missing, or too imprecise to tell
)

// Checked is a printed number beside ours. Absent numbers are model.None.
type Checked struct {
	Printed
	Cell        *Cell
	Ours, Error float64 // the exact value with its bound or, failing that, the estimate with its standard error
	Simulated   bool    // Ours is an estimate
	Sampling    float64 // the standard error of the authors' simulation, or 0
	Tolerance   float64 // the greatest gap that still agrees
	Verdict     Agreement
	Note        string // why it is Undecided
}

// falseAlarm is the chance that sampling errors alone fault any entry of a sound table.
const falseAlarm = 1e-3

// Checked returns the experiment's printed numbers with their verdicts, by cell. The cells must have their results.
func (e *Experiment) Checked() []Checked {
	var all []Checked
	for i := range e.Cells {
		for _, p := range e.Cells[i].Printed {
			all = append(all, Checked{Printed: p, Cell: &e.Cells[i]})
		}
	}
	for i := range all {
		z := -distuv.UnitNormal.Quantile(falseAlarm / 2 / float64(len(all))) // Bonferroni's bound
		all[i].judge(e.Published.Samples, z)
	}
	return all
}

// judge gives the verdict, for authors who took so many samples, allowing z standard errors.
func (c *Checked) judge(samples, z float64) {
	row := c.Cell.Row(c.Quantity)
	c.Ours, c.Error, c.Simulated = row.Exact, row.ExactError, !model.Exists(row.Exact)
	if c.Simulated {
		c.Ours, c.Error = row.Estimate, row.Stderr
	}
	// Their simulation scatters as ours would at their size. It is None where ours has no error bar.
	scaled := row.Stderr * math.Sqrt(float64(c.Cell.Samples)/samples)
	unknownSampling := samples > 0 && !model.Exists(scaled) && c.PlusMinus == 0
	if c.Sampling = c.PlusMinus; model.Exists(scaled) {
		c.Sampling = max(c.Sampling, scaled)
	}
	c.Tolerance = c.Unit/2 + z*c.Sampling + c.Error
	if c.Simulated {
		c.Tolerance = c.Unit/2 + z*math.Hypot(c.Sampling, c.Error)
	}

	// The subtraction's rounding must not decide a value halfway between two printed ones.
	gap := math.Abs(c.Value-c.Ours) - 0x1p-50*math.Abs(c.Value)
	c.Verdict = Undecided
	switch {
	case !model.Exists(c.Ours) || !model.Exists(c.Error):
		c.Note = cmp.Or(row.Note, "this cell has no such value")
	case row.Disagrees():
		c.Note = "our two routes disagree"
	case unknownSampling && gap > c.Tolerance:
		c.Note = "the authors' sampling error is unknown, since our simulation gives no standard error"
	case gap > c.Tolerance+c.Unit:
		c.Verdict = Differs
	case c.Error > c.Unit+z*c.Sampling:
		c.Note = "our error is greater than the last printed digit"
	case gap > c.Tolerance:
		c.Verdict = LastDigit
	default:
		c.Verdict = Agrees
	}
}
