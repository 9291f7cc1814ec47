// Audit tests the error bars and the exact errors of every study on random valid cells, extremes
// included. `make audit` runs it, and it exits 1 if any is false.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"time"
)

func main() {
	var a audit
	flag.IntVar(&a.cells, "cells", 3000, "random cells in all")
	flag.Uint64Var(&a.seed, "seed", 1, "picks the cells and their streams")
	flag.IntVar(&a.jobs, "j", runtime.GOMAXPROCS(0), "workers")
	flag.DurationVar(&a.budget, "budget", time.Second, "leave out a simulation whose first chunk is predicted to take longer")
	only := flag.String("study", "", "audit only the studies whose names start so")
	flag.Parse()
	for _, f := range families {
		if strings.HasPrefix(f.study.Name, *only) {
			a.families = append(a.families, f)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	outcomes, err := a.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "audit:", err)
		os.Exit(1)
	}
	if faults := summarize(os.Stdout, outcomes); len(faults) > 0 {
		fmt.Printf("\n%s\n", strings.Join(faults, "\n"))
		os.Exit(1)
	}
}
