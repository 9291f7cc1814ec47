package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// maxClaims bounds the claims of a file, and the tests of a claim.
const maxClaims = 1000

var (
	claimKeys = []string{
		"id", "title", "source", "place", "statement", "formula", "remark", "assumes", "failure",
		"studies", "where", "hypotheses", "derived", "statistic", "test", "figure", "table",
	}
	sources = param.Choice{
		string(claim.Conjecture), string(claim.Printed), string(claim.Proof), string(claim.Corrected),
		string(claim.FollowUp),
	}
	severities = param.Choice{
		string(claim.Conclusion), string(claim.Hypothesis), string(claim.Slip), string(claim.Misprint),
		string(claim.Reading),
	}
)

// A claimDraft is a claim whose formulas and exhibits are not yet checked against experiments.
type claimDraft struct {
	*claim.Claim
	at    place
	given table
}

// readClaims adds a part with the [[claim]] tables of a document to the catalogue.
func (at place) readClaims(part claim.Part, raw any) {
	tables := at.key("claim").tables(raw, "[[claim]]")
	texts := strings.Split(part.TOML, "\n[[claim]]\n")[1:]
	at.Parts = append(slices.Clip(at.Parts), part)
	last := &at.Parts[len(at.Parts)-1]
	for i, t := range tables {
		at.scope = &scope{subject: fmt.Sprintf("claim %d", i+1)}
		if d := at.claim(t); d.ID != "" {
			if d.Own = part.TOML == ""; len(texts) == len(tables) {
				text, _, _ := strings.Cut(texts[i], "\n[claim.figure]\n") // it would not suit a copy's experiments
				d.TOML = "[[claim]]\n" + strings.TrimSpace(text)
			}
			last.Claims, at.claimDrafts = append(last.Claims, d.Claim), append(at.claimDrafts, d)
		}
	}
}

// tables returns the tables of a list, or a single one.
func (at place) tables(raw any, form string) (tables []table) {
	items := oneOrMore(raw)
	if len(items) > maxClaims {
		at.fail("there are %d, but the limit is %d", len(items), maxClaims)
		return nil
	}
	for _, item := range items {
		if t, ok := item.(table); ok {
			tables = append(tables, t)
		} else {
			at.refuse(item, "a "+form+" table")
		}
	}
	return tables
}

func (at place) claim(t table) claimDraft {
	c := &claim.Claim{ID: at.key("id").claimID(t.get("id")), Source: claim.Conjecture}
	if c.ID != "" {
		at.subject = fmt.Sprintf("claim %q", c.ID)
	}
	given, known := at.known(t, "a claim", slices.Concat(claimKeys, testKeys))
	at.texts(given, map[string]*string{
		"title": &c.Title, "place": &c.Place, "statement": &c.Statement, "formula": &c.Formula, "remark": &c.Remark,
		"assumes": &c.Assumes, "hypotheses": &c.Hypotheses, "statistic": &c.Statistic,
	})
	if raw := given.get("source"); raw != nil {
		source, _ := at.key("source").choose(sources, raw)
		c.Source = claim.Source(source)
	}
	for _, raw := range oneOrMore(given.get("studies")) {
		if s := at.key("studies").study(raw); s != nil {
			c.Studies = append(c.Studies, s.Name)
		}
	}
	c.Where = at.key("where").formulaList(given.get("where"))
	c.Derived = at.key("derived").definitions(given.get("derived"))
	c.Failure = at.key("failure").failure(given.get("failure"))
	if known {
		c.Tests = at.tests(given)
	}
	var formulas []string
	for _, test := range c.Tests {
		formulas = append(formulas, test.Formula())
	}
	c.Title, c.Statement = cmp.Or(c.Title, c.ID), cmp.Or(c.Statement, strings.Join(formulas, " and "))
	return claimDraft{c, at, given}
}

