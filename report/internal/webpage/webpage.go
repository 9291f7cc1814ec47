// Package webpage joins documents into one HTML file that needs no other file and no network. It
// embeds their figures, their CSV files, a search of the numbers, and Temml, which typesets formulas.
package webpage

import (
	"bytes"
	"embed"
	"html/template"
	"strings"

	"esrepro/report/internal/markdown"
)

//go:embed page.html page.css page.js search.js temml/temml.min.js temml/Temml-Local.css temml/LICENSE
var assets embed.FS

var layout = template.Must(template.ParseFS(assets, "page.html"))

func asset(name string) string {
	data, _ := assets.ReadFile(name) // the compiler has checked the names
	return string(data)
}

// A Site is the content of the page.
type Site struct {
	Title       string
	Pages       []Page // the first is the report, which shows at the start
	Contents    []Group
	Experiments []Experiment
	Example     string // of a search
	// Read returns a file of the results folder.
	Read func(path string) ([]byte, error)
}

// A Page is a document with its path in the results folder.
type Page struct {
	Path string
	*markdown.Document
	Minor bool // its pictures are the first to be left out of a page that would be too large
}

// ID returns the anchor of the page at a path.
func ID(path string) string { return strings.ReplaceAll(strings.TrimSuffix(path, ".md"), "/", "--") }

// A Group is a part of the navigation.
type Group struct {
	Title   string
	Entries []Entry
}

// An Entry leads to an anchor.
type Entry struct{ ID, Title, Verdict string }

// An Experiment tells the search what a summary holds beside its columns.
type Experiment struct {
	Name     string            `json:"name"`
	Title    string            `json:"title"`
	Study    string            `json:"study"`
	Page     string            `json:"page"`
	File     string            `json:"file"`
	Fixed    [][2]string       `json:"fixed"`    // keys with their values
	Defaults []string          `json:"defaults"` // those of them that the config does not give
	Symbols  map[string]string `json:"symbols"`  // by key
}

// Render returns the page. If that passes its limit, it gives up as much of what it embeds.
func (s Site) Render() ([]byte, error) {
	page, embedded, err := s.render(limit)
	if excess := len(page) - limit; err == nil && excess > 0 {
		page, _, err = s.render(embedded - excess - slack)
	}
	return page, err
}

// render returns the page with at most so many bytes of pictures and files, and how many it has.
func (s Site) render(budget int) ([]byte, int, error) {
	embedded, err := s.embed(budget)
	if err != nil {
		return nil, 0, err
	}
	type article struct {
		ID   string
		Body template.HTML
	}
	r, articles := newRenderer(s, embedded), make([]article, len(s.Pages))
	for i, p := range s.Pages {
		if articles[i].Body, err = r.page(p); err != nil {
			return nil, 0, err
		}
		if i > 0 {
			articles[i].ID = ID(p.Path)
		}
	}
	script := "/*\n" + asset("temml/LICENSE") + "*/\n" + asset("temml/temml.min.js") + "\n" + asset("page.js") + asset("search.js")
	var out bytes.Buffer
	err = layout.ExecuteTemplate(&out, "page.html", struct {
		Title, Example string
		Contents       []Group
		Pages          []article
		Index          []Experiment
		Files          []file
		Style          template.CSS
		Script         template.JS
	}{
		s.Title, s.Example, s.Contents, articles, s.Experiments, embedded.files,
		template.CSS(asset("temml/Temml-Local.css") + asset("page.css")), template.JS(script),
	})
	return out.Bytes(), embedded.size, err
}
