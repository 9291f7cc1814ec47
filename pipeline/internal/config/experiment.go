package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var seedKey = param.Key{
	Name: "seed", Type: param.Integer{Max: 1<<53 - 1}, Default: param.Number(1),
	Help: "picks the random streams; one at the top of the file serves every experiment without its own",
}

// effortKeys are the keys of every study that say how much to compute.
var effortKeys = []param.Key{
	{
		Name: "samples", Type: param.Integer{Max: 1e15}, Default: param.Number(1e5),
		Help: "in each cell, rounded up to whole chunks; 0 gives exact values only",
	},
	{
		Name: "precision", Type: param.Real{Max: 1, OpenMin: true, OpenMax: true}, Absent: "none",
		Help: "stop once the main quantities have this relative standard error; samples is then the cap",
	},
	{Name: "exact", Type: param.Flag{}, Default: param.Bool(true), Help: "false gives the simulation only"},
}

// CommonKeys are the keys that every study has, beside name, study, title, claims, figure and table.
var CommonKeys = append([]param.Key{seedKey}, effortKeys...)

// A draft is an experiment whose cells are counted, but not yet made.
type draft struct {
	*study.Experiment
	at    place
	given table
	cases []keyCase // at least one, which may have no keys
	axes  []axis    // the study's other keys that are given, and the seed
	where *formula.Node

	declared []study.Quantity // which its cells share
}

func (d draft) size() (size float64) {
	for _, c := range d.cases {
		size += cellsOf(c.axes)
	}
	return size * cellsOf(d.axes)
}

func cellsOf(axes []axis) float64 {
	size := 1.0
	for _, a := range axes {
		size *= a.size
	}
	return size
}

// draft reads an experiment. It fails only for an unknown study or a faulty published table, without
// which keys cannot be checked.
func (at place) draft(index int, t table, seeds sweep) (draft, bool) {
	top := at.scope
	at.scope = &scope{index: index, subject: fmt.Sprintf("experiment %d", index)}
	e := &study.Experiment{Name: at.key("name").name(t.get("name")), Config: at.source}
	if e.Name != "" {
		at.subject = fmt.Sprintf("experiment %q", e.Name)
	}
	if e.Study = at.key("study").study(t.get("study")); e.Study == nil {
		return draft{}, false
	}
	names := slices.Concat(keyNames(e.Study.Keys), keyNames(CommonKeys), ExperimentKeys)
	given, known := at.known(t, e.Study.Name, names)

	d := draft{Experiment: e, at: at, given: given}
	if raw := given.get("where"); raw != nil {
		d.where, at.filtered = at.key("where").formula(raw), true
	}
	d.cases = at.key("cases").cases(given.get("cases"))
	if d.cases = at.key("published").published(e, given, d.cases); d.cases == nil {
		return draft{}, false
	}
	d.readKeys(seeds, top.swept)
	if !known {
		d.axes = append(d.axes, axis{sweep: faulty}) // a resolver would only blame the same slip again
	}
	at.effort(e, given)
	e.Derived = at.key("derived").derived(e, given.get("derived"))
	at.key("quantities").quantities(e, given.get("quantities"))
	d.needPrinted()
	e.Title = at.key("title").text(given.get("title"))
	e.Claims = at.key("claims").claims(e.Study, given.get("claims"))
	return d, true
}

// readKeys reads the study's keys and the seed. The file's seeds, with their column, serve where it has none.
func (d *draft) readKeys(seeds sweep, seedColumn []param.Key) {
	at := d.at
	at.inStudy = true
	keys := at.readCases(append(slices.Clone(d.Study.Keys), seedKey), d.given, d.cases)
	if d.given.get(seedKey.Name) == nil {
		if !hasKey(at.swept, seedKey.Name) {
			at.swept = append(at.swept, seedColumn...)
		}
		for i, c := range d.cases {
			if c.keys.get(seedKey.Name) == nil {
				d.cases[i].axes = append(d.cases[i].axes, axis{seedKey, seeds})
			}
		}
	}
	d.axes = at.axes(keys, d.given)
	d.Swept, d.Searches, at.inStudy = at.swept, at.searches, false
	for _, f := range at.formulas {
		if path := f.at.path; !hasKey(d.Swept, path) && !slices.Contains(d.Dependent, path) {
			d.Dependent = append(d.Dependent, path)
		}
	}
}

// A name becomes a file name on any system, an argument, and a part of a TeX macro.
var (
	safeName   = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9._-]{0,98}[A-Za-z0-9])?$`)
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

func (at place) name(raw any) string {
	const allowed = "up to 100 ASCII letters, digits, hyphens, underscores and dots, with a letter or digit at each end"
	name, _ := raw.(string)
	switch earlier := at.names[strings.ToLower(name)]; {
	case raw == nil:
		at.fail("missing; give %s", allowed)
	case !safeName.MatchString(name):
		at.fail("must be %s, not %s: it names files, whereas a title may be any text", allowed, show(raw))
	case deviceName.MatchString(name):
		at.fail("%q cannot name a file on Windows", name)
	case at.Claim(name) != nil:
		at.fail("%q is the id of a claim", name)
	case earlier == name:
		at.fail("%q is the name of an earlier experiment", name)
	case earlier != "":
		at.fail("%q differs only in letter case from the earlier %q, so on Windows and macOS they would share files", name, earlier)
	default:
		at.names[strings.ToLower(name)] = name
		return name
	}
	return ""
}

func (at place) study(raw any) *study.Study {
	var names param.Choice
	for _, s := range at.Studies {
		names = append(names, s.Name)
	}
	if raw == nil {
		at.fail("missing; give %s", Describe(names))
	} else if name, ok := at.choose(names, raw); ok {
		return at.Studies[slices.Index(names, name)]
	}
	return nil
}

func (at place) effort(e *study.Experiment, given table) {
	p, _ := at.options(effortKeys, given)
	e.Exact = p.Bool("exact")
	if e.Study.Simulator != nil && p.Float("samples") > 0 {
		e.Samples, e.Precision = int64(p.Float("samples")), p.FloatOr("precision", 0)
	}
	switch {
	case e.Samples == 0 && !e.Exact && e.Study.Simulator == nil:
		at.key("exact").fail("false leaves nothing to compute, since %s has exact values only", e.Study.Name)
	case e.Samples == 0 && !e.Exact:
		at.key("samples").fail("0 leaves nothing to compute, since exact = false")
	case e.Samples == 0 && e.Study.Exact == nil && e.Study.Simulator != nil:
		at.key("samples").fail("0 leaves nothing to compute, since %s has no exact values", e.Study.Name)
	case e.Precision > 0 && !slices.ContainsFunc(e.Study.Quantities, func(q study.Quantity) bool { return q.Main }):
		at.key("precision").fail("%s has no quantity to which it applies; set samples", e.Study.Name)
	}
}

func (at place) claims(s *study.Study, raw any) []string {
	var ids []string
	for _, item := range oneOrMore(raw) {
		id, _ := item.(string)
		switch c := at.Claim(id); {
		case at.faults.more:
		case c == nil:
			fitting := at.ClaimsOn(s)
			at.fail("%s is not a claim%s; those on %s are: %s", show(item), Suggest(id, fitting), s.Name, orNone(fitting))
		case c.Studies != nil && !slices.Contains(c.Studies, s.Name):
			at.fail("%s is tested on %s, not on %s", c.ID, either(c.Studies), s.Name)
		case !slices.Contains(ids, c.ID):
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func orNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
