package admission

import (
	"cmp"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// departureLag is how long the pods of a deleted Gang are taken to be leaving. They go first, but their
// watch may lag, and nobody must be evicted for their room meanwhile. Pods that were released do stay.
const departureLag = 10 * time.Second

// departure is a deleted Gang whose pods have not been seen to go.
type departure struct {
	holding
	noticed time.Time
}

func (p *Planner) noteDeparture(e *entry) {
	if len(p.members[e.key]) > 0 {
		p.departed[e.key] = &departure{holding: holding{entry: &entry{key: e.key, gang: &v1.Gang{}}}}
	}
}

func (p *pass) forgetDepartures() {
	for key, d := range p.departed {
		d.noticed = cmp.Or(d.noticed, p.now)
		if len(p.members[key]) == 0 || p.reached(d.noticed.Add(departureLag)) {
			delete(p.departed, key)
		}
	}
}
