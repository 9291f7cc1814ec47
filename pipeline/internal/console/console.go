// Package console writes messages and progress: a bar on a terminal, and plain lines otherwise.
package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// interval is the least time between two plain lines of progress.
const interval = 10 * time.Second

// A Console is safe for concurrent use.
type Console struct {
	mu  sync.Mutex
	out io.Writer // the stream, or the bar that is being drawn on it
}

// New returns a console on a stream.
func New(out io.Writer) *Console { return &Console{out: out} }

// Printf writes one line.
func (c *Console) Printf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintf(c.out, format+"\n", args...)
}

// Progress shows how much of some total cost is done, with the time left, until stop is called.
func (c *Console) Progress(label string, total float64) (advance func(cost float64), stop func()) {
	const steps = 10_000
	show, stop := c.display(label, steps)
	var mu sync.Mutex
	var done float64
	return func(cost float64) {
		mu.Lock()
		defer mu.Unlock()
		done += cost
		show(min(int64(steps*done/total), steps-1))
	}, stop
}

func (c *Console) display(label string, steps int64) (show func(step int64), stop func()) {
	if file, ok := c.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bars := mpb.New(mpb.WithOutput(file), mpb.WithWidth(40))
		bar := bars.AddBar(steps,
			mpb.PrependDecorators(decor.Name(label)),
			mpb.AppendDecorators(decor.Percentage(), decor.Name("  ETA "), decor.AverageETA(decor.ET_STYLE_GO)))
		c.redirect(bars)
		return bar.SetCurrent, func() {
			bar.Abort(true)
			bars.Wait()
			c.redirect(file)
		}
	}
	start, last := time.Now(), time.Now()
	return func(step int64) {
		if step > 0 && time.Since(last) >= interval {
			last = time.Now()
			left := time.Duration(float64(time.Since(start)) * float64(steps-step) / float64(step))
			c.Printf("%s: %d%%, about %v left", label, 100*step/steps, left.Round(time.Second))
		}
	}, func() {}
}

func (c *Console) redirect(out io.Writer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.out = out
}

// Some lists the first few of some names.
func Some(names []string) string {
	const shown = 5
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
