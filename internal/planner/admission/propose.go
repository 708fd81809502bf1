package admission

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// proposalPatience is how long a new Gang waits for its first decision before it is stored without one.
const proposalPatience = 250 * time.Millisecond

// Propose puts a gang in line before its Gang is stored, and returns the planner's first decision on the gang. One write can then both
// create and admit the Gang. The gang keeps its place in line, or its room, until it is stored or retracted.
//
// The caller also enforces deadlines, so it must never be held up for long. If the planner is busy, the decision is Undecided.
func (l *Loop) Propose(ctx context.Context, gang *v1.Gang) gangs.Decision {
	_, started := l.CycleAge()
	if busy := l.busySince.Load(); !started || (busy != nil && l.clock.Since(*busy) > proposalPatience) {
		return gangs.Decision{}
	}
	ctx, cancel := context.WithTimeout(ctx, proposalPatience)
	defer cancel()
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

// Retract forgets a proposed gang that will not be stored. It does nothing to any other gang.
func (l *Loop) Retract(key types.NamespacedName) {
	l.submit(&l.changes, func() { l.planner.retract(key) })
}

// propose adds a proposed gang, and returns its entry. It returns nil if the planner already knows the gang, as after a write whose
// outcome is unknown.
func (p *Planner) propose(gang *v1.Gang) *entry {
	key := gangs.Key(gang)
	if p.entries[key] != nil {
		return nil
	}
	gang.UID = gang.Spec.Job.UID // The Gang has no UID yet, and the line breaks ties by UID.
	p.SetGang(gang)
	p.entries[key].proposed = true
	return p.entries[key]
}

func (p *Planner) retract(key types.NamespacedName) {
	if e := p.entries[key]; e != nil && e.proposed {
		p.RemoveGang(e.gang)
	}
}
