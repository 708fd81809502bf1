package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const aftermath = "it did not outlive the loss of a member to a drain or a lost node; this costs no retry"

// classify returns the pod failures that are the job's fault. If other pod failures are not its fault, the excuse
// is the first cause found for them.
func (s *step) classify(podFailures []podFailure) (blamed []podFailure, excuse *Cause) {
	disrupted, early := false, s.earlyRestarts()
	for _, m := range podFailures {
		if cause := s.disruption(m.Member); cause != nil {
			excuse, disrupted = cmp.Or(excuse, cause), disrupted || !m.Rejected
			continue
		}
		if m.FailureAction == IgnoreFailure {
			excuse = cmp.Or(excuse, &Cause{v1.ReasonDisrupted, describePodFailure(m.Member) + "; the job's failure policy ignores this"})
			continue
		}
		if !s.terminal(m) && s.limits.OnPodFailure != v1.RequeueGang {
			if m.FailureAction == RetryInPart && s.limits.OnPodFailure == v1.FollowOperator {
				continue
			}
			if early(m.Member) {
				m.failures, m.restarts = m.failures-m.restarts, 0
			}
		}
		if m.failures > 0 {
			blamed = append(blamed, m)
		}
	}
	// While a member's node is down, every other failure is attributed to that node.
	if onLostNode := s.find(s.onLostNode); onLostNode != nil {
		excuse, blamed, disrupted = new(nodeLostCause(onLostNode)), nil, true
	}
	if disrupted {
		s.memory.DisruptedAt = stamp(s.Now)
	}
	if s.inAftermath() {
		excuse, blamed = cmp.Or(excuse, &Cause{v1.ReasonDisrupted, aftermath}), nil
	}
	return blamed, excuse
}

// inAftermath reports whether a member was disrupted a moment ago, or a disrupted member is still terminating. The other members
// often crash during that time.
func (s *step) inAftermath() bool {
	at := s.memory.DisruptedAt
	return at != nil && (s.Now.Sub(at.Time) < failureGap || s.find(func(m *Member) bool { return (s.draining(m) || s.shed(m)) && m.live() }) != nil)
}

func (s *step) draining(m *Member) bool {
	return s.current(m) && m.killed() && m.lost() && s.disruption(m) != nil
}

// prolongAftermath makes the aftermath of a drain last until a moment after the drained pod is gone.
func (s *step) prolongAftermath() {
	if s.memory.DisruptedAt != nil && s.find(func(m *Member) bool { return m.Gone && s.draining(m) }) != nil {
		s.memory.DisruptedAt = stamp(s.Now)
	}
}

// disruption returns the cause of a member's failure if the cluster caused the failure. Otherwise it returns nil.
func (s *step) disruption(m *Member) *Cause {
	switch {
	case m.Rejected:
		return &Cause{v1.ReasonNotStarted, describeRejection(m) + noRetrySpent}
	case s.Node(m.Node).lost():
		return new(nodeLostCause(m))
	case s.justReturned(m.Node):
		return &Cause{v1.ReasonNodeLost, fmt.Sprintf("pod %s did not survive the outage of node %s; this costs no retry", m.Name, m.Node)}
	case m.Disruption != "" && m.lost():
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("pod %s was taken off node %s (%s); this costs no retry", m.Name, m.Node, m.Disruption)}
	case m.killed() && s.Node(m.Node) == NodeRetiring:
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("pod %s was drained from node %s; this costs no retry", m.Name, m.Node)}
	case s.surplus(m):
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("pod %s was deleted as one too many; this costs no retry", m.Name)}
	default:
		return nil
	}
}

// longestWarmUp limits how long a member that is running but not ready excuses the restarts of other members. The unready member may
// itself be waiting for the others, and a job that always crashes must eventually fail.
const longestWarmUp = time.Hour

// earlyRestarts returns a function that reports whether a member restarted while another member was still starting.
func (s *step) earlyRestarts() func(*Member) bool {
	starting := s.all(func(m *Member) bool {
		return s.present(m) && m.live() && !m.Ready && !m.Crashing && (m.RanAt.IsZero() || s.Now.Sub(m.RanAt) < longestWarmUp)
	})
	awaited := !s.Job.SequentialPods && !s.gang.Spec.Unresumable && s.lackingOf(s.present, atOnce) > 0
	// A kubelet counts a restart only after its back-off. The other members may be ready by then, so compare the exit time too.
	var allReady time.Time
	for _, m := range s.all(func(m *Member) bool { return s.ready(m) && !m.Crashing }) {
		allReady = latest(allReady, stamp(m.ReadyAt))
	}
	return func(m *Member) bool {
		return awaited || slices.ContainsFunc(starting, func(other *Member) bool { return other != m }) ||
			(!m.Exit.At.IsZero() && m.Exit.At.Before(allReady) && !allReady.Equal(m.ReadyAt))
	}
}

// excuseGap returns a cause if an assignment on a drained or lost node has no pod. Otherwise it returns nil. Such a gap is the only
// trace of a pod that was removed from its node while no manager was running.
func (s *step) excuseGap() *Cause {
	watchedStart := s.status.Phase == v1.GangStarting && !gangs.LastAttempt(s.gang).AdmittedAt.Time.Before(s.ManagerStart)
	assigned := func(m *Member) bool { return s.current(m) && m.bound() }
	if watchedStart || s.Job.SequentialPods || s.lacking(assigned) == 0 {
		return nil // If an assignment is empty, its pod has yet to be bound or has finished its work.
	}
	taken := map[gangs.Assignment]int{}
	for _, m := range s.all(assigned) {
		taken[m.assignment()]++
	}
	_, gaps := gangs.Split(gangs.Assignments(s.status.Placement), taken)
	if i := slices.IndexFunc(gaps, func(gap gangs.Assignment) bool { return s.Node(gap.Node) != NodeHealthy }); i >= 0 {
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("a pod is missing from node %s, which is drained or lost; this costs no retry", gaps[i].Node)}
	}
	return nil
}

// noteUnseenDisruption begins the aftermath of a disruption that this manager has not seen. A replacement pod soon fills the gap,
// often before the job's operator or its other members have reacted to the loss.
func (s *step) noteUnseenDisruption() {
	if at := s.memory.DisruptedAt; (at == nil || at.Time.Before(s.ManagerStart)) && s.excuseGap() != nil {
		s.memory.DisruptedAt = stamp(s.Now)
	}
}

// justReturned reports whether a node became ready again a moment ago, during this attempt. After a reboot, a kubelet reports that
// its node is ready before it reports the dead pods.
func (s *step) justReturned(node string) bool {
	since := s.ReadySince(node)
	return since.After(gangs.LastAttempt(s.gang).AdmittedAt.Time) && s.Now.Sub(since) < refundWindow
}
