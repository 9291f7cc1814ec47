package exhibit

import "slices"

// Add appends a point. Only Points and Crosses keep the standard error.
func (s *Series) Add(x, y, stderr float64) {
	s.X, s.Y = append(s.X, x), append(s.Y, y)
	if s.Mark == Points || s.Mark == Crosses {
		s.Error = append(s.Error, stderr)
	}
}

// Drawn returns those of the series that have points, so that the others get no legend entry.
func Drawn(series ...Series) []Series {
	return slices.DeleteFunc(series, func(s Series) bool { return len(s.X) == 0 })
}
