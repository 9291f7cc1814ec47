package cache

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/model"
)

// Format returns the shortest text that Parse turns back into x, or "" if x is not finite.
func Format(x float64) string {
	if !model.Exists(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Parse returns the number in a field, or model.None if it holds none.
func Parse(field string) float64 {
	if field == "" {
		return model.None
	}
	x, err := strconv.ParseFloat(field, 64)
	if err != nil {
		return model.None
	}
	return x
}

// encodeStats gives each statistic one row, with its values between blanks.
func encodeStats(stats model.Stats) []byte {
	return encode(func(add func(...string)) {
		add("statistic", "values")
		var values []byte
		for _, statistic := range slices.Sorted(maps.Keys(stats)) {
			values = values[:0]
			for _, x := range stats[statistic] {
				values = append(strconv.AppendFloat(values, x, 'g', -1, 64), ' ')
			}
			add(statistic, string(values[:max(len(values)-1, 0)]))
		}
	})
}

func decodeStats(body []byte) (model.Stats, error) {
	stats := model.Stats{}
	err := decode(body, func(row []string) bool {
		values := make([]float64, 0, strings.Count(row[1], " ")+1)
		for field := range strings.FieldsSeq(row[1]) {
			values = append(values, Parse(field))
		}
		stats[row[0]] = values
		return true
	})
	return stats, err
}

// An Extent says how much simulation is behind a result.
type Extent struct {
	Chunks  int
	Samples int64
}

// The kinds of row in the entry of a result. Points belong to the curve before them.
const (
	chunksRow     = "chunks"
	samplesRow    = "samples"
	quantityRow   = "quantity"
	curveRow      = "curve"
	errorCurveRow = "curve with errors"
	pointRow      = "point"
)

func encodeResult(result model.Result, extent Extent) []byte {
	return encode(func(add func(...string)) {
		add("kind", "name", "x", "value", "error", "note")
		add(chunksRow, "", "", strconv.Itoa(extent.Chunks), "", "")
		add(samplesRow, "", "", strconv.FormatInt(extent.Samples, 10), "", "")
		for _, q := range result.Quantities {
			if !model.Exists(q.Value) {
				q.Error, q.Note = model.None, cmp.Or(q.Note, "not a finite number")
			}
			add(quantityRow, q.Name, "", Format(q.Value), Format(q.Error), q.Note)
		}
		for _, c := range result.Curves {
			kind := curveRow
			if c.Error != nil {
				kind = errorCurveRow
			}
			add(kind, c.Name, "", "", "", "")
			for i, x := range c.X {
				stderr := ""
				if c.Error != nil {
					stderr = Format(c.Error[i])
				}
				add(pointRow, "", Format(x), Format(c.Y[i]), stderr, "")
			}
		}
	})
}

// ReadExtent returns the extent of a result, and decodes no more than that.
func (s *Store) ReadExtent(name Name) (extent Extent, err error) {
	err = s.read(name, extent.decode)
	return extent, err
}

// decode takes a row, and reports whether it was part of the extent.
func (e *Extent) decode(row []string) bool {
	switch row[0] {
	case chunksRow:
		e.Chunks, _ = strconv.Atoi(row[3])
	case samplesRow:
		e.Samples, _ = strconv.ParseInt(row[3], 10, 64)
	default:
		return false
	}
	return true
}

// ReadResult returns exact values or estimates.
func (s *Store) ReadResult(name Name) (result model.Result, extent Extent, err error) {
	err = s.read(name, func(row []string) bool {
		switch row[0] {
		case quantityRow:
			q := model.Quantity{Name: row[1], Value: Parse(row[3]), Error: Parse(row[4]), Note: row[5]}
			result.Quantities = append(result.Quantities, q)
		case curveRow:
			result.Curves = append(result.Curves, model.Curve{Name: row[1]})
		case errorCurveRow:
			result.Curves = append(result.Curves, model.Curve{Name: row[1], Error: []float64{}})
		case pointRow:
			c := &result.Curves[len(result.Curves)-1]
			c.X, c.Y = append(c.X, Parse(row[2])), append(c.Y, Parse(row[3]))
			if c.Error != nil {
				c.Error = append(c.Error, Parse(row[4]))
			}
		default:
			extent.decode(row)
		}
		return true
	})
	return result, extent, err
}
