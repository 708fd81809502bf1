package admission

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Decisions carries decisions from the planner to the gang reconciler. It is safe for concurrent use.
// It holds only what is on its way to the API server, so a crash loses nothing.
type Decisions struct {
	mu     sync.Mutex
	byGang map[types.NamespacedName]gangs.Decision
	notify func(types.NamespacedName)
}

// NewDecisions returns an empty set.
func NewDecisions() *Decisions {
	return &Decisions{byGang: map[types.NamespacedName]gangs.Decision{}, notify: func(types.NamespacedName) {}}
}

// Subscribe has notify called for each decision, including those already posted. It may call For, and must not block.
func (d *Decisions) Subscribe(notify func(types.NamespacedName)) {
	d.mu.Lock()
	d.notify = notify
	posted := slices.Collect(maps.Keys(d.byGang))
	d.mu.Unlock()
	for _, key := range posted {
		notify(key)
	}
}

// For returns the decision that applies to a version of a Gang, or the zero Decision.
func (d *Decisions) For(gang *v1.Gang) gangs.Decision {
	d.mu.Lock()
	defer d.mu.Unlock()
	if decision := d.byGang[gangs.Key(gang)]; decision.AppliesTo(gang) {
		return decision
	}
	return gangs.Decision{}
}

func (d *Decisions) post(key types.NamespacedName, decision gangs.Decision) {
	d.mu.Lock()
	d.byGang[key] = decision
	notify := d.notify
	d.mu.Unlock()
	notify(key)
}

func (d *Decisions) withdraw(key types.NamespacedName) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.byGang, key)
}

// post hands a decision to the gang reconciler, and assumes it in the snapshot. The planner never waits for a write.
func (s *snapshot) post(e *entry, decision gangs.Decision) {
	e.posted = decision.On(e.gang)
	if !e.proposed {
		s.decisions.post(e.key, e.posted)
	}
	s.sync(e)
}

// renewDecision follows a change to a Gang. It drops a decision that has been
// stored or overtaken, and ties one that still stands to the new version.
func (s *snapshot) renewDecision(e *entry) {
	gang, decision := e.gang, e.posted
	var stands bool
	switch decision.Action {
	case gangs.Admit:
		// After a gap in the watch, the attempt may have come and gone.
		if stands = gang.Status.Attempts == decision.Attempts(); !stands && e.inLine {
			s.changed = true
		}
	case gangs.Wait:
		if stands = decision.AppliesTo(gang); !stands && (gang.Status.Reason != decision.Reason || gang.Status.Message != decision.Message) {
			s.changed = true
		}
	case gangs.Evict:
		stands = decision.AppliesTo(gang) && (e.keepsPods || (e.keepsRoom && !e.inLine) || (e.active && (!gang.Spec.Unresumable || decision.Compulsory)))
	case gangs.Replan, gangs.Unplaceable, gangs.Resize:
		stands = decision.AppliesTo(gang) && e.active
	case gangs.Undecided:
	}
	switch {
	case !stands:
		e.posted = gangs.Decision{}
		s.decisions.withdraw(e.key)
	case !decision.AppliesTo(gang):
		s.post(e, decision)
	}
}
