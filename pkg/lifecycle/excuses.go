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

// classify returns the pod failures that the job is to blame for, and the first excuse for any other.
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
	// Whatever else fails while a member's node is down is put down to that.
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

// inAftermath reports whether a member was disrupted a moment ago, or is still on its way out. Its peers often crash then.
func (s *step) inAftermath() bool {
	at := s.memory.DisruptedAt
	return at != nil && (s.Now.Sub(at.Time) < incidentSpan || s.find(func(m *Member) bool { return s.draining(m) && m.live() }) != nil)
}

func (s *step) draining(m *Member) bool {
	return s.current(m) && m.killed() && m.lost() && s.disruption(m) != nil
}

// prolongAftermath has the aftermath of a drain last until a moment after the pod has gone.
func (s *step) prolongAftermath() {
	if s.memory.DisruptedAt != nil && s.find(func(m *Member) bool { return m.Gone && s.draining(m) }) != nil {
		s.memory.DisruptedAt = stamp(s.Now)
	}
}

// disruption returns how the cluster, and not the job, caused a member's pod failure, or nil.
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
	default:
		return nil
	}
}

// longestWarmUp bounds how long a member that runs a container, and is not ready, excuses the restarts
// of others. It may be waiting for them, and a job that always crashes must come to an end.
const longestWarmUp = time.Hour

// earlyRestarts returns a test of whether a member restarted while another was still starting.
func (s *step) earlyRestarts() func(*Member) bool {
	starting := s.all(func(m *Member) bool {
		return s.present(m) && m.live() && !m.Ready && !m.Crashing && (m.RanAt.IsZero() || s.Now.Sub(m.RanAt) < longestWarmUp)
	})
	awaited := !s.Job.SequentialPods && !s.gang.Spec.Unresumable && s.lackingOf(s.present, atOnce) > 0
	// A kubelet counts a restart only after its back-off, by when the others may be ready.
	var allReady time.Time
	for _, m := range s.all(func(m *Member) bool { return s.ready(m) && !m.Crashing }) {
		allReady = latest(allReady, stamp(m.ReadyAt))
	}
	return func(m *Member) bool {
		return awaited || slices.ContainsFunc(starting, func(other *Member) bool { return other != m }) ||
			(!m.Exit.At.IsZero() && m.Exit.At.Before(allReady) && !allReady.Equal(m.ReadyAt))
	}
}

// excuseGap returns a cause if an assignment is empty on a node that is drained or lost, or else nil.
// That is all there is to see of a pod that was taken off it while no manager ran.
func (s *step) excuseGap() *Cause {
	watchedStart := s.status.Phase == v1.GangStarting && !gangs.LastAttempt(s.gang).AdmittedAt.Time.Before(s.ManagerStart)
	assigned := func(m *Member) bool { return s.current(m) && m.bound() }
	if watchedStart || s.Job.SequentialPods || s.lacking(assigned) == 0 {
		return nil // Any empty assignment's pod is yet to come, or has done its work.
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

// justReturned reports whether a node came back a moment ago, during this
// attempt. After a reboot a kubelet reports its node first, and then its dead pods.
func (s *step) justReturned(node string) bool {
	since := s.ReadySince(node)
	return since.After(gangs.LastAttempt(s.gang).AdmittedAt.Time) && s.Now.Sub(since) < refundWindow
}
