package derive

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// A route is one way to a value.
type route int

const (
	simulated    route = iota // where a quantity has no estimate, its exact value serves
	exactIfAsked              // unless the experiment has exact = false
	exactAlways
)

// A state says whether there is a value. Of the arguments of a call, that with the greatest state decides.
type state int

const (
	known   state = iota
	missing       // it does not exist; the notes say why
	free          // it depends on an index that has no value yet
	pending       // it waits for a cell to be computed
)

// A value is what a formula gives on one route.
type value struct {
	uncertain.Number
	other param.Value // in place of the number: a word, a list or a table
	state state
	notes []string

	absent bool  // it is missing because the cell has no such key or index
	letter int   // the index in which it is free
	among  []int // the values of that index, if they are known
}

func number(x float64) value { return value{Number: uncertain.Number{Value: x}} }

func missingValue(format string, args ...any) value {
	return value{state: missing, notes: []string{fmt.Sprintf(format, args...)}}
}

func absentValue(name string) value {
	v := missingValue("the cell has no %s", name)
	v.absent = true
	return v
}

// fromParam returns the value of a key or a fact.
func fromParam(v param.Value) value {
	switch v := v.(type) {
	case param.Number:
		return number(float64(v))
	case param.Bool:
		if v {
			return number(1)
		}
		return number(0)
	}
	return value{other: v}
}

// obstacle returns the one of some values that keeps a result from being known, if any does.
func obstacle(values ...value) (value, bool) {
	var worst value
	for _, v := range values {
		if v.state > worst.state || v.state == free && worst.state == free && worst.among == nil ||
			v.state == missing && worst.state == missing && v.absent && !worst.absent {
			worst = v
		}
	}
	return worst, worst.state != known
}

// maxNotes bounds the notes of a value, since a sum over a sweep may gather one from each cell.
const maxNotes = 3

// noted returns the value with further notes.
func (v value) noted(notes ...string) value {
	for _, note := range notes {
		if note != "" && len(v.notes) < maxNotes && !slices.Contains(v.notes, note) {
			v.notes = append(slices.Clip(v.notes), note)
		}
	}
	return v
}

// boundNote marks a standard error that is not sharp.
const boundNote = "stderr is a bound for any correlation within a cell"

// quantities returns the values of a formula by both routes as rows. Where neither has one, one reason is enough.
func quantities(name string, estimate, exact value) (model.Quantity, model.Quantity) {
	if estimate.state == missing && exact.state == missing && exact.notes != nil {
		estimate.notes = nil
	}
	return estimate.quantity(name, simulated), exact.quantity(name, exactIfAsked)
}

// quantity returns a value as a row of a result.
func (v value) quantity(name string, by route) model.Quantity {
	switch {
	case v.state == free:
		return model.Missing(name, fmt.Sprintf("the index %c has no value", letters[v.letter]))
	case v.state != known:
		return model.Missing(name, strings.Join(v.notes, "; "))
	case by == simulated && !v.Simulated:
		return model.Missing(name, "")
	case v.other != nil:
		return model.Missing(name, strings.Trim(v.other.String(), `"`))
	case math.IsInf(v.Value, 0):
		return model.Missing(name, "it is infinite")
	}
	if v.Correlated() {
		v = v.noted(boundNote)
	}
	const fewSteps = 4
	err, rounding := v.Error(), 0x1p-52*math.Abs(v.Value) // of one step
	if by != simulated && err == 0 && v.Value != math.Trunc(v.Value) {
		err = rounding
	} else if by == simulated && err <= fewSteps*rounding { // the noise has cancelled, as in x/x
		err = 0
	}
	return model.Quantity{Name: name, Value: v.Value + 0, Error: err, Note: strings.Join(v.notes, "; ")}
}
