// Package console writes messages and progress: a bar on a terminal, and plain lines otherwise.
package console

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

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

// Some lists the first few of some names.
func Some(names []string) string {
	const shown = 5
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Duration gives some nanoseconds in the largest unit of which there are two. It takes a float,
// since a time.Duration ends at 292 years.
func Duration(nanoseconds float64) string {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"years", 365 * day}, {"days", day}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}} {
		if count := nanoseconds / float64(unit.size); count >= 2 {
			return fmt.Sprintf("%.0f %s", count, unit.name)
		}
	}
	return "a second"
}
