// Package webpage turns a Markdown document into one HTML file that needs no network. Its figures
// are embedded, and so is Temml, which typesets its formulas as MathML.
package webpage

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"esrepro/report/internal/figure"
	"esrepro/report/internal/markdown"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed temml/temml.min.js
	temml string
	//go:embed temml/Temml-Local.css
	temmlStyle string
	//go:embed temml/Temml.woff2
	temmlFont []byte
	//go:embed temml/LICENSE
	temmlLicence string

	page = template.Must(template.New("page").Parse(layout))
)

// pixelsPerInch shows a figure's 8 pt text at 13 px.
const pixelsPerInch = 117

// Render returns a document as a page. It takes the PNG of each image by its target without ".png".
func Render(d *markdown.Document, pngs map[string][]byte) ([]byte, error) {
	source, err := d.Bytes()
	if err != nil {
		return nil, err
	}
	md := goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(formulas{}, 50))),
		// The only HTML in a document is that of package markdown, which escapes all text.
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	tree := md.Parser().Parse(text.NewReader(source))
	err = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, ok := n.(*ast.Image); ok && entering {
			return ast.WalkSkipChildren, embed(image, pngs)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return nil, err
	}
	var body, out bytes.Buffer
	if err := md.Renderer().Render(&body, source, tree); err != nil {
		return nil, err
	}
	font := "'data:font/woff2;base64," + base64.StdEncoding.EncodeToString(temmlFont) + "'"
	css := strings.Replace(temmlStyle, "'Temml.woff2'", font, 1) + style
	err = page.Execute(&out, struct {
		Headings []markdown.Heading
		Style    template.CSS
		Body     template.HTML
		Temml    template.JS
	}{d.Headings, template.CSS(css), template.HTML(body.String()), template.JS("/*\n" + temmlLicence + "*/\n" + temml)})
	return out.Bytes(), err
}

func embed(image *ast.Image, pngs map[string][]byte) error {
	data := pngs[strings.TrimSuffix(string(image.Destination), ".png")]
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("embedding %s: %w", image.Destination, err)
	}
	image.Destination = base64.StdEncoding.AppendEncode([]byte("data:image/png;base64,"), data)
	image.SetAttributeString("width", strconv.Itoa(size.Width*pixelsPerInch/figure.DPI))
	image.SetAttributeString("height", strconv.Itoa(size.Height*pixelsPerInch/figure.DPI))
	return nil
}
