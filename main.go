// Esrepro reproduces two theory papers on evolution strategies. See README.md.
package main

import (
	"embed"
	"os"
	"runtime"

	"esrepro/experiments"
	"esrepro/pipeline/cli"
)

//go:embed experiments.toml
var papers []byte

// The sources tie each cached result to the code that computed it. The other folders embed their own.
//
//go:embed main.go experiments.toml
var sources embed.FS

func main() {
	// The ballast is never touched. It keeps the collector from running every few megabytes, which
	// would take a worker's core while the heap is small.
	ballast := make([]byte, 48<<20)
	program := cli.Program{
		Catalogue: cli.Catalogue{Studies: experiments.Studies, Parts: experiments.Parts},
		Config:    papers,
		Sources:   sources,
	}
	code := program.Run(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(code)
}
