package admission

import (
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// accessAt returns what NodeReservations, the nodes' records and kept room mean for a gang that would start at an instant.
func (s *snapshot) accessAt(a *applicant, start time.Time) placement.Access {
	// To keep a replacement off a node could cost a running gang its attempt.
	_, runs := gangs.RunningSince(a.gang)
	access := placement.Access{Risk: s.standing.riskForSmall, Cautious: a.losesMuch()}
	if len(s.standing.suspect) > 0 {
		access.Avoided = append(access.Avoided, s.standing.suspect)
	}
	if access.Cautious && len(s.standing.onTrial) > 0 {
		access.Risk, access.Avoided = s.standing.risk, append(access.Avoided, s.standing.onTrial)
	}
	// A draft has been made with the same rule.
	if !runs && !a.needsSetAside && a.pinned == nil {
		access.Closed = s.setAsideFrom(a.entry)
	}
	for _, w := range s.windowsMet(a.entry, start) {
		switch {
		case w.IsFor(a.gang):
			access.Preferred = append(access.Preferred, w.Nodes)
		case runs && w.Start.Sub(start) > gangs.TimeToStop(a.gang):
			access.Avoided = append(access.Avoided, w.Nodes)
		default:
			access.Closed = append(access.Closed, w.Closure)
		}
	}
	if kept := a.gang.Status.KeptRoom; kept != nil {
		access.Preferred = append(access.Preferred, sets.New(kept.Placement.Nodes...).Delete(kept.FailedNode))
	}
	return access
}

// losesMuch reports whether one bad node would cost a gang more than one pod's work.
func (e *entry) losesMuch() bool {
	if e.extends != nil {
		e = e.extends
	}
	set := e.elastic()
	return e.gang.Spec.Unresumable || (set == nil && gangs.Size(e.gang) > 1) || (set != nil && (set.Elastic.Min > 1 || set.Elastic.Ranked))
}

// closedKey is equal for waiting gangs to which the same nodes are closed now.
func (s *snapshot) closedKey(e *entry) uint64 {
	return s.reservedFrom(e, s.now).Key() + s.setAsideFrom(e).Key()
}

// wakeForAccess has the clock wake when nodes open to some gang.
func (s *snapshot) wakeForAccess(clock *timing.Clock) {
	for _, w := range s.windows {
		if clock.Reached(w.Start) {
			clock.WakeAt(w.End)
		}
	}
	for _, node := range s.standing.setAside {
		clock.WakeAt(node.Until.Time)
	}
}
