package console

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// Plain lines of progress come after a tenth of the time so far, within these bounds.
const minInterval, maxInterval = 10 * time.Second, 10 * time.Minute

// A Meter shows how much of some work is done, and the time left. It goes on showing while nothing
// finishes, so that a long piece of work does not look like a hang.
type Meter struct {
	console *Console
	label   string
	stop    func() // nil until there is work

	mu          sync.Mutex
	done, left  float64
	start, last time.Time // of the work, and of its latest advance
}

// Meter returns a meter that shows nothing before Expect.
func (c *Console) Meter(label string) *Meter { return &Meter{console: c, label: label} }

// Progress is a meter of a known total.
func (c *Console) Progress(label string, total float64) (advance func(cost float64), stop func()) {
	m := c.Meter(label)
	m.Expect(total)
	return m.Advance, m.Stop
}

// Expect sets the cost of the work that is left.
func (m *Meter) Expect(left float64) {
	m.mu.Lock()
	m.left = left
	m.mu.Unlock()
	if m.stop != nil {
		return
	}
	m.start = time.Now()
	if m.stop = m.drawBar(); m.stop == nil {
		m.stop = m.repeat(func(elapsed time.Duration) time.Duration {
			if elapsed > 0 {
				m.console.Printf("%s: %v", m.label, m)
			}
			return min(max(elapsed/10, minInterval), maxInterval)
		})
	}
}

// Advance counts some cost as done. It is safe for concurrent use.
func (m *Meter) Advance(cost float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done, m.left, m.last = m.done+cost, max(m.left-cost, 0), time.Now()
}

// Stop ends the display.
func (m *Meter) Stop() {
	if m.stop != nil {
		m.stop()
	}
}

func (m *Meter) fraction() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return min(m.done/max(m.done+m.left, 1), 0.999)
}

func (m *Meter) String() string {
	percent := int(100 * m.fraction())
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.done == 0 {
		return "nothing has finished yet, after " + Duration(float64(time.Since(m.start)))
	}
	left := float64(m.last.Sub(m.start)) * m.left / m.done
	if waited := float64(time.Since(m.last)); waited < left {
		return fmt.Sprintf("%d%%, about %s left", percent, Duration(left-waited))
	}
	return fmt.Sprintf("%d%% after %s", percent, Duration(float64(time.Since(m.start))))
}

// drawBar returns nil unless the console is a terminal on which no other bar is being drawn.
func (m *Meter) drawBar() (stop func()) {
	const steps, refresh = 1000, 150 * time.Millisecond
	c := m.console
	c.mu.Lock()
	defer c.mu.Unlock()
	terminal, ok := c.out.(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		return nil
	}
	bars := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(40), mpb.WithRefreshRate(refresh))
	bar := bars.AddBar(steps,
		mpb.PrependDecorators(decor.Name(m.label)),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return m.String() })))
	c.out = bars
	stopMoving := m.repeat(func(time.Duration) time.Duration {
		bar.SetCurrent(int64(steps * m.fraction()))
		return refresh
	})
	return func() {
		stopMoving()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.out = terminal
		bar.Abort(true)
		bars.Wait()
	}
}

// repeat calls show at once, and again after each pause that it returns.
func (m *Meter) repeat(show func(elapsed time.Duration) (pause time.Duration)) (stop func()) {
	stopped, pause := make(chan struct{}), show(0)
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(pause):
				pause = show(time.Since(m.start))
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
