package logged

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/tabular"
)

// A layout is the columns of a log that count.
type layout struct {
	*tabular.Log
	coordinates []int
	value       []int // one column, or none
}

func newLayout(src tabular.Source, k Keys) (l layout, err error) {
	if l.Log, err = tabular.OpenLog(src); err != nil {
		return l, err
	}
	if k.Value != "" {
		if l.value, err = l.Select(k.Value); err != nil {
			return l, param.Errorf("value", "%v", err)
		}
		if len(l.value) != 1 {
			return l, param.Errorf("value", "must be one column")
		}
	}
	if k.Columns == "" {
		l.coordinates = l.guess()
	} else if l.coordinates, err = l.Select(k.Columns); err != nil {
		return l, param.Errorf("columns", "%v", err)
	}
	n, least := len(l.coordinates), 2
	if l.value != nil {
		least = 1
	}
	switch {
	case l.value != nil && slices.Contains(l.coordinates, l.value[0]):
		return l, param.Errorf("columns", "has the column %s, which holds the values", l.Name(l.value[0]))
	case n < least || n > MaxDimension:
		return l, param.Errorf("columns", "must be %d to %d coordinates, but there are %d among the file's %d columns; "+
			"each row must be one point", least, MaxDimension, n, l.Width())
	case k.Covariance != nil && len(k.Covariance) != n:
		return l, param.Errorf("covariance", "has the order %d, but the log has %d coordinates: %s", len(k.Covariance),
			n, l.describe())
	}
	return l, nil
}

var (
	// coordinateName matches x1, x_2, X[3] and pycma's xbest4.
	coordinateName = regexp.MustCompile(`(?i)^x[a-z]*[ _.\[(]?(\d+)[\])]?$`)
	// decorated matches a decimal with thousands separators or a unit, but no time stamp.
	decorated = regexp.MustCompile(`^[-+−(]?\d[^-:/]*[.,]\d[^-:/]*$`)
	otherName = regexp.MustCompile(
		`(?i)^(f|j|fx|f\(x\)|f_?(val|value|best)|fitness|value|objective|cost|loss|sigma|step_?size|time|elapsed|seconds)$`)
)

// guess returns the columns named x1, x2 and so on or, without those, every column that may be a coordinate.
func (l layout) guess() []int {
	var named, numeric, continuous []int
	for j := range l.Width() {
		head := l.Head(j)
		lettered := j > 0 && j+1 < l.Width() && // the f of a, b, …, g is a coordinate
			slices.Contains([]string{"efg", "ijk"}, l.Name(j-1)+l.Name(j)+l.Name(j+1))
		if slices.Contains(l.value, j) || otherName.MatchString(l.Name(j)) && !lettered {
			continue
		}
		if coordinateName.MatchString(l.Name(j)) {
			named = append(named, j)
		}
		whole, rising, distinct := true, true, map[float64]bool{}
		for i, e := range head {
			if e.IsNumber() {
				whole, rising = whole && e.Value == math.Trunc(e.Value), rising && (i == 0 || e.Value > head[i-1].Value)
				distinct[e.Value] = true
			} else if decorated.MatchString(e.Text) { // reading will refuse it, where leaving it out would change H
				whole, distinct[float64(i)] = false, true
			}
		}
		if counter := whole && rising && len(head) > 1; len(distinct) > 0 && !counter {
			numeric = append(numeric, j)
		}
		if !whole && len(distinct) > 1 {
			continuous = append(continuous, j)
		}
	}
	switch {
	case len(named) > 1:
		index := func(j int) int {
			i, _ := strconv.Atoi(coordinateName.FindStringSubmatch(l.Name(j))[1])
			return i
		}
		slices.SortStableFunc(named, func(a, b int) int { return index(a) - index(b) }) // a program may sort x10 before x2
		return named
	case len(continuous) > 1: // beside these, whole numbers and constants are generations, ranks and settings
		return continuous
	}
	return numeric
}

// describe names the coordinates: "x1 to x10", "2, 3, 5".
func (l layout) describe() string {
	names := make([]string, len(l.coordinates))
	for i, j := range l.coordinates {
		names[i] = l.Name(j)
	}
	if last := len(names) - 1; last > 2 && slices.IsSorted(l.coordinates) && l.coordinates[last]-l.coordinates[0] == last {
		return names[0] + " to " + names[last]
	}
	return strings.Join(names, ", ")
}
