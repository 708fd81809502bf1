package lifecycle

import (
	"fmt"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// Extended reports whether a deadline has been raised or removed.
func Extended(before, after *v1.Limit) bool {
	return before != nil && (after == nil || after.Value > before.Value)
}

// LimitExtension handles a running gang whose deadline was extended. For each waiting gang whose booking counts on the old deadline,
// it records that deadline in the running gang's status, so that the waiting gang may still evict at that time. It returns an Event
// for the job's owner, or nil if no booking counts on an old deadline.
func LimitExtension(gang *v1.Gang, old v1.Limit, waiting []*v1.Gang) *Event {
	passed, earliest := &gang.Status.Memory.Passed, (*int32)(nil)
	for _, other := range waiting {
		at := slices.IndexFunc(*passed, func(terms v1.Passing) bool {
			return terms.UID == other.Spec.Job.UID && terms.Attempts == other.Status.Attempts
		})
		if at < 0 && countsOn(other, gang) {
			at, *passed = len(*passed), append(*passed, v1.Passing{UID: other.Spec.Job.UID, Attempts: other.Status.Attempts, DeadlineSeconds: &old.Value})
		}
		if at < 0 {
			continue
		}
		if kept := (*passed)[at].DeadlineSeconds; kept != nil && (earliest == nil || *kept < *earliest) {
			earliest = kept
		}
	}
	if earliest == nil {
		return nil
	}
	return &Event{Warning: true, Cause: Cause{v1.ReasonExtensionLimited, fmt.Sprintf(
		"a waiting gang's booking counts on the old deadline of %s; past that, the job runs only until that gang needs its room, and is then requeued at no cost",
		phrase.Seconds(*earliest))}}
}

// countsOn reports whether a waiting gang has booked a running gang's nodes, or is first in line for quota that the running gang uses.
func countsOn(waiting, running *v1.Gang) bool {
	if waiting.Spec.Queue == running.Spec.Queue && waiting.Spec.Priority < running.Spec.Priority {
		return false
	}
	outlook := &waiting.Status.Outlook
	if outlook.Booking != nil && slices.ContainsFunc(outlook.Booking.Nodes, func(node string) bool { return slices.Contains(running.Status.Placement.Nodes, node) }) {
		return true
	}
	return outlook.Position == 1 && (outlook.Booking == nil || waiting.Status.Reason == v1.ReasonQueueFull) && rootQueue(waiting) == rootQueue(running)
}

func rootQueue(gang *v1.Gang) string {
	if above := gang.Status.Memory.QueuesAbove; len(above) > 0 {
		return above[len(above)-1]
	}
	return gang.Spec.Queue
}
