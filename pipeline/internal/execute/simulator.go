package execute

import (
	"sync"

	"esrepro/experiments/model"
)

// recent remembers the last few simulators. A run of a few large cells then makes each only once
// for planning, simulating and reducing, while a run of many does not hoard their tables.
type recent struct {
	mu    sync.Mutex
	slots [4]struct {
		cell string
		get  func() (model.Simulator, error)
	}
	next int
}

// Simulator returns the simulator of the cell with an ID.
func (r *Runner) Simulator(id string) (model.Simulator, error) {
	c := r.cell(id)
	return r.simulators.find(id, func() (model.Simulator, error) { return c.study.Simulator(c.params) })()
}

func (r *recent) find(cell string, build func() (model.Simulator, error)) func() (model.Simulator, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, slot := range r.slots {
		if slot.cell == cell {
			return slot.get
		}
	}
	slot := &r.slots[r.next%len(r.slots)]
	r.next++
	slot.cell, slot.get = cell, sync.OnceValues(build)
	return slot.get
}
