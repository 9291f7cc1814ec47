package report

import (
	"fmt"
	"regexp"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/study"
	"esrepro/report/internal/markdown"
)

var blankLine = regexp.MustCompile(`\n\s*\n`)

// writeSections writes the config's own sections, on one side of the scorecard.
func (p *page) writeSections(afterScorecard bool) {
	for i, s := range p.Article.Sections {
		if s.AfterScorecard != afterScorecard {
			continue
		}
		p.Heading(2, fmt.Sprint("section-", i+1), s.Title)
		for _, text := range blankLine.Split(s.Text, -1) {
			p.paragraph(paragraphText(text))
		}
		for _, id := range s.Claims {
			p.writeStatement(p.claims[id])
			if slices.Contains(s.Show, id) {
				p.figure("figures/"+claimFile(p.claims[id]), "")
			}
		}
		p.show(s.Show)
	}
}

// show writes figures, tables and experiments by name, and then checks the printed numbers among them.
func (p *page) show(names []string) {
	var published []*study.Experiment
	for _, name := range names {
		e, isExperiment := p.experiments[name]
		switch c, isClaim := p.claims[name]; {
		case isClaim:
			p.figure("figures/"+claimFile(c), "")
		case isExperiment && e.Published != nil:
			published = append(published, e)
		default:
			var lead string
			if isExperiment {
				lead = markdown.Inline(exhibit.Sentence(e.Title))
			}
			p.figure("figures/"+name, lead)
			p.declaredTables("tables/" + name)
		}
	}
	p.writePublished(published)
}

// writeRemainder shows what the config gives, but no section, claim or exhibit takes up.
func (p *page) writeRemainder() {
	placed, used := map[string]bool{}, map[string]bool{}
	for _, s := range p.Article.Sections {
		for _, name := range s.Show {
			placed[name] = true
		}
	}
	var exhibits, published []string
	for _, v := range p.Views {
		exhibits = append(exhibits, v.Name)
		markSources(used, v)
	}
	for _, l := range p.Listings {
		exhibits = append(exhibits, l.Name)
		for _, v := range l.Values {
			markSources(used, exhibit.View{Experiments: v.Experiments})
		}
	}
	for _, e := range p.Experiments {
		if e.Published != nil {
			published = append(published, e.Name)
		}
	}
	for _, group := range []struct {
		id, title string
		names     []string
	}{{"exhibits", "Figures and tables", exhibits}, {"printed", "Printed numbers", published}} {
		if names := where(group.names, func(name string) bool { return !placed[name] }); names != nil {
			p.Heading(2, group.id, group.title)
			p.show(names)
		}
	}

	rest := where(p.Experiments, func(e *study.Experiment) bool {
		return len(e.Claims) == 0 && e.Published == nil && !placed[e.Name] && !used[e.Name]
	})
	if rest != nil {
		p.Heading(2, "results", "Results")
	}
	for _, e := range rest {
		p.Heading(3, "experiment-"+e.Name, tex.Literal(title(e)))
		p.figure("figures/"+e.Name, "")
		p.writeTables(e, p.compactTable(e))
		p.paragraph(p.link("All of this experiment", experimentPath(e.Name)) + ".")
	}
}

// markSources marks the experiments that a figure draws from.
func markSources(used map[string]bool, v exhibit.View) {
	for _, name := range v.Experiments {
		used[name] = true
	}
	for _, part := range slices.Concat(v.Panels, v.Layers) {
		markSources(used, part)
	}
}
