package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// RefusalPatience is how long a start may go without progress before the manager looks for the cause. A definite refusal fails
	// the attempt only after this time.
	RefusalPatience = 15 * time.Second
	// RejectionPause is how long an attempt stays off the nodes whose kubelets have rejected its pods.
	RejectionPause = time.Minute
	// maxRejectingNodes is how many nodes may reject the pods of one start. If more nodes do, the pods are the likely cause.
	maxRejectingNodes = 8

	noRetrySpent = "; this costs no retry"
)

// isSet reports whether a timeout was set explicitly, and is not the default.
func isSet(timeout v1.Limit) bool { return timeout.Source != v1.FromDefault }

// startTimeout returns the longest that a start may take even while it makes progress, or nil if there is no such limit.
func (s *step) startTimeout() *v1.Limit {
	if isSet(s.limits.StartTimeoutSeconds) {
		return &s.limits.StartTimeoutSeconds
	}
	return s.limits.MaxStartTimeoutSeconds
}

// awaitStart handles a gang whose members have not all been ready yet.
func (s *step) awaitStart() {
	attempt, assignments := gangs.LastAttempt(s.gang), s.assignmentCount()
	started := len(s.all(func(m *Member) bool { return s.ready(m) || (s.current(m) && m.succeeded()) }))
	switch {
	case started > 0 && (started >= assignments || s.lacking(s.ready) == 0), s.startedEnough(started):
		s.noteStart()
		attempt.RunningAt = stamp(s.Now)
		s.memory.Setbacks, s.memory.StartFailure, s.memory.ShortSince, s.memory.StuckSince = 0, nil, nil, nil
		s.enterRunning()
	case s.Job.PodsExist && s.limits.OnPodFailure == v1.RequeueGang && s.find(s.present) != nil && s.lacking(s.current) > 0:
		s.failForMissingPods() // The pods were bound together, and nothing creates a missing pod again.
	case s.Job.Refused != "" && !s.startedWork():
		s.failStart(Cause{v1.ReasonNotBound, s.Job.Refused}, nil)
	case s.Decision.Action == gangs.Unplaceable && !s.startedWork() && !s.awaitsLaterNodes():
		s.failStartUnplaced()
	default:
		s.timeStart(assignments, started)
	}
}

// timeStart fails a start that has outlasted one of its timeouts.
func (s *step) timeStart(assignments, started int) {
	attempt, timeout := gangs.LastAttempt(s.gang), s.startTimeout()
	switch {
	case gangs.AwaitsNodes(s.gang):
		if s.Decision.Action == gangs.Wait {
			s.enterStarting()
		}
		if s.Decision.Action != gangs.Replan && s.timedOut(attempt.AdmittedAt.Time, s.limits.StartTimeoutSeconds) {
			s.failAttempt(Cause{v1.ReasonNotBound, "no autoscaler made room for it within " + phrase.Seconds(s.limits.StartTimeoutSeconds.Value) + noRetrySpent})
		}
	case timeout != nil && s.timedOut(attempt.AdmittedAt.Time, *timeout):
		s.missStart(assignments, started, timeout.Value)
	case s.Job.CreateWithin > 0 && s.lacking(s.current) > 0 && s.timedOut(attempt.AdmittedAt.Time, v1.Limit{Value: s.Job.CreateWithin}):
		s.missStart(assignments, started, s.Job.CreateWithin)
	default:
		s.watchStall()
	}
}

// startedWork reports whether a stop would lose a starting gang's work. That is so if the gang is unresumable, or if a live member
// has run and no kubelet has rejected a pod.
func (s *step) startedWork() bool {
	return s.gang.Spec.Unresumable || (s.memory.Rejections == nil && s.find(func(m *Member) bool { return s.ran(m) && m.live() }) != nil)
}

// watchStall reports in the status what is blocking a start. It fails the attempt if the stall lasts too long.
func (s *step) watchStall() {
	stall := s.stall(s.lastProgress())
	switch {
	case stall == nil:
	case s.gang.Spec.Unresumable:
	case stall.definite && s.timedOut(stall.since, v1.Limit{Value: int32(RefusalPatience / time.Second)}):
		s.failStart(Cause{stall.reason, stall.String()}, stall.nodes)
		return
	case !isSet(s.limits.StartTimeoutSeconds) && s.timedOut(stall.since, s.limits.StartTimeoutSeconds):
		s.failStart(Cause{stall.reason, fmt.Sprintf("made no progress for %s: %s", phrase.Seconds(s.limits.StartTimeoutSeconds.Value), stall)}, stall.nodes)
		return
	}
	if stall != nil && stall.quote != "" && (stall.reason == v1.ReasonNotStarted || s.clock.Reached(stall.since.Add(RefusalPatience))) {
		s.enter(v1.GangStarting, Cause{v1.ReasonStartBlocked, fmt.Sprintf("attempt %d: %s", s.status.Attempts, stall)})
	} else if s.status.Reason != v1.ReasonAdmitted {
		s.enterStarting()
	}
}

