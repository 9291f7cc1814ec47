// Audit tests the error bars and the exact errors of every study on random valid cells, extremes
// included. `make audit` runs it, and it exits 1 if any is false, or if a cell fails or hangs.
// An interrupt sums up the cells that are done.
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
	flag.DurationVar(&a.period, "time", 10*time.Minute, "start no cell after this time; 0 runs them all")
	flag.DurationVar(&a.patience, "patience", 2*time.Minute, "stop a cell after this time, and count it as a fault")
	verbose := flag.Bool("v", false, "print each cell as it ends, with its time and its greatest gaps")
	only := flag.String("study", "", "audit only the studies whose names start so")
	flag.Parse()
	for _, f := range families {
		if strings.HasPrefix(f.study.Name, *only) {
			a.families = append(a.families, f)
		}
	}
	if *verbose {
		a.report = func(o outcome) { fmt.Fprintln(os.Stderr, o) }
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	outcomes := a.run(ctx)
	stop()
	if faults := summarize(os.Stdout, outcomes); len(faults) > 0 {
		fmt.Printf("\n%s\n", strings.Join(faults, "\n"))
		os.Exit(1)
	}
}
