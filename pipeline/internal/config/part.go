package config

import (
	"fmt"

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
