package admission

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// A Deployment at its queue's limit deletes no old pod before a new pod is ready. So a new pod may start on the quota of an old pod
// that still runs. Only that one pod's quota is lent, so a queue is never more than one pod over its limit.

// replaced returns the running gang whose quota a Deployment's new pod may use, or nil.
func (s *snapshot) replaced(e *entry) *entry {
	if e.gang.Spec.Surge == nil {
		return nil
	}
	old := s.entries[types.NamespacedName{Namespace: e.key.Namespace, Name: e.gang.Spec.Surge.Replaces}]
	if old == nil || old.leaving() || old.current.removals > 0 || old.chargedTo.Queue != e.gang.Spec.Queue {
		return nil
	}
	return old
}

// queueExcess returns the limit that a gang would take one of its queues past, or nil.
func (s *snapshot) queueExcess(a *applicant) *quota.Excess {
	if old := s.replaced(a.entry); old != nil {
		s.usage.Remove(old.chargedTo, old.charge)
		defer s.usage.Add(old.chargedTo, old.charge)
	}
	return s.usage.Excess(s.policy(a.entry), a.payer(), a.demand)
}

// endOverdueSurges evicts a new pod that has kept its queue over a limit for too long. That is the last one that was admitted under the limit.
func (s *snapshot) endOverdueSurges(clock *timing.Clock) {
	admittedAt := func(e *entry) time.Time { return gangs.LastAttempt(e.gang).AdmittedAt.Time }
	latest := map[quota.Payer]*entry{}
	for e := range s.surging {
		if last := latest[e.chargedTo]; s.replaced(e) != nil && (last == nil || admittedAt(e).After(admittedAt(last))) {
			latest[e.chargedTo] = e
		}
	}
	latestOfQueue := map[string]time.Time{}
	for payer, e := range latest {
		if admittedAt(e).After(latestOfQueue[payer.Queue]) {
			latestOfQueue[payer.Queue] = admittedAt(e)
		}
	}
	for _, e := range latest {
		seconds := e.gang.Spec.Surge.Seconds
		if e.leaving() || s.policy(e) == nil || !clock.Reached(admittedAt(e).Add(time.Duration(seconds)*time.Second)) {
			continue
		}
		s.usage.Remove(e.chargedTo, e.charge)
		excess := s.usage.Excess(s.policy(e), e.chargedTo, e.charge)
		if s.usage.Add(e.chargedTo, e.charge); excess != nil && (excess.PerUser || admittedAt(e).Equal(latestOfQueue[e.chargedTo.Queue])) {
			// In a rollout that is stuck, the pod that came last may be the replacement of an old pod, and the only one that works.
			victim := e
			if other := s.replaced(e); s.isReady(e) && !s.isReady(other) {
				victim = other
			}
			s.post(victim, gangs.Decision{Action: gangs.Evict, Reason: v1.ReasonSurgeExpired, Message: fmt.Sprintf(
				"its rollout has kept queue %s over its limit of %s for %s; the other pod goes on", excess.Queue, excess.FlavorResource, phrase.Seconds(seconds))})
		}
	}
}

func (s *snapshot) isReady(e *entry) bool {
	return slices.ContainsFunc(s.members[e.key].UnsortedList(), func(member *knownPod) bool { return podutil.IsPodReady(member.pod) })
}
