package webpage

import (
	"bytes"
	"cmp"
	"html"
	"html/template"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"esrepro/report/internal/markdown"
)

// Search returns the target of a link that searches the numbers. The query needs no quoting.
func Search(query string) string { return searchScheme + query }

const searchScheme = "search:"

// A renderer turns blocks into HTML.
type renderer struct {
	*embedded
	markdown goldmark.Markdown
	anchors  map[string]string // of the pages, by path
	held     map[string]bool   // the paths of the embedded files
	shown    map[string]bool   // the paths of the pictures that an earlier figure holds
	at       Page
	err      error
}

func newRenderer(s Site, e *embedded) *renderer {
	r := &renderer{embedded: e, anchors: map[string]string{}, held: map[string]bool{}, shown: map[string]bool{}}
	r.markdown = goldmark.New(
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(formulas{}, 50))),
		// The only HTML in a document is that of package markdown, which escapes all text.
		goldmark.WithRendererOptions(goldhtml.WithUnsafe()),
	)
	for _, p := range s.Pages {
		r.anchors[p.Path] = ID(p.Path)
	}
	r.anchors[s.Pages[0].Path] = "top"
	for _, f := range e.files {
		r.held[f.Path] = true
	}
	return r
}

func (r *renderer) page(p Page) (template.HTML, error) {
	var out bytes.Buffer
	r.at = p
	for _, b := range p.Blocks {
		switch {
		case b.Medium == markdown.Files:
		case b.Figure != nil:
			r.err = cmp.Or(r.err, layout.ExecuteTemplate(&out, "figure", r.figure(b.Figure)))
		case b.Grid != nil:
			r.err = cmp.Or(r.err, layout.ExecuteTemplate(&out, "table", r.table(b.Grid)))
		default:
			out.WriteString(r.block(b.Markup))
		}
	}
	return template.HTML(out.String()), r.err
}

// link matches what goldmark makes of a link. No text can, since its angle brackets are escaped.
var link = regexp.MustCompile(`<a href="([^"]*)">(.*?)</a>`)

// block returns markup as HTML, with its links turned to places within the page.
func (r *renderer) block(markup string) string {
	var out bytes.Buffer
	r.err = cmp.Or(r.err, r.markdown.Convert([]byte(markup), &out))
	return link.ReplaceAllStringFunc(out.String(), func(whole string) string {
		parts := link.FindStringSubmatch(whole)
		target, text := parts[1], parts[2]
		name, fragment, _ := strings.Cut(target, "#")
		query, searches := strings.CutPrefix(target, searchScheme)
		switch resolved := r.at.resolve(name); {
		case name == "" || strings.HasPrefix(target, "https://"):
			return whole
		case searches:
			return `<button type="button" data-query="` + query + `">` + text + "</button>"
		case r.anchors[resolved] != "":
			return `<a href="#` + cmp.Or(fragment, r.anchors[resolved]) + `">` + text + "</a>"
		case r.held[resolved]:
			return `<button type="button" data-file="` + resolved + `">` + text + "</button>"
		}
		return text // a file that the page lacks
	})
}

// inline returns the HTML of markup that stays within a line.
func (r *renderer) inline(markup string) template.HTML {
	const guard = "<wbr>" // before which nothing starts a list or a heading
	if !strings.ContainsAny(markup, "\\`*_[<&$") {
		return template.HTML(html.EscapeString(markup))
	}
	text := strings.TrimSpace(r.block(guard + "&#32;" + markup))
	return template.HTML(strings.TrimSuffix(strings.TrimPrefix(text, "<p>"+guard+" "), "</p>"))
}

var tag = regexp.MustCompile(`<[^>]*>`)

func plain(h template.HTML) string { return html.UnescapeString(tag.ReplaceAllString(string(h), "")) }

type figureData struct {
	Path, Description string
	Source            template.URL // empty where an earlier figure holds the picture
	Missing           bool
	Width, Height     int
	Caption           template.HTML
}

func (r *renderer) figure(f *markdown.Figure) figureData {
	name := r.at.resolve(f.Target)
	p, held := r.pictures[name]
	data := figureData{name, f.Description, p.source, !held, p.width, p.height, r.inline(f.Caption)}
	if r.shown[name] {
		data.Source = ""
	}
	r.shown[name] = true
	return data
}

type entry struct {
	Text         template.HTML
	Number, Stub bool
	Span         int
}

type tableData struct {
	Label, File    string
	Caption        template.HTML
	Characters     int // about the least width, to which the style sheet fits the type
	Groups, Header []entry
	Rows           [][]entry
	Notes          []template.HTML
}

func (r *renderer) table(g *markdown.Grid) tableData {
	const padding = 2 // of a column, in characters
	t := tableData{Caption: r.inline(g.Caption), File: strings.TrimSuffix(path.Base(r.at.Path), ".md") + "-table.csv"}
	if t.Label, _, _ = strings.Cut(plain(t.Caption), ": "); r.held[r.at.resolve(g.CSV)] {
		t.File = r.at.resolve(g.CSV)
	}
	widths := make([]int, len(g.Header))
	convert := func(row []string, body bool) (entries []entry) {
		for i, markup := range row {
			e := entry{Text: r.inline(markup), Number: i < len(g.Right) && g.Right[i], Stub: body && i < g.Stub}
			unbroken := []string{plain(e.Text)}
			if !body || !e.Number {
				unbroken = strings.Fields(unbroken[0])
			}
			for _, word := range unbroken {
				widths[i] = max(widths[i], utf8.RuneCountInString(word))
			}
			entries = append(entries, e)
		}
		return entries
	}
	t.Header = convert(g.Header, false)
	for _, row := range g.Rows {
		t.Rows = append(t.Rows, convert(row, true))
	}
	for _, width := range widths {
		t.Characters += width + padding
	}
	for i, group := range g.Groups {
		if i == 0 || group != g.Groups[i-1] {
			t.Groups = append(t.Groups, entry{Text: r.inline(group)})
		}
		t.Groups[len(t.Groups)-1].Span++
	}
	for _, note := range g.Notes {
		t.Notes = append(t.Notes, r.inline(note))
	}
	return t
}
