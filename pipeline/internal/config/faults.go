package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/internal/spelling"
)

// maxFaults bounds the faults that one error spells out.
const maxFaults = 200

// A scope is one experiment, or the rest of the file.
type scope struct {
	index   int         // of the experiment, from 1
	subject string      // names it in messages
	swept   []param.Key // its swept keys so far, named by their path

	inStudy  bool           // the keys are a study's, which may be formulas and searches
	filtered bool           // it has a `where`
	columns  []string       // the paths, in lower case, that its cases give
	formulas []placed       // of its keys so far
	searches []study.Search // likewise
}

// A place is a key in the file. The methods that read a value report its faults there.
type place struct {
	*reader
	*scope
	path string // "steps.nu"
}

func (at place) key(name string) place {
	at.path = child(at.path, name)
	return at
}

func child(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func (at place) fail(format string, args ...any) {
	if len(at.faults.list) == maxFaults {
		at.faults.more = true
		return
	}
	parts := []string{at.subject, at.path, fmt.Sprintf(format, args...)}
	f := fault{at.index, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")}
	if !slices.Contains(at.faults.list, f) {
		at.faults.list = append(at.faults.list, f)
	}
}

// refuse reports a value that is not what the key allows.
func (at place) refuse(raw any, allowed string) {
	at.fail("must be %s, not %s", allowed, show(raw))
}

// blame reports the error of a resolver. A param.Error starts with a key inside this place.
func (at place) blame(err error) {
	if e, ok := errors.AsType[*param.Error](err); ok {
		at.key(e.Key).fail("%s", strings.TrimPrefix(err.Error(), e.Key+": "))
	} else {
		at.fail("%v", err)
	}
}

type fault struct {
	experiment int
	text       string
}

type faults struct {
	list []fault
	more bool // than the list holds
}

// join returns the faults, one to a line, by experiment and then in the order found.
func (fs faults) join(path string) error {
	slices.SortStableFunc(fs.list, func(a, b fault) int { return cmp.Compare(a.experiment, b.experiment) })
	var lines []error
	for _, f := range fs.list {
		lines = append(lines, fmt.Errorf("%s: %s", path, f.text))
	}
	if fs.more {
		lines = append(lines, fmt.Errorf("%s: there are more faults than these %d", path, maxFaults))
	}
	return errors.Join(lines...)
}

// Suggest returns ` (did you mean "NAME"?)` if one name alone is closest to the word, and close, or else "".
func Suggest(word string, names []string) string { return spelling.Suggest(word, names) }
