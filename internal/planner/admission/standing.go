package admission

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// renewalsPerSecond sets how soon a rejection that still holds gets its numbers renewed. The first gangs in line get them at once,
// the next within a second, and so on.
const renewalsPerSecond = 4

// renewalAfter returns when the gang whose turn it is gets new numbers in a rejection that was made at an instant. The time is a whole
// second, so that one cycle serves many gangs.
func (c *cycle) renewalAfter(decidedAt time.Time) time.Time {
	ahead := len(c.waiting) + int(c.skipped)
	return decidedAt.Add(time.Duration(ahead/renewalsPerSecond) * time.Second).Truncate(time.Second)
}

// standingRejection is a rejection for lack of nodes, which lasts from cycle to cycle until a change could help the gang.
type standingRejection struct {
	result    result
	decidedAt time.Time
	// position is how far the room log has been read. candidates identifies the gangs that it could evict.
	position   int
	candidates uint64
	// closed identifies the nodes that were closed to the gang.
	closed uint64
	// The gang can't fit until the nodes have gained room for missing more members of shape. If shape is nil, it is a matter of how
	// several pod sets are packed, which any change may alter.
	shape   *placement.Shape
	missing int
	// counted is room that missing reckons with, in members by node. Other gangs may have taken it since.
	counted map[string]int
	// outdated says that the numbers in the message may have changed.
	outdated bool
}

// noteRejection keeps a rejection that depends on nothing but the nodes and the gang's candidates.
func (c *cycle) noteRejection(a *applicant, r result) {
	a.standing = nil
	if r.shortfall == nil || r.booking != nil || r.Placement != nil || r.Reason == v1.ReasonWouldPreempt || a.pinned != nil || c.hasHistory(a.entry) {
		return
	}
	a.standing = &standingRejection{result: r, decidedAt: c.clock.Now, position: c.roomLog.position(), closed: c.closedKey(a.entry), counted: map[string]int{}}
	if r.Reason == v1.ReasonNeverFits {
		return
	}
	candidates := c.evictor.candidatesFor(a)
	a.standing.candidates = candidates.fingerprint
	switch shortfall := r.shortfall; {
	case shortfall.Alone && !candidates.worthSearching():
		a.standing.shape, a.standing.missing = shortfall.Group.Shape, shortfall.Group.Count-shortfall.Placed
		for _, node := range shortfall.Nodes {
			a.standing.counted[node]++
		}
	case len(a.shapes) == 1:
		a.standing.shape, a.standing.missing = shortfall.Group.Shape, 1
	}
}

// stillRejected reports whether a gang's last rejection holds. It costs a look at each node that has changed since, and no more.
func (c *cycle) stillRejected(a *applicant) bool {
	standing := a.standing
	if standing == nil || c.hasHistory(a.entry) {
		return false
	}
	changes, known := c.roomLog.since(standing.position)
	standing.position = c.roomLog.position()
	// A rule between pods may be met or broken by a change anywhere.
	holds := known && standing.closed == c.closedKey(a.entry) && (len(changes) == 0 || (!standing.result.specific && !a.dependsOnOtherPods))
	if holds && standing.result.Reason != v1.ReasonNeverFits {
		candidates := c.evictor.candidatesFor(a)
		holds = candidates.fingerprint == standing.candidates && c.excess(a) == nil && !c.mayHelp(changes, a, candidates)
	}
	if holds && standing.outdated {
		holds = !c.clock.Reached(c.renewalAfter(standing.decidedAt))
	}
	if !holds {
		a.standing = nil
	}
	return holds
}

// mayHelp counts the room that some changes have given a gang, and reports whether that may be enough.
func (c *cycle) mayHelp(changes []nodeSummary, a *applicant, candidates *candidateSet) bool {
	standing, shape := a.standing, a.standing.shape
	if shape == nil {
		return len(changes) > 0
	}
	var evictable func(*corev1.Pod) bool
	if candidates.worthSearching() {
		evictable = func(pod *corev1.Pod) bool {
			key, labelled := gangs.KeyOfPod(pod)
			e := c.entries[key]
			return labelled && (e == nil || e.leaving() || candidates.reasons[e] != "")
		}
	}
	for _, on := range changes {
		if on.node == "" && a.hasDevices {
			return true
		}
		var gain int
		if on.nodeChanged || (on.devicesChanged && shape.HasDevices()) {
			gain = c.cluster.Gain(shape, on.node, nil, evictable)
		} else if len(on.left) > 0 {
			gain = c.cluster.Gain(shape, on.node, on.left, evictable)
		}
		if gain > 0 {
			standing.missing -= gain
			standing.counted[on.node] += gain
		}
		standing.outdated = standing.outdated || gain > 0 || on.nodeChanged || standing.result.shortfall.Placed > 0
	}
	if standing.missing <= 0 {
		c.discountTakenRoom(standing, evictable)
	}
	return standing.missing <= 0
}

// discountTakenRoom keeps the nodes that come free one after another, and that others take, from adding up to room for the gang.
func (c *cycle) discountTakenRoom(standing *standingRejection, evictable func(*corev1.Pod) bool) {
	for node, counted := range standing.counted {
		left := min(counted, c.cluster.Gain(standing.shape, node, nil, evictable))
		standing.missing += counted - left
		if standing.counted[node] = left; left == 0 {
			delete(standing.counted, node)
		}
	}
}
