package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The limits of a config. A caller need not read more than MaxBytes+1 bytes of one.
const (
	MaxBytes   = 4 << 20
	MaxNesting = 16
	MaxCells   = 100_000
)

// A Config is a valid experiments.toml.
type Config struct {
	Catalogue   Catalogue // with its parts read, and the config's own claims
	Experiments []*study.Experiment
	Figures     []exhibit.View
	Tables      []exhibit.Listing
	Article     exhibit.Article
	Slurm       Slurm
	Frozen      Frozen
}

// Frozen is all that a config was read from, so that another process can read it again whatever
// has become of the files.
type Frozen struct {
	Path string
	Text []byte
	Inputs
}

// A reader holds what the experiments of one file share.
type reader struct {
	Catalogue
	frozen   Frozen
	names    map[string]string     // of the experiments so far, by their lower case
	listed   int                   // values in the lists and ranges so far
	typed    int                   // bytes in the Typed of the cells so far
	files    map[string]matrixFile // by their paths
	resolved map[formValue]resolution
	faults   faults
	source   *source

	claimDrafts []claimDraft
}

// Parse reads the text of the config at path, against which the names of input files resolve.
// Every error that it returns is the user's, and lists all the faults found.
func Parse(path string, text []byte, catalogue Catalogue) (*Config, error) {
	return Frozen{path, text, newInputs()}.Parse(catalogue)
}

// Parse reads the config again.
func (f Frozen) Parse(catalogue Catalogue) (*Config, error) {
	document, err := decode(f.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return f.read(document, catalogue)
}

func (f Frozen) read(document table, catalogue Catalogue) (*Config, error) {
	r := &reader{
		Catalogue: catalogue,
		frozen:    f,
		names:     map[string]string{},
		files:     map[string]matrixFile{},
		resolved:  map[formValue]resolution{},
	}
	if catalogue.concerns(document) { // reading the claims would be a quarter of the time to start
		if err := r.readParts(); err != nil {
			return nil, err
		}
	}
	r.source = &source{reader: r}
	config := place{reader: r, scope: &scope{}}.config(document)
	if err := r.faults.join(f.Path); err != nil {
		return nil, err
	}
	return config, nil
}

func (at place) config(document table) *Config {
	given, _ := at.known(document, "the top level", []string{"seed", "experiment", "claim", "figure", "table", "slurm", "title", "section"})
	config := &Config{Slurm: at.key("slurm").slurm(given.get("slurm")), Frozen: at.frozen}
	seeds := single(seedKey.Default)
	if raw := given.get("seed"); raw != nil {
		// With a faulty seed there would be no cells, and their own faults would go unreported.
		before := len(at.faults.list)
		if s := at.key("seed").sweep(seedKey, raw); len(at.faults.list) == before {
			seeds = s
		}
	}

	at.readOwnClaims(given.get("claim"))
	config.Catalogue = at.Catalogue

	var drafts []draft
	for i, t := range at.key("experiment").experiments(given.get("experiment")) {
		if d, ok := at.draft(i+1, t, seeds); ok {
			drafts = append(drafts, d)
		}
	}
	if at.withinCellLimit(drafts) {
		for _, d := range drafts {
			config.Experiments = append(config.Experiments, d.expand())
		}
		at.source.experiments = config.Experiments
		for _, d := range drafts {
			d.checkFormulas()
		}
		at.readExhibits(config, given, drafts)
	}
	at.bindClaims(config)
	config.Article = at.article(given, config)
	return config
}

func (at place) experiments(raw any) []table {
	if _, ok := raw.(table); ok {
		at.fail("write [[experiment]], with double brackets, in place of [experiment]")
		raw = []any{raw}
	}
	list, _ := raw.([]any)
	if len(list) == 0 {
		at.fail("there must be at least one [[experiment]] table")
	}
	var tables []table
	for _, item := range list {
		if t, ok := item.(table); ok {
			tables = append(tables, t)
		} else {
			at.refuse(item, "an [[experiment]] table")
		}
	}
	return tables
}

// withinCellLimit blames the largest experiment if there are too many cells.
func (at place) withinCellLimit(drafts []draft) bool {
	var total float64
	var largest draft
	for _, d := range drafts {
		total += d.size()
		if largest.Experiment == nil || d.size() > largest.size() {
			largest = d
		}
	}
	if total <= MaxCells {
		return true
	}
	var sizes []string
	if len(largest.cases) > 1 {
		sizes = []string{fmt.Sprintf("%d of cases", len(largest.cases))}
	}
	for _, a := range slices.Concat(largest.cases[0].axes, largest.axes) {
		if a.size > 1 {
			sizes = append(sizes, param.Number(a.size).String()+" of "+a.key.Name)
		}
	}
	if sizes != nil {
		at = largest.at
		sizes[0] = "; the values here are " + sizes[0]
	}
	at.fail("the file has %s cells, but the limit is %d%s", param.Number(total), MaxCells, strings.Join(sizes, " × "))
	return false
}
