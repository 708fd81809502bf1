package lifecycle

import (
	"fmt"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

// excuse returns why a member's mishap costs no retry, or nil.
func (s *step) excuse(m *Member) *Cause {
	switch {
	case s.Node(m.Node).lost():
		return new(nodeLostCause(m))
	case s.justReturned(m.Node):
		return &Cause{v1.ReasonNodeLost, fmt.Sprintf("pod %s did not survive the outage of node %s; this costs no retry", m.Name, m.Node)}
	case m.Disruption != "" && m.lost():
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("pod %s was taken off node %s (%s); this costs no retry", m.Name, m.Node, m.Disruption)}
	case m.killed() && s.Node(m.Node) == NodeRetiring:
		return &Cause{v1.ReasonDisrupted, fmt.Sprintf("pod %s was drained from node %s; this costs no retry", m.Name, m.Node)}
	case m.Blame == Excused:
		return &Cause{v1.ReasonDisrupted, describeMishap(m) + "; the job's podFailurePolicy ignores this"}
	default:
		return nil
	}
}

// excuseGap returns a cause if a seat is empty on a node that is drained or lost, or else nil.
// That is all there is to see of a pod that was taken off it while no manager ran.
func (s *step) excuseGap() *Cause {
	watchedStart := s.status.Phase == v1.GangStarting && !gangs.LastAttempt(s.gang).AdmittedAt.Time.Before(s.ManagerStart)
	seated := func(m *Member) bool { return s.current(m) && m.bound() }
	if watchedStart || s.Job.Turnover || s.lacking(seated) == 0 {
		return nil // Any empty seat's pod is yet to come, or has done its work.
	}
	taken := map[gangs.Seat]int{}
	for _, m := range s.all(seated) {
		taken[m.seat()]++
	}
	_, gaps := gangs.Split(gangs.Seats(s.status.Placement), taken)
	if i := slices.IndexFunc(gaps, func(gap gangs.Seat) bool { return s.Node(gap.Node) != NodeHealthy }); i >= 0 {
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

// stranded reports whether a member of this attempt is on a lost node.
func (s *step) stranded(m *Member) bool {
	return s.current(m) && m.bound() && m.live() && s.Node(m.Node).lost()
}

func nodeLostCause(m *Member) Cause {
	return Cause{v1.ReasonNodeLost, fmt.Sprintf("node %s was lost under pod %s; this costs no retry", m.Node, m.Name)}
}
