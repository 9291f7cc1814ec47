package main

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"esrepro/experiments"
	"esrepro/experiments/agreement"
	"esrepro/experiments/param"
)

func TestAShareOfTheAudit(t *testing.T) {
	a := audit{families: families, cells: 60, seed: 1, jobs: 2, budget: time.Second / 10, patience: 3 * time.Second}
	// The hardest solves take many seconds, and are left to the whole audit.
	outcomes := slices.DeleteFunc(a.run(t.Context()), func(o outcome) bool { return errors.Is(o.err, errNotDone) })
	for _, fault := range summarize(io.Discard, outcomes) {
		t.Error(fault)
	}

	// The same cells must show errors that are half, or three times, what they should be.
	for _, factor := range []float64{0.5, 3} {
		var planted []outcome
		for _, o := range outcomes {
			var numbers []agreement.Number
			for _, some := range o.numbers {
				for _, n := range some {
					n.Stderr *= factor
					numbers = append(numbers, n)
				}
			}
			if numbers != nil {
				planted = append(planted, outcome{numbers: map[string][]agreement.Number{"all": numbers}})
			}
		}
		if faults := summarize(io.Discard, planted); !strings.Contains(strings.Join(faults, "\n"), "spread") {
			t.Errorf("errors times %v gave the faults %v", factor, faults)
		}
	}
}

// A study that reads a user's file has no random cells.
func TestEveryStudyHasAFamily(t *testing.T) {
	for _, s := range experiments.Studies {
		readsData := slices.ContainsFunc(s.Keys, func(k param.Key) bool { return k.Name == "file" })
		if !readsData && !slices.ContainsFunc(families, func(f family) bool { return f.study == s }) {
			t.Errorf("the audit draws no cell of %s", s.Name)
		}
	}
}

func TestACellThatOutlastsThePatienceIsAFault(t *testing.T) {
	a := audit{families: families[:1], cells: 1, seed: 1, jobs: 1, budget: time.Second, patience: time.Nanosecond}
	if faults := summarize(io.Discard, a.run(t.Context())); len(faults) != 1 || !strings.Contains(faults[0], "not done") {
		t.Errorf("the faults are %v", faults)
	}
}
