// Package exhibit describes figures and tables as data: View and Listing as the config declares them,
// Figure and Table with their numbers. The report builds, draws and typesets them.
// Their text is plain Unicode, with the formulas of package tex between dollar signs.
package exhibit

import "slices"

// A Figure is one panel, or a grid of them with one legend.
type Figure struct {
	Caption             string
	Description         string   // for those who cannot see it
	Omitted             []string // sentences on what it leaves out
	Panels              []Panel
	Columns             int // 0 suits the panels
	NoLetters, NoLegend bool
	Order               []string // the labels that come first in the legend
	Width, Height       float64  // inches; 0 suits the number of panels
}

// A Panel is one pair of axes.
type Panel struct {
	Title     string
	X, Y      Axis
	Series    []Series
	Rules     []Rule
	Heat      *Heat
	Residuals []Series // in standard errors, for a strip under the panel
	Square    bool     // one unit is as long on both axes
}

// An Axis is scaled to the data unless it has Limits.
type Axis struct {
	Label      string
	Log        bool
	Angle      bool      // ticks are fractions of π
	Limits     []float64 // nil, or the least and greatest value
	Categories []string  // names the positions 0, 1, …
}

// A Series is drawn with one Mark. Series of one Label share a colour and a legend entry, so
// exact values go under simulated ones as a Line and Points of the same Label.
// Points that are not finite, or not positive on a log axis, are left out, and break a line.
type Series struct {
	Label       string
	MarkLabel   string // if set, the mark has this legend entry, for all colours at once
	Mark        Mark
	Colour      string    // one of Colours or "#rrggbb"; empty for the Label's own
	Line        string    // one of Lines; empty for the Mark's own
	X, Y, Error []float64 // Error is nil, or one standard error for each point
}

// A Mark is a way to draw a Series.
type Mark int

// The marks.
const (
	Points  Mark = iota // simulated values, with error bars
	Line                // exact values
	Dashed              // an approximation, a limit or a printed formula
	Path                // a thin line through simulated points, such as a trajectory
	Scatter             // many small dots
	Region              // a lightly filled polygon, under all else
	Bars                // a histogram, whose X are the centres of its bins
	Crosses             // published values
)

// What the config may ask for.
var (
	MarkNames = map[string]Mark{"points": Points, "bars": Bars, "dots": Scatter, "line": Path}
	Colours   = []string{"blue", "red", "green", "black", "pink", "orange", "sky", "wine", "grey"}
	Lines     = []string{"solid", "dashed", "dotted", "dashdot"}
)

// A Rule is a thin reference line across a panel.
type Rule struct {
	Label        string
	At           float64
	Vertical     bool
	Colour, Line string // as in a Series
}

// A Heat map has the value Z[i][j] at X[i] and Y[j], both ascending.
type Heat struct {
	Label string
	X, Y  []float64
	Z     [][]float64
	Level float64 // colours diverge from here, if values lie on both sides
}

// Beaded reports whether a series is a graph among others with nothing to tell it by in grey.
// It then carries a few open markers.
func (p Panel) Beaded(s Series) bool {
	graph := func(s Series) bool { return s.Mark == Line && s.Line == "" && p.Heat == nil && slices.IsSorted(s.X) }
	rival := func(o Series) bool { return o.Label != s.Label && graph(o) }
	points := func(o Series) bool { return o.Label == s.Label && (o.Mark == Points || o.Mark == Crosses) }
	return graph(s) && slices.ContainsFunc(p.Series, rival) && !slices.ContainsFunc(p.Series, points)
}
