package config_test

import (
	"os"
	"strings"
	"testing"

	"esrepro/experiments"
	"esrepro/pipeline/internal/config"
)

func builtInWith(t *testing.T, more string) *config.Config {
	t.Helper()
	text, err := os.ReadFile("../../../experiments.toml")
	if err != nil {
		t.Fatal(err)
	}
	catalogue := config.Catalogue{Studies: experiments.Studies, Parts: experiments.Parts}
	c, err := config.Parse("../../../experiments.toml", append(text, more...), catalogue)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A built-in claim drops a figure that does not suit the config, so a fault in one would go unseen.
func TestBuiltInClaimsHaveTheirFiguresAndCanBeCopied(t *testing.T) {
	catalogue := builtInWith(t, "").Catalogue
	claims, texts := catalogue.Claims(), []string{}
	for _, part := range catalogue.Parts {
		texts = append(texts, strings.Split(part.TOML, "\n[[claim]]\n")[1:]...)
	}
	var copies strings.Builder
	for i, c := range claims {
		declared := strings.Contains(texts[i], "[claim.figure]") || strings.Contains(texts[i], "\nfigure")
		if declared != (c.Exhibits.Figure != nil) {
			t.Errorf("%s has lost its figure", c.ID)
		}
		copies.WriteString("\n" + strings.Replace(c.TOML, `"`+c.ID+`"`, `"mine.`+c.ID+`"`, 1) + "\n")
	}
	if got := len(builtInWith(t, copies.String()).Catalogue.Claims()); got != 2*len(claims) {
		t.Errorf("%d claims with the copies, want %d", got, 2*len(claims))
	}
}
