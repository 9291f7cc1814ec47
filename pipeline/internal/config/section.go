package config

import (
	"fmt"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
)

var sectionKeys = []string{"title", "text", "claims", "show", "after"}

// maxSections keeps a report an article.
const maxSections = 100

// article reads the title and the [[section]] tables, which may name all else that the config holds.
func (at place) article(given table, config *Config) exhibit.Article {
	a := exhibit.Article{Title: at.key("title").text(given.get("title"))}
	var ids, names []string
	for _, e := range config.Experiments {
		ids, names = append(ids, e.Claims...), append(names, e.Name)
	}
	names = slices.Concat(names, config.FigureNames(), config.TableNames())
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	list := oneOrMore(given.get("section"))
	if len(list) > maxSections {
		at.key("section").fail("there are %d, but the most is %d", len(list), maxSections)
		return a
	}
	for i, raw := range list {
		at.scope = &scope{subject: fmt.Sprintf("section %d", i+1)}
		if t, ok := raw.(table); ok {
			a.Sections = append(a.Sections, at.section(t, ids, append(names, ids...)))
		} else {
			at.refuse(raw, "a [[section]] table")
		}
	}
	return a
}

func (at place) section(t table, ids, names []string) exhibit.Section {
	given, _ := at.known(t, "a section", sectionKeys)
	s := exhibit.Section{Title: at.key("title").text(given.get("title"))}
	if given.get("title") == nil {
		at.key("title").fail("missing; give the section's heading")
	}
	if raw := given.get("text"); raw != nil {
		var ok bool
		if s.Text, ok = raw.(string); !ok {
			at.key("text").refuse(raw, "text")
		}
	}
	if raw := given.get("after"); raw != nil {
		after, _ := at.key("after").choose(param.Choice{"findings", "scorecard"}, raw)
		s.AfterScorecard = after == "scorecard"
	}
	among := func(key, what string, known []string) (picked []string) {
		for _, raw := range oneOrMore(given.get(key)) {
			word, _ := raw.(string)
			if name, ok := find(known, word); ok {
				picked = append(picked, name)
			} else {
				at.key(key).fail("%s is not %s%s", show(raw), what, Suggest(word, known))
			}
		}
		return picked
	}
	s.Claims = among("claims", "a claim that an experiment lists", ids)
	s.Show = among("show", "a figure, a table, an experiment or a claim of this file", names)
	return s
}