func (at place) claimID(raw any) string {
	id, _ := raw.(string)
	switch earlier := at.Claim(id); {
	case raw == nil:
		at.fail(`missing; give a name such as "mine.bound"`)
	case !safeName.MatchString(id) || deviceName.MatchString(id):
		at.refuse(raw, `up to 100 ASCII letters, digits, hyphens, underscores and dots that can name a file`)
	case earlier != nil && !earlier.Own:
		at.fail("%q is the id of a built-in claim; give yours another, such as %q", earlier.ID, "mine."+id)
	case earlier != nil:
		at.fail("%q is the id of an earlier claim", earlier.ID)
	default:
		return id
	}
	return ""
}

// texts reads the keys that hold prose.
func (at place) texts(given table, fields map[string]*string) {
	for _, e := range given {
		if field := fields[e.name]; field != nil {
			*field = strings.Join(strings.Fields(at.key(e.name).text(e.value)), " ")
		}
	}
}

func (at place) failure(raw any) (f claim.Failure) {
	t, ok := raw.(table)
	if !ok {
		if raw != nil {
			at.refuse(raw, "a table with kind, meaning, correction and corrected")
		}
		return f
	}
	given, _ := at.known(t, "failure", []string{"kind", "meaning", "correction", "corrected"})
	at.texts(given, map[string]*string{"meaning": &f.Meaning, "correction": &f.Correction, "corrected": &f.Corrected})
	if given.get("kind") == nil {
		at.key("kind").fail("missing; give %s", Describe(severities))
	} else if kind, ok := at.key("kind").choose(severities, given.get("kind")); ok {
		f.Kind = claim.Severity(kind)
	}
	return f
}

// formulaList reads a formula, or a list of them.
func (at place) formulaList(raw any) (nodes []*formula.Node) {
	for _, item := range oneOrMore(raw) {
		if n := at.oneFormula(item); n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// oneFormula returns nil for a formula that is absent or faulty.
func (at place) oneFormula(raw any) *formula.Node {
	switch raw.(type) {
	case nil:
	case string, float64, bool:
		n, err := formula.Parse(fmt.Sprint(raw))
		if err == nil {
			return n
		}
		at.blame(err)
	default:
		at.refuse(raw, "a formula in quotes")
	}
	return nil
}

func (at place) definitions(raw any) (derived []study.Derived) {
	t, ok := raw.(table)
	if !ok && raw != nil {
		at.refuse(raw, `a table of formulas, such as { half = "rate / 2" }`)
	}
	for _, e := range t {
		if n := at.key(e.name).oneFormula(e.value); n != nil {
			derived = append(derived, study.Derived{Name: strings.ToLower(e.name), Formula: n})
		}
	}
	return derived
}

// bindClaims checks each claim against the experiments that list it.
func (at place) bindClaims(config *Config) {
	for _, d := range at.claimDrafts {
		if id := d.Failure.Corrected; id != "" && at.Claim(id) == nil {
			d.at.key("failure.corrected").fail("%q is not a claim", id)
		}
		in := exhibitor{place: d.at, all: slices.Clone(config.Experiments)}
		for i, e := range config.Experiments {
			if slices.Contains(e.Claims, d.ID) {
				if err := d.Prepare(e, config.Experiments); err != nil {
					d.at.fail("%v (in experiment %q)", err, e.Name)
				}
				in.all[i] = d.On(e)
				in.own = append(in.own, in.all[i])
			}
		}
		if in.own != nil {
			d.readExhibits(in, config)
		}
	}
}

// readExhibits gives a claim its figure and tables, of the cells that meet its hypotheses. Those of a built-in claim
// were written for the built-in experiments. Failing those, its figure draws the user's, with a generated caption,
// and failing that it does without.
func (d claimDraft) readExhibits(at exhibitor, config *Config) {
	before := at.faults
	figure, _ := d.given.get("figure").(table)
	adapted := table{{"id", d.ID}, {"figure", figure.without("experiment", "caption")}}
	for _, given := range []table{d.given, adapted} {
		if d.Exhibits = at.exhibits(config, given); d.Own || len(at.faults.list) == len(before.list) {
			break
		}
		d.Exhibits, at.faults = exhibit.Declared{}, before
	}
	for _, hypothesis := range d.Where {
		d.Exhibits.Restrict(hypothesis.String())
	}
}
