package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// A release archive holds the whole tree, so a link that works here works there.
func TestNoLinkInTheManualIsDead(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("docs/*.md")
	check(t, err)
	relativeLink := regexp.MustCompile(`\]\(([^):#\s]+)[#)]`)
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		text, err := os.ReadFile(page)
		check(t, err)
		for _, link := range relativeLink.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			}
		}
	}
}
