package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A keyFormula is the value of a key that follows from other keys: mu = "floor(lambda / 2)".
type keyFormula struct{ *formula.Node }

func (f keyFormula) String() string { return param.Text(f.Node.String()).String() }

// Canonical implements param.Value.
func (f keyFormula) Canonical() string { return f.String() }

// late returns the sweep of a value that is validated in each cell that has it.
func late(typed param.Value) sweep {
	return sweep{1, func() []choice { return []choice{{typed: typed}} }}
}

func isLate(c choice) bool { return c.value == nil }

// numeric reads a Real or an Integer of a study: a number, a range, a formula of other keys, or a search.
func (at place) numeric(key param.Key, raw any) sweep {
	switch raw := raw.(type) {
	case table:
		if variesByCell(raw) {
			return at.search(key, raw)
		}
		at.markSwept(key)
		return at.span(key.Type, raw)
	case string:
		if at.inStudy && variesByCell(raw) {
			f := at.formula(raw)
			at.formulas = append(at.formulas, placed{at, f})
			return late(keyFormula{f})
		}
	}
	x, ok := at.number(at.tolerated(key.Type), raw)
	if !ok {
		return faulty
	}
	return sweep{1, func() []choice { return []choice{numberChoice(key.Type, x)} }}
}

// variesByCell reports whether a raw value is, or is a list that holds, a search or a formula with names.
func variesByCell(raw any) bool {
	switch raw := raw.(type) {
	case []any:
		return slices.ContainsFunc(raw, variesByCell)
	case table:
		return slices.ContainsFunc(goals, func(goal string) bool { return raw.get(goal) != nil })
	case string:
		f, err := formula.Parse(raw)
		return err == nil && f.Names() != nil
	}
	return false
}

// entries reads a vector or a matrix that variesByCell, or a part of one. Each cell checks its shape.
func (at place) entries(key param.Key, raw any) sweep {
	list, isList := raw.([]any)
	switch {
	case isList && key.Inner() != nil:
		parts := make([]sweep, len(list))
		for i, raw := range list {
			parts[i] = at.key(strconv.Itoa(i+1)).entries(key.Inner()[0], raw)
		}
		return product(parts, func(picks []choice) (choice, bool) {
			typed := make(param.Tuple, len(picks))
			for i, c := range picks {
				typed[i] = c.typed
			}
			return choice{typed: typed}, true
		})
	case key.Inner() == nil && !isList && variesByCell(raw):
		return at.numeric(key, raw)
	}
	if v, ok := at.value(key.Type, raw); ok {
		return late(v)
	}
	return faulty
}

// tolerated returns a numeric type without its bounds if `where` may yet drop the cells that are outside them.
func (at place) tolerated(t param.Type) param.Type {
	if _, whole := t.(param.Integer); at.filtered && whole {
		return param.Integer{Min: math.Inf(-1), Max: math.Inf(1)}
	} else if at.filtered {
		return anyNumber
	}
	return t
}

func numberChoice(t param.Type, x float64) choice {
	if allows(t, x) {
		return choice{param.Number(x), param.Number(x)}
	}
	return choice{typed: param.Number(x)}
}

var goals = []string{string(study.Solve), string(study.Maximize), string(study.Minimize)}

// search reads { solve = "rate", from = 0.05, to = 1 }.
func (at place) search(key param.Key, raw table) sweep {
	ends := []param.Key{{Name: "from", Type: key.Type}, {Name: "to", Type: key.Type}}
	given, known := at.known(raw, "a search", append(keyNames(ends), goals...))
	p, valid := at.options(ends, given)
	asked := slices.DeleteFunc(slices.Clone(goals), func(goal string) bool { return given.get(goal) == nil })
	f := at.key(asked[0]).formula(given.get(asked[0]))
	switch {
	case !at.inStudy || at.path == seedKey.Name:
		at.fail("cannot be searched for")
	case len(asked) > 1:
		at.fail("give one of %s, not several", either(goals))
	case !known || !valid || f == nil:
	case p.Float("from") == p.Float("to"):
		at.fail("from and to must differ")
	case f.IsComparison() && (asked[0] != string(study.Solve) || f.Name != "=="):
		err := f.Errorf("expected a formula whose value is a number, or for solve an equation with ==")
		at.key(asked[0]).fail("%v", err)
	default:
		s := study.Search{Key: column(key, at.path), Goal: study.Goal(asked[0]), Formula: f}
		s.From, s.To = min(p.Float("from"), p.Float("to")), max(p.Float("from"), p.Float("to"))
		at.searches = append(at.searches, s)
		return late(s)
	}
	return faulty
}

// A placed formula is one that is checked once its experiment is complete.
type placed struct {
	at place
	*formula.Node
}

// formula reads a formula in quotes, or returns nil.
func (at place) formula(raw any) *formula.Node {
	text, ok := raw.(string)
	if !ok {
		at.refuse(raw, "a formula in quotes")
		return nil
	}
	f, err := formula.Parse(text)
	if err != nil {
		at.fail("%v", err)
	}
	return f
}

// maxSearches bounds the searches of a cell. Each runs within every trial of the one before.
const maxSearches = 2

// fillIn sets a cell's Given from what is Written: each search at its lower end, and each formula at its value.
func fillIn(s *study.Study, c *study.Cell) error {
	s = &study.Study{Keys: s.Keys} // facts need all the keys
	var waiting param.Table
	c.Given = c.Written.Map(func(path string, v param.Value) param.Value {
		switch v := v.(type) {
		case study.Search:
			c.Searches = append(c.Searches, v)
			return param.Number(v.From)
		case keyFormula:
			waiting = append(waiting, param.Field{Name: path, Value: v})
		}
		return v
	})
	if len(c.Searches) > maxSearches {
		return param.Errorf(c.Searches[maxSearches].Key.Name, "a cell may search for at most %d keys", maxSearches)
	}
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, func(f param.Field) bool {
			return !slices.ContainsFunc(f.Value.(keyFormula).Names(), waiting.Has)
		})
		if i < 0 {
			return cycle(waiting)
		}
		x, reason := derive.OnKeys(s, *c, waiting[i].Value.(keyFormula).Node)
		if !model.Exists(x) {
			return param.Errorf(waiting[i].Name, "%v has no value: %s", waiting[i].Value, reason)
		}
		c.Given = c.Given.Map(func(path string, v param.Value) param.Value {
			if path == waiting[i].Name {
				return param.Number(x)
			}
			return v
		})
		waiting = slices.Delete(waiting, i, i+1)
	}
	return nil
}

// cycle returns the error for formulas of which each names another.
func cycle(formulas param.Table) error {
	for path := []string{formulas[0].Name}; ; {
		last := path[len(path)-1]
		for n := range formulas.Get(last).(keyFormula).All() {
			if n.Kind != formula.Name || !formulas.Has(n.Name) {
				continue
			}
			if i := slices.Index(path, n.Name); i >= 0 {
				err := n.Errorf("a cycle: %s", strings.Join(append(path[i:], n.Name), " needs "))
				return param.Errorf(last, "%v", err)
			}
			path = append(path, n.Name)
			break
		}
	}
}
