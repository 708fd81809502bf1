package lifecycle

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	maxNodeFailures = 8
	// proofOfHealth is how much longer than before its failure a gang must run elsewhere for the node to be blamed.
	proofOfHealth = 10 * time.Minute
)

// noteFirstFailure remembers the node of the member that failed first, with what the failures have cost since the counts were read.
// If the failures only follow an earlier one, their cost goes to that one's node.
func (s *step) noteFirstFailure(blamed []podFailure, follows bool, failures, restarts int32) {
	list := s.memory.NodeFailures
	switch first := blamed[0]; {
	case follows && (len(list) == 0 || s.Now.Sub(list[len(list)-1].At.Time) > incidentWindow):
		return
	case follows:
	case !s.pointsAtNode(blamed):
		s.clearPendingNodes()
		return
	case !s.noteNodeFailure(first.Member, describePodFailure(first.Member)):
		return
	}
	last := &s.memory.NodeFailures[len(s.memory.NodeFailures)-1]
	last.Failures, last.Restarts = last.Failures+s.status.Failures-failures, last.Restarts+s.status.Restarts-restarts
}

// pointsAtNode reports whether one node failed before the others, in a way that a node could have caused.
func (s *step) pointsAtNode(blamed []podFailure) bool {
	first := blamed[0]
	return !first.killed() && !first.Exit.OOMKilled && !strings.HasPrefix(first.Trouble, "Evicted") && !s.terminal(first) &&
		!slices.ContainsFunc(blamed, func(m podFailure) bool { return m.Node != first.Node && m.failedAt(s.Now).Equal(first.failedAt(s.Now)) })
}

// noteNodeFailure puts a member's node last in the list, and reports whether there was room for it.
func (s *step) noteNodeFailure(m *Member, message string) bool {
	list, failure := s.memory.NodeFailures, v1.NodeFailure{Node: m.Node}
	at := slices.IndexFunc(list, func(f v1.NodeFailure) bool { return f.Node == m.Node })
	switch {
	case at >= 0:
		failure = list[at]
	case len(list) == maxNodeFailures: // A refund must not be forgotten, or it could be had again.
		if at = slices.IndexFunc(list, func(f v1.NodeFailure) bool { return !f.Refunded }); at < 0 {
			return false
		}
	}
	// A gang that fails here too, before it has run well anywhere, is at fault itself.
	if last := len(list) - 1; last >= 0 && list[last].Node != m.Node && list[last].Blame != v1.BlameNode && !s.ranWellSince(list[last]) {
		failure.Blame = v1.BlameOther
	}
	if at >= 0 {
		s.memory.NodeFailures = slices.Delete(list, at, at+1)
	}
	s.clearPendingNodes()
	failure.At, failure.Message, failure.Rejected = metav1.NewTime(s.Now.Truncate(time.Second)), phrase.Clip(message), m.Rejected
	if failure.RanSeconds = 0; !m.RanAt.IsZero() {
		failure.RanSeconds = int32(min(gangs.WholeSeconds(s.Now.Sub(m.RanAt)), math.MaxInt32))
	}
	s.memory.NodeFailures = append(s.memory.NodeFailures, failure)
	return true
}

// ranWellSince reports whether the attempt has run, since a failure, for longer than the failed member had.
func (s *step) ranWellSince(failure v1.NodeFailure) bool {
	running := gangs.LastAttempt(s.gang).RunningAt
	return running != nil && s.clock.Reached(latest(failure.At.Time, running).Add(time.Duration(failure.RanSeconds)*time.Second+proofOfHealth))
}

// judgeNodeFailures blames a node once the gang has run well without it.
func (s *step) judgeNodeFailures(succeeded bool) {
	list := s.memory.NodeFailures
	if len(list) == 0 || list[len(list)-1].Blame != "" || s.status.Placement == nil ||
		(!succeeded && (s.status.Reason != v1.ReasonRunning || !s.ranWellSince(list[len(list)-1]))) {
		return
	}
	if last := &list[len(list)-1]; !slices.Contains(s.status.Placement.Nodes, last.Node) {
		last.Blame = v1.BlameNode
	}
	s.clearPendingNodes()
}

func (s *step) clearPendingNodes() {
	for i := range s.memory.NodeFailures {
		failure := &s.memory.NodeFailures[i]
		failure.Blame = cmp.Or(failure.Blame, v1.BlameOther)
	}
}

// refundForSetAsideNodes takes the failures that a node has cost off the gang's count, once that node is set aside.
func (s *step) refundForSetAsideNodes() {
	if gangs.Ended(s.gang) || (s.memory.Stop != nil && s.memory.Stop.Next != v1.GangQueued) {
		return
	}
	for i := range s.memory.NodeFailures {
		failure := &s.memory.NodeFailures[i]
		if failure.Refunded || failure.Failures == 0 || s.SetAside == nil || !s.SetAside(failure.Node) {
			continue
		}
		s.status.Failures, s.status.Restarts = max(0, s.status.Failures-failure.Failures), max(0, s.status.Restarts-failure.Restarts)
		if failure.Refunded = true; i == len(s.memory.NodeFailures)-1 {
			s.memory.Refundable = nil
		}
		s.announce(Cause{v1.ReasonFailureRefunded, fmt.Sprintf("node %s has been set aside, which refunds %s", failure.Node, phrase.Count(failure.Failures, "failure"))})
	}
}

// forgetRefundedNodeFailure clears the node on which a member failed first, once the loss of another node has explained that.
func (s *step) forgetRefundedNodeFailure(refunded *v1.Refundable) {
	list := s.memory.NodeFailures
	if len(list) > 0 && refunded.At.Sub(list[len(list)-1].At.Time) <= incidentWindow {
		last := &list[len(list)-1]
		last.Failures, last.Restarts = max(0, last.Failures-refunded.Failures), max(0, last.Restarts-refunded.Restarts)
		s.clearPendingNodes()
	}
}
