package reference

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"esrepro/pipeline/internal/config"
)

// List writes the studies with their keys, quantities, curves and facts, and then the claims.
func List(w io.Writer, c config.Catalogue) error {
	var b strings.Builder
	common, each := studyGroups(c.Studies)
	for i, s := range c.Studies {
		fmt.Fprintf(&b, "Study %s\n  %s\n  %s\n", s.Name, sentence(s.Help), routes(s))
		listGroups(&b, each[i])
	}
	if common = slices.DeleteFunc(common, isEmpty); len(common) > 0 {
		b.WriteString("Shared by several studies\n")
		listGroups(&b, common)
	}
	fmt.Fprintf(&b, "Keys of every study, beside %s\n", strings.Join(config.ExperimentKeys, ", "))
	listEntries(&b, keyEntries(config.CommonKeys))
	all := variants(c.Studies)
	for i, v := range all {
		title, repeats := v.title(all[:i], "")
		if fmt.Fprintf(&b, "\n%s\n", title); repeats {
			continue
		}
		shared, each := formGroups(v.Variant)
		for i, f := range v.Forms {
			fmt.Fprintf(&b, "  %s  %s\n", pattern(v.Variant, f), f.Help)
			listEntries(&b, each[i].entries)
		}
		if !isEmpty(shared) {
			b.WriteString("  In several forms\n")
			listEntries(&b, shared.entries)
		}
	}
	for _, part := range c.Parts {
		fmt.Fprintf(&b, "\nClaims: %s\n", part.Title)
		for _, cl := range part.Claims {
			fmt.Fprintf(&b, "    %s\t%s\t%s [%s]\n", cl.ID, cl.Source, cl.Title, strings.Join(cl.Studies, ", "))
		}
	}

	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(columns, b.String()); err != nil {
		return err
	}
	return columns.Flush()
}

func listGroups(b *strings.Builder, groups []group) {
	for _, g := range groups {
		if g.shared != nil {
			fmt.Fprintf(b, "  %s, shared: %s\n", g.plural(), strings.Join(g.shared, ", "))
		}
		if g.entries != nil {
			fmt.Fprintf(b, "  %s\n", g.plural())
			listEntries(b, g.entries)
		}
	}
	b.WriteString("\n")
}

func listEntries(b *strings.Builder, entries []entry) {
	for _, e := range entries {
		fmt.Fprintf(b, "    %s\t%s\n", e.name, e.help)
		if e.fallback == required {
			fmt.Fprintf(b, "\t%s; required\n", e.allowed)
		} else if e.allowed != "" {
			fmt.Fprintf(b, "\t%s; default: %s\n", e.allowed, e.fallback)
		}
	}
}
