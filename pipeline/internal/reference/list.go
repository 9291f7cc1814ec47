package reference

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// List writes the studies with their keys, quantities and curves, and then the claims.
func List(w io.Writer, c config.Catalogue) error {
	var b strings.Builder
	for _, s := range c.Studies {
		listStudy(&b, s)
	}
	b.WriteString("Keys of every study, beside name, study, title, claims and figure\n")
	listKeys(&b, config.CommonKeys)
	for _, v := range variants(c.Studies) {
		fmt.Fprintf(&b, "\nForms of %s\n", strings.Join(v.keys, " and "))
		for _, f := range v.Forms {
			fmt.Fprintf(&b, "  %s  %s\n", pattern(v.Variant, f), f.Help)
			listKeys(&b, f.Keys)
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

func listStudy(b *strings.Builder, s *study.Study) {
	fmt.Fprintf(b, "Study %s\n  %s\n  %s\n  Keys\n", s.Name, sentence(s.Help), routes(s))
	listKeys(b, s.Keys)
	if len(s.Quantities) > 0 {
		b.WriteString("  Quantities\n")
	}
	for _, q := range s.Quantities {
		fmt.Fprintf(b, "    %s\t%s\n", q.Name, quantityHelp(q))
	}
	if len(s.Curves) > 0 {
		b.WriteString("  Curves\n")
	}
	for _, c := range s.Curves {
		fmt.Fprintf(b, "    %s\t%s\n", c.Name, c.Help)
	}
	b.WriteString("\n")
}

func listKeys(b *strings.Builder, keys []param.Key) {
	for _, key := range keys {
		need := "required"
		if text := fallback(key); text != "" {
			need = "default: " + text
		}
		fmt.Fprintf(b, "    %s\t%s\n\t%s; %s\n", key.Name, key.Help, config.Describe(key.Type), need)
	}
}
