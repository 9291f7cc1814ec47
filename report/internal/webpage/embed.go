package webpage

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"path"
	"slices"

	"esrepro/report/internal/figure"
	"esrepro/report/internal/markdown"
)

const (
	// limit is the page's size in bytes that mail commonly allows. Its text and the report's own pictures may pass it.
	limit = 10_000_000
	// slack is for the notes that stand in for what is left out.
	slack = 200_000
)

// pixelsPerInch shows a figure's 8 pt text at 13 px.
const pixelsPerInch = 117

// A picture is an embedded PNG.
type picture struct {
	source        template.URL
	width, height int
}

// A file is an embedded CSV, as gzip in base64.
type file struct {
	Path string
	Data template.HTML
}

// embedded is what the page holds of the results folder.
type embedded struct {
	pictures map[string]picture
	files    []file
	size     int
	budget   int // bounds the size
}

// embed takes, while the budget lasts, the pictures of the main pages, the files from the smallest
// up, and the other pictures.
func (s Site) embed(budget int) (*embedded, error) {
	e := &embedded{pictures: map[string]picture{}, budget: budget}
	var main, minor, tables []string
	for i, p := range s.Pages {
		for _, b := range p.Blocks {
			switch {
			case b.Medium == markdown.Files:
			case b.Figure != nil && i == 0:
				if err := e.addPicture(s, p.resolve(b.Figure.Target), true); err != nil {
					return nil, err
				}
			case b.Figure != nil && p.Minor:
				minor = append(minor, p.resolve(b.Figure.Target))
			case b.Figure != nil:
				main = append(main, p.resolve(b.Figure.Target))
			case b.Grid != nil && b.Grid.CSV != "":
				tables = append(tables, p.resolve(b.Grid.CSV))
			}
		}
	}
	for _, x := range s.Experiments {
		tables = append(tables, x.File)
	}
	add := func(paths []string) (err error) {
		for _, name := range paths {
			err = cmp.Or(err, e.addPicture(s, name, false))
		}
		return err
	}
	return e, errors.Join(add(main), e.addFiles(s, slices.Compact(slices.Sorted(slices.Values(tables)))), add(minor))
}

// resolve returns the path in the results folder that a link of the page leads to.
func (p Page) resolve(target string) string { return path.Join(path.Dir(p.Path), target) }

func (e *embedded) addPicture(s Site, name string, always bool) error {
	if _, done := e.pictures[name]; done || !always && e.size >= e.budget {
		return nil
	}
	data, err := s.Read(name)
	if err != nil {
		return err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("embedding %s: %w", name, err)
	}
	if source := "data:image/png;base64," + base64.StdEncoding.EncodeToString(data); always || e.size+len(source) <= e.budget {
		e.size += len(source)
		e.pictures[name] = picture{template.URL(source), config.Width * pixelsPerInch / figure.DPI, config.Height * pixelsPerInch / figure.DPI}
	}
	return nil
}

func (e *embedded) addFiles(s Site, names []string) error {
	// A table of floats shrinks to about a third. One that would not fit at a tenth is not worth packing.
	const bestRatio = 10
	contents := map[string][]byte{}
	for _, name := range names {
		data, err := s.Read(name)
		if err != nil {
			return err
		}
		if len(data) <= bestRatio*e.budget {
			contents[name] = data
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(contents[a]) - len(contents[b]) })
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for _, name := range names {
		if contents[name] == nil || e.size+len(contents[name])/bestRatio > e.budget {
			continue
		}
		packed.Reset()
		w.Reset(&packed)
		_, err := w.Write(contents[name])
		if err = cmp.Or(err, w.Close()); err != nil {
			return err
		}
		if data := base64.StdEncoding.EncodeToString(packed.Bytes()); e.size+len(data) <= e.budget {
			e.size, e.files = e.size+len(data), append(e.files, file{name, template.HTML(data)})
		}
	}
	return nil
}
