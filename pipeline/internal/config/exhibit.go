package config

import (
	"fmt"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// maxItems bounds every list in a figure or a table.
const maxItems = 100

// An exhibitor reads figures and tables at some place.
type exhibitor struct {
	place
	all []*study.Experiment // that they may name
	own []*study.Experiment // that they draw on if they name none
	// lenient passes over a series or a panel by a key that is not swept: a built-in claim meets any experiment.
	lenient bool
}

func (at exhibitor) key(name string) exhibitor {
	at.place = at.place.key(name)
	return at
}

// readExhibits reads the figures and tables of the experiments and of the top level.
func (at place) readExhibits(config *Config, given table, drafts []draft) {
	for _, d := range drafts {
		in := exhibitor{place: d.at, all: config.Experiments, own: []*study.Experiment{d.Experiment}}
		d.Figure = in.key("figure").ownFigure(d.given.get("figure"))
		d.Tables = in.key("table").ownTables(d.given.get("table"))
	}
	top := exhibitor{place: at, all: config.Experiments}
	if len(config.Experiments) == 1 {
		top.own = config.Experiments
	}
	top.eachNamed("figure", given, func(at exhibitor, name string, t table) {
		v := at.figure(t)
		v.Name = name
		config.Figures = append(config.Figures, v)
	})
	top.eachNamed("table", given, func(at exhibitor, name string, t table) {
		l := at.listing(t)
		l.Name = name
		config.Tables = append(config.Tables, l)
	})
}

// eachNamed visits the [[figure]] or the [[table]] tables, without their names. A figure and a table may share a
// name, but neither may have an experiment's, whose files it would replace.
func (at exhibitor) eachNamed(kind string, given table, visit func(at exhibitor, name string, t table)) {
	experiments := at.names
	defer func() { at.names = experiments }()
	at.names = map[string]string{}
	for i, t := range at.key(kind).tables(given.get(kind), "[["+kind+"]]") {
		at.scope = &scope{subject: fmt.Sprintf("%s %d", kind, i+1)}
		name, _ := t.get("name").(string)
		switch lower := strings.ToLower(name); {
		case experiments[lower] != "":
			at.key("name").fail("%q names an experiment; give another name, or write `%s = { … }` in that experiment",
				name, kind)
		case at.names[lower] != "":
			at.key("name").fail("%q is the name of an earlier %s", name, kind)
		case at.key("name").name(t.get("name")) != "":
			at.subject = fmt.Sprintf("%s %q", kind, name)
		}
		visit(at, name, t.without("name"))
	}
}

// exhibits reads the figure and the tables of a claim, each of which may be the name of one at the top level.
func (at exhibitor) exhibits(config *Config, given table) (d exhibit.Declared) {
	id, _ := given.get("id").(string)
	at.lenient = !at.Claim(id).Own
	if name, ok := given.get("figure").(string); ok {
		if i := at.key("figure").among(name, "a [[figure]]", config.FigureNames()); i >= 0 {
			d.Figure = &config.Figures[i]
		}
	} else if raw := given.get("figure"); raw != nil {
		d.Figure = new(at.key("figure").ownFigure(raw))
	}
	for _, raw := range oneOrMore(given.get("table")) {
		if name, ok := raw.(string); !ok {
			d.Tables = append(d.Tables, at.key("table").ownTables(raw)...)
		} else if i := at.key("table").among(name, "a [[table]]", config.TableNames()); i >= 0 {
			d.Tables = append(d.Tables, config.Tables[i])
		}
	}
	return d
}

// FigureNames returns the names of the figures at the top level.
func (c *Config) FigureNames() (names []string) {
	for _, v := range c.Figures {
		names = append(names, v.Name)
	}
	return names
}

// TableNames returns the names of the tables at the top level.
func (c *Config) TableNames() (names []string) {
	for _, l := range c.Tables {
		names = append(names, l.Name)
	}
	return names
}
