package exhibit

import "slices"

// A View is a figure as the config declares it; the report fills in whatever is left zero.
// A figure holds Panels, and a panel holds Layers. Either may be absent: the View is then its own only
// panel, or its own only layer. What a part takes from the table above it is already filled in.
type View struct {
	// The whole figure.
	Name, Caption       string
	Off                 bool // the experiment has no figure
	Columns             int
	NoLetters, NoLegend bool
	Order               []string // legend texts, or values of the series' key, that come first
	Width, Height       float64  // inches
	Panels              []View

	// A panel, which small multiples repeat.
	Title             string
	XScale, YScale    string // "linear" or "log"
	XLim, YLim        []float64
	XLabel, YLabel    string
	Residuals, Square bool
	Layers            []View // drawn over the View's own subject, if it has one

	// The cells of a layer.
	Experiments []string // by name
	Where       string   // a condition on the cells
	Series      string   // the swept key that tells series apart
	Panel       string   // the swept key that tells small multiples apart

	// The subject of a layer.
	X            string   // a swept key, a quantity or a formula
	Y            string   // a second swept key, which makes a heat map
	Quantity     []string // or formulas; a declared name such as variance_k stands for all its indices
	Curve        []string // drawn in place of quantities
	Formula      []string // functions of x and of a cell's values
	HLine, VLine []string // formulas of a cell's values
	Contour      []float64
	Show         []Route // nil for all

	// The look of a layer. A list has one entry for all series, or one for each.
	Label, Colour, Line []string
	Mark                string // of simulated values: one of MarkNames
	Straight            bool   // exact values are joined without computing more of them
}

// IsOverlay reports whether a layer has formulas or reference lines, and no results of its own to draw.
func (v View) IsOverlay() bool {
	return v.Quantity == nil && v.Curve == nil && len(v.Formula)+len(v.HLine)+len(v.VLine) > 0
}

// ExperimentNames returns the experiments that any part of a figure reads.
func (v View) ExperimentNames() []string {
	names := slices.Clone(v.Experiments)
	for _, part := range slices.Concat(v.Panels, v.Layers) {
		names = append(names, part.ExperimentNames()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// A Route is where a number comes from.
type Route string

// The routes. A table may also show Z, the estimate less the exact value in standard errors.
const (
	Published Route = "published"
	Simulated Route = "simulated"
	Exact     Route = "exact"
	Z         Route = "z"
)

// What a table's rows and columns may run through, beside swept keys and the indices i, j and k.
const (
	ByExperiment = "experiment"
	ByQuantity   = "quantity"
	ByRoute      = "route"
)

// A Listing is a table as the config declares it.
type Listing struct {
	Name, Caption string
	Values        []Value
	Rows, Columns []Heading // keys and indices that neither has run down; quantity and route run across
}

// A Value is a quantity or a formula in a Listing.
type Value struct {
	Quantity    string
	Header      string
	Experiments []string
	Where       string
	Show        []Route // nil for the routes that have numbers
	Format      Format
}

// A Heading is a swept key, an index or one of the By constants, with the user's text for it.
type Heading struct{ Key, Header string }

// Declared holds the exhibits that the config gives a claim.
type Declared struct {
	Figure *View
	Tables []Listing
}

// Restrict narrows the exhibits to the cells that meet a condition. Those with a name stay as the top level has them.
func (d *Declared) Restrict(where string) {
	if d.Figure != nil && d.Figure.Name == "" {
		d.Figure.restrict(where)
	}
	for _, t := range d.Tables {
		for i := 0; t.Name == "" && i < len(t.Values); i++ {
			t.Values[i].Where = Both(where, t.Values[i].Where)
		}
	}
}

func (v *View) restrict(where string) {
	v.Where = Both(where, v.Where)
	for _, parts := range [][]View{v.Panels, v.Layers} {
		for i := range parts {
			parts[i].restrict(where)
		}
	}
}

// Both joins two conditions, either of which may be empty.
func Both(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return "(" + a + ") and (" + b + ")"
}