// lastProgress returns the time of the attempt's latest progress: its admission, the loss of a member, or a pod's
// creation, binding, readiness or success.
func (s *step) lastProgress() time.Time {
	last := s.lastSuccessOr(latest(gangs.LastAttempt(s.gang).AdmittedAt.Time, s.memory.ShortSince))
	for _, m := range s.all(s.current) {
		last = slices.MaxFunc([]time.Time{last, m.CreatedAt, m.BoundAt, m.ReadyAt}, time.Time.Compare)
	}
	return last
}

// missStart fails an attempt that did not start in time. The failure costs no retry if the pods only lacked nodes.
func (s *step) missStart(assignments, started int, timeout int32) {
	message := fmt.Sprintf("%d of %s started within %s", started, phrase.Count(assignments, "pod"), phrase.Seconds(timeout))
	notReady := s.find(func(m *Member) bool { return s.present(m) && m.live() && !m.Ready })
	if notReady != nil {
		message += fmt.Sprintf("; pod %s on node %s: %s", notReady.Name, notReady.Node, cmp.Or(notReady.Stuck, notReady.Trouble, "not ready"))
		s.noteStartFailure(message, []string{notReady.Node})
		s.failAttemptAtCost(notReady, Cause{v1.ReasonStartTimeout, message})
		return
	}
	absent := s.absence(s.Now)
	message += ": " + absent.String()
	if s.lacking(s.current) > 0 && s.Job.FailsIfPodsMissing {
		s.noteStartFailure(message, nil)
		s.failAttemptAtCost(nil, Cause{v1.ReasonStartTimeout, message})
		return
	}
	s.failStart(Cause{v1.ReasonNotBound, message}, absent.nodes)
}

// failStart fails an attempt whose plan was wrong, without costing a retry. The gang evicts no other gang until the cause has changed.
func (s *step) failStart(cause Cause, nodes []string) {
	s.noteStartFailure(cause.Message, nodes)
	s.failAttempt(Cause{cause.Reason, cause.Message + noRetrySpent})
}

// noteHopelessMember keeps the lesson of a start that could never have succeeded, when something else stops it first.
func (s *step) noteHopelessMember() {
	if m := s.find(func(m *Member) bool { return s.current(m) && m.Permanent }); m != nil && s.status.Phase == v1.GangStarting {
		s.noteStartFailure(stallOf(m).String(), []string{m.Node})
	}
}

func (s *step) noteStartFailure(message string, nodes []string) {
	s.memory.StartFailure = &v1.StartFailure{Message: phrase.Clip(message), Nodes: nodes[:min(len(nodes), nodesInHistory)]}
}

// failStartUnplaced fails an attempt for which the planner found no other placement. If another scheduler took a node or a node
// failed, no start failure is recorded. The next plan accounts for such a change, so the gang may still evict.
func (s *step) failStartUnplaced() {
	switch decision := s.Decision; {
	case s.memory.Rejections != nil:
		s.failStartForRejections()
	case len(decision.RefusedBy) > 0:
		s.failStart(Cause{v1.ReasonNotBound, decision.Message}, decision.RefusedBy)
	default:
		s.failAttempt(Cause{v1.ReasonNotBound, decision.Message + noRetrySpent})
	}
}

func describeRejection(m *Member) string {
	return fmt.Sprintf("the kubelet of node %s rejected pod %s: %s", m.Node, m.Name, m.Trouble)
}

func (s *step) noteRejection(m *Member) {
	rejections := cmp.Or(s.memory.Rejections, &v1.Rejections{})
	rejections.At, rejections.Message = *stamp(s.Now), phrase.Clip(describeRejection(m))
	if !slices.Contains(rejections.Nodes, m.Node) {
		rejections.Nodes = append(rejections.Nodes[max(0, len(rejections.Nodes)+1-maxAvoidedNodes):], m.Node)
	}
	s.memory.Rejections, s.memory.Replan = rejections, true
	s.avoid(m.Node)
	if !strings.HasPrefix(m.Trouble, "OutOf") { // That is a race with another scheduler.
		s.noteNodeFailure(m, describeRejection(m))
	}
}

// rejectedForGood reports whether a kubelet's rejection ends the attempt.
func (s *step) rejectedForGood(podFailures []podFailure, requeues bool) bool {
	if !slices.ContainsFunc(podFailures, func(m podFailure) bool { return m.Rejected }) || s.toleratesLosses() {
		return false
	}
	return requeues || (s.status.Phase == v1.GangStarting && !s.gang.Spec.Unresumable && len(s.memory.Rejections.Nodes) > maxRejectingNodes)
}

func (s *step) failStartForRejections() {
	rejections := s.memory.Rejections
	cause := Cause{v1.ReasonNotStarted, rejections.Message}
	// The plan was not wrong if the gang has already run, or if another scheduler took the room first.
	if s.status.Phase == v1.GangRunning || strings.Contains(rejections.Message, ": OutOf") {
		s.failAttempt(Cause{cause.Reason, cause.Message + noRetrySpent})
		return
	}
	s.failStart(cause, rejections.Nodes)
}
