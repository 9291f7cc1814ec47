// Package pipeline leads from a config to a results folder, and knows no particular study. A program
// enters it through package cli, and a study's tests through package studytest.
//
// Under internal, config reads the TOML, and stage runs the five stages. In them, schedule decides
// which chunks and exact values the cells lack, an executor of package execute or slurm puts those in
// the cache, summary lays the results out as CSV, and results commits those files together with the
// figures and documents. Package fingerprint ties each cached or skipped piece of work to the code
// that did it, and journal to the config that asked for it.
package pipeline
