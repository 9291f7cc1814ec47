package report

import (
	"fmt"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/webpage"
)

// contents lists the article's sections, the claims with their verdicts, and the experiments.
func (w *writer) contents(article *page) []webpage.Group {
	var sections, experiments []webpage.Entry
	for _, b := range article.Blocks {
		if h := b.Heading; h != nil && h.Level <= 2 {
			sections = append(sections, webpage.Entry{ID: h.ID, Title: plain(h.Title)})
		}
	}
	groups := []webpage.Group{{Entries: append(sections, webpage.Entry{ID: "numbers", Title: "Look up a number"})}}
	for _, p := range w.parts {
		group := webpage.Group{Title: p.Title}
		for _, c := range p.tested {
			entry := webpage.Entry{ID: webpage.ID(claimPath(c)), Title: plain(c.Title)}
			if tested(c) {
				entry.Verdict = string(c.Verdict)
			}
			group.Entries = append(group.Entries, entry)
		}
		groups = append(groups, group)
	}
	for _, e := range w.Experiments {
		experiments = append(experiments, webpage.Entry{ID: webpage.ID(experimentPath(e.Name)), Title: title(e)})
	}
	return append(groups, webpage.Group{Title: "Experiments", Entries: experiments})
}

// longestValue is where the search cuts a fixed value, such as a matrix.
const longestValue = 100

// searchable describes an experiment's summary to the search.
func searchable(e *study.Experiment) webpage.Experiment {
	x := webpage.Experiment{
		Name: e.Name, Title: e.Title, Study: e.Study.Name, Page: webpage.ID(experimentPath(e.Name)), File: summaryPath(e.Name),
		Fixed: [][2]string{}, Defaults: []string{}, Symbols: map[string]string{},
	}
	var add func(key string, v param.Value, given bool)
	add = func(key string, v param.Value, given bool) {
		if text, isText := v.(param.Text); isText {
			x.Fixed = append(x.Fixed, [2]string{key, string(text)})
		} else {
			x.Fixed = append(x.Fixed, [2]string{key, exhibit.Shorten(v.String(), longestValue)})
		}
		if !given {
			x.Defaults = append(x.Defaults, key)
		}
		nested, _ := v.(param.Table)
		for _, f := range nested {
			add(key+"."+f.Name, f.Value, false) // the label has the whole table already
		}
	}
	for _, key := range slices.Concat(e.Study.Keys, e.Swept) {
		x.Symbols[key.Name] = key.Symbol
	}
	for _, key := range e.Study.Keys {
		if i := slices.IndexFunc(e.Fixed, func(s study.Setting) bool { return s.Key == key.Name }); i >= 0 && e.Fixed[i].Value != nil {
			add(key.Name, e.Fixed[i].Value, true)
		} else if key.Default != nil && !slices.ContainsFunc(e.Swept, func(k param.Key) bool { return k.Name == key.Name }) {
			add(key.Name, key.Default, false)
		}
	}
	return x
}

// searchExample returns a search that finds something: a quantity with the numeric keys of its cell.
// It prefers an experiment with two swept keys.
func (w *writer) searchExample() (example string) {
	for _, e := range w.Experiments {
		if len(w.results[e.Name]) == 0 {
			continue
		}
		first, keys := w.results[e.Name][0], 0
		query := first.Quantity
		for _, s := range first.Cell.Settings {
			if n, isNumber := s.Value.(param.Number); isNumber {
				query, keys = query+fmt.Sprintf(" %s=%.4g", s.Key, float64(n)), keys+1
			}
		}
		if keys >= 2 {
			return query
		} else if example == "" {
			example = query
		}
	}
	return example
}
