package admission

import (
	"context"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Propose puts a gang in line before it is stored, and returns the first decision on it, so that one write
// can both create and admit it. It keeps its place, or its room, until it is stored or retracted.
func (l *Loop) Propose(ctx context.Context, gang *v1.Gang) gangs.Decision {
	answer := make(chan gangs.Decision, 1)
	gang = gang.DeepCopy()
	l.submit(&l.changes, func() {
		if e := l.planner.propose(gang); e != nil {
			l.proposers = append(l.proposers, func() { answer <- e.posted })
		} else {
			close(answer)
		}
	})
	select {
	case decision := <-answer:
		return decision
	case <-ctx.Done():
		return gangs.Decision{}
	}
}

// Retract forgets a gang that was proposed and will not be stored. It leaves any other alone.
func (l *Loop) Retract(key types.NamespacedName) {
	l.submit(&l.changes, func() { l.planner.retract(key) })
}

// propose returns nil if the gang is known, as after a write whose outcome is in doubt.
func (p *Planner) propose(gang *v1.Gang) *entry {
	key := gangs.Key(gang)
	if p.entries[key] != nil {
		return nil
	}
	gang.UID = gang.Spec.Job.UID // It has none yet, and the line breaks ties by it.
	p.SetGang(gang)
	p.entries[key].proposed = true
	return p.entries[key]
}

func (p *Planner) retract(key types.NamespacedName) {
	if e := p.entries[key]; e != nil && e.proposed {
		p.RemoveGang(e.gang)
	}
}
