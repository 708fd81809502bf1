package admission

import (
	"maps"
	"math"
	"slices"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// In a long line, hardly two gangs may be alike. But what blocks a gang also blocks those that only ask for more. So behind the front
// of the line, such gangs are not tried, until their messages are due for renewal.

// size holds the number of pods in each of a gang's pod sets, and the amounts that each pod asks for.
type size []int64

// sizeOf splits a gang's spec into its size, and a digest of the rest. It leaves out the fields that only tell a gang from its like.
func sizeOf(gang *v1.Gang) (amounts size, rest unique.Handle[string]) {
	takeOut := func(list corev1.ResourceList) corev1.ResourceList {
		signs := make(corev1.ResourceList, len(list))
		for _, name := range slices.Sorted(maps.Keys(list)) {
			amount := list[name]
			amounts, signs[name] = append(amounts, amount.MilliValue()), *resource.NewQuantity(int64(amount.Sign()), resource.DecimalSI)
		}
		return signs
	}
	spec := gang.Spec
	spec.Job, spec.QueuedAt, spec.Seniority, spec.Fingerprint, spec.Submitter = v1.JobReference{}, metav1.MicroTime{}, 0, "", ""
	spec.PodSets = slices.Clone(spec.PodSets)
	for i := range spec.PodSets {
		set := &spec.PodSets[i]
		amounts, set.Count = append(amounts, int64(set.Count)), min(1, set.Count)
		set.Requests, set.Labels = takeOut(set.Requests), nil // A rejection that depends on labels is specific, and so is not cached.
		if set.Quota != nil {
			set.Quota = new(*set.Quota)
			set.Quota.Limits = takeOut(set.Quota.Limits)
		}
	}
	return amounts, unique.Make(gangs.Digest(gang.Namespace, spec))
}

// covers compares the sizes of two gangs whose specs are otherwise equal.
func (s size) covers(other size) bool {
	for i, amount := range s {
		if amount < other[i] {
			return false
		}
	}
	return true
}

// blockedSize is the size of a gang that was found to be blocked in this cycle.
type blockedSize struct {
	size
	// booked says that a booking was in the way. The size then holds only for a gang that the bookings would treat no better: one that
	// also has a deadline or none, runs for at least minRunTime, and has less than maxShare of the cluster.
	booked, hasDeadline bool
	minRunTime          time.Duration
	maxShare            float64
}

// maxBlockedSizes bounds the sizes that a gang is compared with. Few are needed, as none of them covers another.
const maxBlockedSizes = 64

// lastRejection is the outcome of the last turn in which a gang was tried, if it was blocked.
type lastRejection struct {
	reason    v1.Reason
	message   string
	decidedAt time.Time
	// revision is the snapshot's then. closed identifies the nodes that were closed to the gang.
	revision int
	closed   uint64
}

func (e *entry) sizeKey(closed uint64) rejectionKey {
	return rejectionKey{class{e.sizeless, e.class.user}, closed}
}

// noteBlocked keeps a rejection that holds for like gangs, so that larger gangs need not be tried either.
func (c *cycle) noteBlocked(e *entry, r result, rejection *cachedRejection) {
	// A larger gang may be allowed onto the nodes that are set aside, or be admitted for an autoscaler to see.
	if !rejection.blocked || (c.policy(e).Capacity == v1.CapacityAutoscaled && !atLimit(r.Reason)) ||
		slices.ContainsFunc(c.choicesOf(e).applicants, func(a *applicant) bool { return a.needsSetAside }) {
		return
	}
	e.lastRejection = lastRejection{r.Reason, r.Message, c.clock.Now, c.revision, c.closedKey(e)}
	rejection.last = e.lastRejection
	noted := blockedSize{size: e.size, booked: r.booking != nil, hasDeadline: e.hasDeadline, minRunTime: rejection.minRunTime, maxShare: math.Inf(1)}
	for _, b := range c.bookings.made {
		if noted.booked && b.LendsToLarge() {
			noted.maxShare = min(noted.maxShare, c.share(b.owner.total)/2)
		}
	}
	key := e.sizeKey(e.lastRejection.closed)
	known := c.blockedSizes[key]
	if !noted.booked {
		known = slices.DeleteFunc(known, func(other blockedSize) bool { return other.covers(e.size) })
	}
	if len(known) < maxBlockedSizes && !c.isLargerThan(e, known) {
		known = append(known, noted)
	}
	c.blockedSizes[key] = known
}

// staysBlocked reports whether a gang behind the front of the line was blocked before, and is no smaller than one that is blocked now.
func (c *cycle) staysBlocked(e *entry) bool {
	last := &e.lastRejection
	return last.reason != "" && len(c.waiting) >= front && last.closed == c.closedKey(e) && c.isLargerThan(e, c.blockedSizes[e.sizeKey(last.closed)])
}

func (c *cycle) isLargerThan(e *entry, known []blockedSize) bool {
	for i := range known {
		other := &known[i]
		if e.size.covers(other.size) && (!other.booked ||
			(other.hasDeadline == e.hasDeadline && other.minRunTime <= c.bookedRunTime(e) && (math.IsInf(other.maxShare, 1) || c.share(e.total) < other.maxShare))) {
			return true
		}
	}
	return false
}

// renewalIsDue reports whether the numbers in a gang's last rejection are to be worked out again.
func (c *cycle) renewalIsDue(e *entry) bool {
	return e.lastRejection.revision != c.revision && c.clock.Reached(c.renewalAfter(e.lastRejection.decidedAt))
}
