package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// outagePoll is how often a gang checks whether an outage of most nodes is over. It has to poll, because only
// changes to its own nodes wake a gang.
const outagePoll = 10 * time.Second

// onLostNode reports whether a member of this attempt is on a node that is not ready, or is gone.
func (s *step) onLostNode(m *Member) bool {
	return s.current(m) && m.bound() && m.live() && s.Node(m.Node).lost()
}

func (s *step) onGoneNode(m *Member) bool { return s.onLostNode(m) && s.Node(m.Node) == NodeGone }

func nodeLostCause(m *Member) Cause {
	return Cause{v1.ReasonNodeLost, fmt.Sprintf("node %s was lost under pod %s; this costs no retry", m.Node, m.Name)}
}

// waitOutOutage reports whether most of the cluster's nodes are silent, including a node of this gang. The state of the gang's members is
// unknown during such an outage.
func (s *step) waitOutOutage() bool {
	silent := s.find(func(m *Member) bool { return s.onLostNode(m) && !s.onGoneNode(m) })
	if silent == nil || !s.MostNodesSilent() {
		return false
	}
	s.memory.SilentSince = nil
	s.clock.WakeAt(s.Now.Add(outagePoll))
	s.enter(s.status.Phase, Cause{v1.ReasonShortOfMembers, fmt.Sprintf(
		"most of the cluster's nodes are not ready, such as %s under pod %s; nothing is stopped until they are back", silent.Node, silent.Name)})
	return true
}

// awaitNode handles a member on a silent node. It leaves the member to Kubernetes, which evicts the pod when its toleration ends.
// The member is given up sooner only if its node is gone, or if an explicitly set timeout expires.
func (s *step) awaitNode(onLostNode *Member) {
	s.memory.SilentSince = cmp.Or(s.memory.SilentSince, stamp(s.Now))
	recovery := s.limits.RecoveryTimeoutSeconds
	overdue := isSet(recovery) && s.timedOut(s.memory.SilentSince.Time, recovery)
	if start := s.startTimeout(); start != nil && s.status.Phase == v1.GangStarting {
		overdue = overdue || s.timedOut(gangs.LastAttempt(s.gang).AdmittedAt.Time, *start)
	}
	gone, strict := s.find(s.onGoneNode), s.limits.OnPodFailure == v1.RequeueGang
	goesOn := s.gang.Spec.Unresumable || s.hasMinimum(func(m *Member) bool { return s.ready(m) && !s.onLostNode(m) })
	switch {
	case gone != nil && strict:
		s.failAttempt(nodeLostCause(gone))
		return
	case overdue && (strict || !goesOn):
		s.failAttempt(nodeLostCause(onLostNode))
		return
	case overdue:
		s.evictAll(s.onLostNode) // The other members can still finish the job, and a stop would lose their work.
	default:
		s.evictAll(s.onGoneNode)
	}

	message := fmt.Sprintf("node %s is not ready under pod %s; ", onLostNode.Node, onLostNode.Name)
	switch {
	case s.onGoneNode(onLostNode):
		message = fmt.Sprintf("node %s is gone or out of service, and pod %s is being removed", onLostNode.Node, onLostNode.Name)
	case onLostNode.deleted():
		message += s.describeSilentPod(onLostNode)
	case isSet(recovery) && goesOn && !strict:
		message += "the pod is given up if that lasts " + phrase.Seconds(recovery.Value)
	case isSet(recovery):
		message += "the gang is requeued if that lasts " + phrase.Seconds(recovery.Value)
	default:
		message += "the pod is lost only if Kubernetes evicts it, or if the node is deleted or tainted out-of-service"
	}
	s.enter(s.status.Phase, Cause{v1.ReasonShortOfMembers, message})
}

// evictAll deletes the matching members. It first marks them as disrupted, so that their job doesn't count the deletions as failures.
func (s *step) evictAll(matches func(*Member) bool) {
	s.markAllDisrupted(matches)
	s.deleteAll(matches)
}

func (s *step) describeSilentPod(m *Member) string {
	return fmt.Sprintf("the pod is force-deleted at %s, and its process may live on after that", phrase.Time(s.silentForceTime(m)))
}

func (s *step) silentForceTime(m *Member) time.Time {
	return m.DeletedAt.Add(seconds(s.limits.ForceDeleteAfterSeconds) + gangs.KillMargin)
}

// noteSilentNode records that a member is force-deleted from a node that is not ready.
func (s *step) noteSilentNode(m *Member) {
	attempt := gangs.LastAttempt(s.gang)
	if attempt == nil || len(attempt.SilentNodes) >= nodesInHistory || slices.Contains(attempt.SilentNodes, m.Node) {
		return
	}
	attempt.SilentNodes = append(attempt.SilentNodes, m.Node)
	if stop := s.memory.Stop; stop != nil && len(attempt.SilentNodes) == 1 {
		stop.Message = phrase.Clip(stop.Message + s.describeSilentNodes())
	}
}

func (s *step) describeSilentNodes() string {
	if nodes := gangs.LastAttempt(s.gang).SilentNodes; len(nodes) > 0 {
		return fmt.Sprintf("; a pod was force-deleted while node %s was not ready, and its process may live on", nodes[0])
	}
	return ""
}
