package admission

import (
	"cmp"
	"context"
	"math"
	"time"
	"unique"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// class is equal for gangs that any one snapshot rejects for the same reason.
type class struct {
	spec unique.Handle[string]
	// user is set only for a gang in line under a limit per user.
	user gangs.User
}

// classify tells a gang from other users' like gangs, if its queue does.
func (s *snapshot) classify(e *entry) {
	if e.class.user = (gangs.User{}); s.policy(e).LimitsUsers() {
		e.class.user = e.user
	}
}

// rejectionCache lets like gangs share one rejection. Room only shrinks during a cycle, so a rejection holds until a gang is evicted.
type rejectionCache map[rejectionKey]*classRejections

// rejectionKey tells the gangs of a class apart by the nodes that are closed to them.
type rejectionKey struct {
	class  class
	closed uint64
}

// classRejections has two rejections, because a booking treats the gangs that have a deadline otherwise than the rest.
type classRejections struct{ withDeadline, withoutDeadline *cachedRejection }

type cachedRejection struct {
	decision gangs.Decision
	blocked  bool
	// minRunTime is the shortest run time that the rejection holds for. A shorter gang might end in time for a booking.
	minRunTime time.Duration
	// last is for the like gangs to keep as their own.
	last lastRejection
}

func (r *classRejections) of(e *entry) **cachedRejection {
	if e.hasDeadline {
		return &r.withDeadline
	}
	return &r.withoutDeadline
}

// get returns the rejection of an earlier gang that holds for this gang too, or nil.
func (cache rejectionCache) get(e *entry, s *snapshot) *cachedRejection {
	if rejections := cache[rejectionKey{e.class, s.closedKey(e)}]; rejections != nil {
		if known := *rejections.of(e); known != nil && (known.minRunTime == math.MinInt64 || known.minRunTime <= s.bookedRunTime(e)) {
			return known
		}
	}
	return nil
}

// put remembers a result, if it is a rejection that holds for other gangs. Otherwise it returns nil.
func (cache rejectionCache) put(e *entry, r result, bs *bookings) *cachedRejection {
	// Whether a gang would delay a booking depends on its nodes, and those can depend on more than its class.
	ownNodes := r.booking != nil && (len(e.gang.Status.Memory.AvoidNodes) > 0 || e.dependsOnOtherPods)
	if r.Placement != nil || r.specific || ownNodes {
		return nil
	}
	key := rejectionKey{e.class, bs.closedKey(e)}
	rejection := &cachedRejection{decision: r.Decision, blocked: blocked(r.Reason), minRunTime: math.MinInt64}
	if r.booking == nil {
		cache[key] = &classRejections{rejection, rejection}
		return rejection
	}
	// A run time matters only by the bookings that it outlasts.
	for _, b := range bs.made {
		if until := b.EndBy.Sub(bs.clock.Now); b.Nodes != nil && until < bs.bookedRunTime(e) {
			rejection.minRunTime = max(rejection.minRunTime, until+1)
		}
	}
	cache[key] = cmp.Or(cache[key], &classRejections{})
	*cache[key].of(e) = rejection
	return rejection
}

// hasHistory reports whether a gang's past may make it fare otherwise than its class.
func (c *cycle) hasHistory(e *entry) bool {
	return e.reserved != nil || c.clock.Now.Before(e.mayEvictAt) || e.fault != nil || e.awaitsNodes || e.failedToStart || e.slow || e.keepsRoom ||
		(len(c.backfilledPast) > 0 && len(c.backfilledPast[e.gang.Spec.Job.UID]) > 0)
}

// decideOrRecall returns the cached rejection of a like gang, or the last of a gang that stays blocked. Otherwise it decides on the gang.
func (c *cycle) decideOrRecall(ctx context.Context, e *entry) gangs.Decision {
	cacheable := !c.hasHistory(e)
	if known := c.rejections.get(e, c.snapshot); known != nil && cacheable {
		e.lastRejection = known.last
		return known.decision
	}
	if cacheable && c.staysBlocked(e) && !c.renewalIsDue(e) {
		return gangs.Decision{Action: gangs.Wait, Reason: e.lastRejection.reason, Message: e.lastRejection.message}
	}
	e.lastRejection = lastRejection{}
	mode := evictVictims
	if e.proposed {
		mode = evictNobody
	}
	r := c.decide(ctx, e, mode)
	if r.Reason == v1.ReasonRoomBooked {
		r.booking.BeginHold(c.clock)
	}
	if len(r.victims) > 0 {
		clear(c.rejections)
		clear(c.blockedSizes)
	}
	if !cacheable {
		return r.Decision
	}
	if rejection := c.rejections.put(e, r, c.bookings); rejection != nil {
		c.noteBlocked(e, r, rejection)
	}
	return r.Decision
}

// front is how many waiting gangs have their outlook worked out in every cycle.
const front = 2 * maxForecast

// skipRejected skips the next gangs of a queue that are known to be blocked, and that already say so. It returns their number.
//
// It applies only behind the front of the line. Only the numbers in those gangs' messages could change, and the next full cycle renews them.
func (c *cycle) skipRejected(queue string) (skipped int32) {
	if len(c.waiting) < front || !c.clock.Now.Before(c.skipUntil) {
		return 0
	}
	skipped = c.lines.skipWhile(queue, func(e *entry) bool {
		if !e.reportedBlocked || c.hasHistory(e) {
			return false
		}
		known := c.rejections.get(e, c.snapshot)
		return (known != nil && known.blocked) || c.staysBlocked(e)
	})
	if skipped > 0 {
		c.skipped += skipped
		c.clock.WakeAt(c.skipUntil)
	}
	return skipped
}
