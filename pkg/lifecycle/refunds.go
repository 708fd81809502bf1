package lifecycle

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// refundWindow is how long after a failure the loss of a node still explains the failure. Members often crash before Kubernetes
	// notices that a peer's node is dead.
	refundWindow = 2 * time.Minute
	// failureGap is the longest gap between failures that are refunded together. It is shorter than the Job controller's shortest
	// back-off, so the failure of a replacement pod begins a new group.
	failureGap = 9 * time.Second
	// heartbeatPoll is how often the nodes' heartbeats are read while the job's failure, or a force-delete, depends on them.
	heartbeatPoll = 2 * time.Second
)

// openRefund returns the record of refundable failures, for a failure that is being charged.
func (s *step) openRefund() *v1.Refundable {
	refundable := s.memory.Refundable
	if refundable != nil && refundable.Attempt == s.status.Attempts && refundable.At.Time.Equal(s.Now) {
		return refundable
	}
	// Only one incident is refundable, or a job that fails steadily would get all its failures back.
	if refundable == nil || refundable.Attempt != s.status.Attempts || s.Now.Sub(refundable.At.Time) > failureGap {
		refundable = &v1.Refundable{Attempt: s.status.Attempts}
	}
	nodes := sets.New[string]()
	for _, m := range s.all(s.current) {
		// A node that was already lost can't explain a new failure.
		if m.bound() && (m.live() || m.lost()) && !s.Node(m.Node).lost() {
			nodes.Insert(m.Node)
		}
	}
	refundable.At, refundable.Nodes = *stamp(s.Now), sets.List(nodes)
	s.memory.Refundable = refundable
	return refundable
}

// refund takes recent failures off the gang's count if a node of the failed attempt is lost.
func (s *step) refund() {
	refundable := s.memory.Refundable
	if refundable == nil {
		return
	}
	// A retiring node is still alive, so its later removal does not explain the failure. For example, an autoscaler may remove a
	// node that the stop has emptied.
	refundable.Nodes = slices.DeleteFunc(refundable.Nodes, func(node string) bool { return s.Node(node) == NodeRetiring })
	lost := slices.IndexFunc(refundable.Nodes, func(node string) bool { return s.Node(node).lost() })
	// Lost nodes are checked before the window's end, because no manager may have been running when the window closed.
	if lost < 0 {
		if s.clock.Reached(refundable.At.Add(refundWindow)) {
			s.memory.Refundable = nil
		}
		return
	}

	s.memory.Refundable = nil
	s.forgetRefundedNodeFailure(refundable)
	s.status.Failures -= refundable.Failures
	s.status.Restarts -= refundable.Restarts
	message := fmt.Sprintf("node %s was lost soon after attempt %d failed, which refunds %s",
		refundable.Nodes[lost], refundable.Attempt, phrase.Count(refundable.Failures, "failure"))
	s.announce(Cause{v1.ReasonFailureRefunded, message})
	for i := range s.status.History {
		if attempt := &s.status.History[i]; attempt.Number == refundable.Attempt && costsRetry(attempt.Reason) {
			attempt.Reason, attempt.Message = v1.ReasonNodeLost, message
		}
	}
	if stop := s.memory.Stop; stop != nil && costsRetry(stop.Reason) {
		stop.Reason, stop.Message = v1.ReasonNodeLost, message
	}
	if !gangs.Active(s.gang) {
		s.status.NotBefore = nil
	}
}

func costsRetry(reason v1.Reason) bool {
	return reason == v1.ReasonMemberFailed || reason == v1.ReasonStartTimeout || reason == v1.ReasonProgressTimeout
}

// failUnlessNodeSilent fails a gang that has no retries left, once every node of the attempt has shown a sign of life since the last
// failure. Until then, a lost node may still refund that failure.
func (s *step) failUnlessNodeSilent() {
	refundable := s.memory.Refundable
	if refundable == nil || !slices.ContainsFunc(refundable.Nodes, s.silent) {
		s.fail(s.retriesSpentCause())
		return
	}
	s.clock.WakeAt(s.Now.Add(heartbeatPoll))
	s.enter(s.status.Phase, Cause{v1.ReasonCheckingNodes, fmt.Sprintf(
		"failure %d ends the job unless a lost node explains it; waiting up to %s to hear from %s",
		s.status.Failures, refundWindow, phrase.Count(len(refundable.Nodes), "node"))})
}

func (s *step) silent(node string) bool {
	refundable := s.memory.Refundable
	return node != refundable.ReportedBy && s.silentSince(node, refundable.At.Time)
}

// silentSince reports whether a node is not known to have sent a heartbeat since an instant.
func (s *step) silentSince(node string, since time.Time) bool {
	heartbeat, beats := s.Heartbeats[node]
	return s.Heartbeats == nil || (beats && heartbeat.Before(since))
}
