package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/claim"
)

// readOwnClaims adds a part for the claims of the config itself, if it has any.
func (at place) readOwnClaims(raw any) {
	if raw != nil {
		at.readClaims(claim.Part{Title: "Your claims", Short: "their source"}, raw)
	}
}

// Read returns the catalogue with the TOML of its parts read.
func (c Catalogue) Read() (Catalogue, error) {
	r := &reader{Catalogue: c}
	err := r.readParts()
	return r.Catalogue, err
}

// concerns reports whether a config has or lists a claim, or may give an experiment the id of one.
func (c Catalogue) concerns(t table) bool {
	return slices.ContainsFunc(t, func(e entry) bool {
		switch key := strings.ToLower(e.name); key {
		case "experiment":
			list, _ := e.value.([]any)
			return slices.ContainsFunc(list, func(item any) bool {
				experiment, _ := item.(table)
				return c.concerns(experiment)
			}) || list == nil
		case "name":
			name, _ := e.value.(string)
			return slices.ContainsFunc(c.Parts, func(p claim.Part) bool {
				return strings.Contains(p.TOML, `"`+name+`"`) || strings.Contains(p.TOML, "'"+name+"'")
			})
		default:
			return key == "claim" || key == "claims"
		}
	})
}

// readParts makes fresh claims of the parts' TOML, since each config gives them exhibits of its own.
func (r *reader) readParts() error {
	parts := r.Parts
	r.Parts = nil
	for i, part := range parts {
		if part.TOML == "" {
			r.Parts = append(r.Parts, part)
			continue
		}
		at := place{reader: r, scope: &scope{}}
		document, err := decode([]byte(part.TOML))
		if err != nil {
			at.fail("%v", err)
		}
		given, _ := at.known(document, "a part", []string{"part", "claim"})
		at.readClaims(at.key("part").part(part.TOML, given.get("part")), given.get("claim"))
		if err := r.faults.join(fmt.Sprint("part ", i+1, " of the catalogue")); err != nil {
			return err
		}
	}
	return nil
}

func (at place) part(text string, raw any) claim.Part {
	t, _ := raw.(table)
	given, _ := at.known(t, "[part]", []string{"title", "short", "citation", "intro", "caveat"})
	field := func(name string) string {
		s, _ := given.get(name).(string)
		return s
	}
	if field("title") == "" {
		at.key("title").fail("missing")
	}
	return claim.Part{
		TOML: text, Title: field("title"), Short: field("short"),
		Citation: field("citation"), Intro: field("intro"), Caveat: field("caveat"),
	}
}
