// Bench times the built esrepro beside baselines in C and NumPy, and Snakemake, and prints Markdown tables of
// ratios. `make bench` runs every section; `make bench ARGS='winners chain'` runs those named.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
)

var sections = []struct {
	name, title string
	run         func(*bench) error
}{
	{"winners", "Winners: the four reference cases", (*bench).winners},
	{"shapes", "Winners: other shapes", (*bench).shapes},
	{"direct", "The direct sampler", (*bench).direct},
	{"chain", "The chain", (*bench).chain},
	{"laws", "Other step laws, against our Clayton", (*bench).laws},
	{"variants", "Adaptation, (μ,λ) and parents", (*bench).variants},
	{"strategies", "Strategies, and a large λ", (*bench).strategies},
	{"solver", "Exact values of the chain", (*bench).solver},
	{"features", "Features, through their commands", (*bench).features},
	{"scaling", "Two workers against one", (*bench).scaling},
	{"pipeline", "The pipeline's overhead", (*bench).pipeline},
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(names []string) error {
	dir, err := os.MkdirTemp("", "esrepro-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no section %q: choose from %v", name, known)
		}
	}
	b := &bench{dir: dir}
	for _, s := range sections {
		if len(names) == 0 || slices.Contains(names, s.name) {
			fmt.Printf("\n### %s\n\n", s.title)
			if err := s.run(b); err != nil {
				return err
			}
		}
	}
	return nil
}
