package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// maxAvoidedNodes is the most nodes that a gang remembers to avoid.
	maxAvoidedNodes = 32
	// incidentWindow is how long after a failure the first failure of each other member counts as part of the same incident.
	incidentWindow = time.Minute
)

// podFailure is what has gone wrong with one member since the last step.
type podFailure struct {
	*Member
	// failures counts the member's new container restarts, plus one if the member was lost. restarts counts only the restarts.
	failures, restarts int32
}

// countFailures charges the job for new pod failures, and fails the attempt if it can't go on.
func (s *step) countFailures() {
	podFailures := s.newPodFailures()
	if len(podFailures) == 0 {
		return
	}
	s.noteStart()
	s.recordFirstFailure(podFailures[0].Member)
	for _, m := range podFailures {
		if m.lost() {
			s.noteLoss(m.Member)
		}
	}
	requeues := s.stopsGang(podFailures)
	blamed, excuse := s.classify(podFailures)
	excuse = cmp.Or(excuse, s.excuseGap())
	switch {
	case s.rejectedForGood(podFailures, requeues):
		s.failStartForRejections()
	case requeues && excuse != nil && !s.toleratesLosses():
		s.failAttempt(*excuse)
	case len(blamed) == 0, s.tolerates(blamed):
	default:
		last, failures, restarts := s.memory.Refundable, s.status.Failures, s.status.Restarts
		follows := last != nil && last.Attempt == s.status.Attempts && s.Now.Sub(last.At.Time) <= failureGap
		s.chargeAll(blamed, requeues)
		s.noteFirstFailure(blamed, follows || s.status.Failures == failures, failures, restarts)
		s.refundForSetAsideNodes()
		if requeues || s.retriesSpent() || slices.ContainsFunc(blamed, s.terminal) {
			s.failAttemptFor(blamed)
		}
	}
	if s.Job.SequentialPods || gangs.LastAttempt(s.gang).Reason == "" {
		s.addMemberLosses(podFailures)
	}
	if gangs.LastAttempt(s.gang).Reason == "" {
		s.recordOutlived(podFailures)
	}
}

// countUnseenRestarts charges the job for the restarts that its operator made while no manager was running. Such
// restarts leave no failed pod to count.
func (s *step) countUnseenRestarts() {
	before, now := s.memory.OperatorRestarts, s.Job.OperatorRestarts
	s.memory.OperatorRestarts = now
	// If the gang is already known to be short of a member, that loss has been charged or excused.
	unseen := before != nil && now != nil && *now > *before && s.memory.ShortSince == nil && s.Now.Sub(s.ManagerStart) < operatorPatience
	switch {
	case !unseen || s.excuseGap() != nil:
	case s.limits.OnPodFailure == v1.RequeueGang:
		s.failAttemptAtCost(nil, Cause{v1.ReasonMemberFailed, "its operator restarted it while no manager ran"})
	default:
		s.charge(*now-*before, 0, nil)
	}
}

// stopsGang reports whether pod failures end the attempt.
func (s *step) stopsGang(podFailures []podFailure) bool {
	if s.limits.OnPodFailure != v1.FollowOperator {
		return s.limits.OnPodFailure == v1.RequeueGang
	}
	return s.noPodLeft() || slices.ContainsFunc(podFailures, func(m podFailure) bool { return m.lost() && !m.Replaceable })
}

func (s *step) noteLoss(m *Member) {
	s.fallShort(m)
	switch {
	case m.Rejected:
		s.noteRejection(m)
	case m.Disruption != "":
	case m.FailureAction == IgnoreFailure && m.Replaceable:
		s.extendOperatorBackoff(1) // The Job's status omits an ignored failure, but the Job controller still backs off for it.
	case !m.killed():
		s.avoid(m.Node)
		s.memory.Replan = true
	}
}

func (s *step) chargeAll(blamed []podFailure, requeues bool) {
	if s.limits.OnPodFailure == v1.ReplacePod {
		for _, m := range blamed {
			s.charge(m.failures, m.restarts, m.Member)
		}
		return
	}
	// One incident counts as one failure, however many members fail in it.
	failures := s.newIncidents(blamed)
	if requeues {
		failures = min(failures, 1)
	}
	if failures > 0 {
		s.charge(failures, 0, blamed[0].Member)
	}
}

// newIncidents returns how many failures to charge for the pod failures. A member that fails soon after another member belongs to
// the same incident. A new incident begins if a member fails a second time, or if a replacement pod fails.
func (s *step) newIncidents(blamed []podFailure) (incidents int32) {
	last, down := s.memory.Incident, sets.New[string]()
	open := last != nil && s.Now.Sub(last.At.Time) < incidentWindow
	if open {
		down.Insert(last.Members...)
	}
	var keys []string
	for _, m := range blamed {
		key := gangs.MemberKey(types.UID(m.Name))
		if open && !down.Has(key) && !m.CreatedAt.After(last.At.Time) {
			m.failures--
		}
		incidents, keys = max(incidents, m.failures), append(keys, key)
	}
	if incidents > 0 {
		s.memory.Incident = &v1.Incident{At: *stamp(s.Now)}
	}
	s.memory.Incident.Members = append(s.memory.Incident.Members, keys...)
	return incidents
}

// newPodFailures returns the pod failures that are not yet in the gang's tally, earliest first, and adds them to the tally.
func (s *step) newPodFailures() []podFailure {
	var podFailures []podFailure
	var tallied map[string]int32
	for _, m := range s.all(s.current) {
		total := m.Restarts
		if m.lost() || m.scaledDown() { // The next manager would take the latter for lost.
			total++
		}
		if total == 0 && m.FailureAction != AwaitJobStatus {
			continue
		}
		key := gangs.MemberKey(m.UID)
		before := s.memory.Tallied[key]
		if total > before && !m.scaledDown() {
			podFailures = append(podFailures, podFailure{Member: m, failures: total - before, restarts: max(0, m.Restarts-before)})
		}
		if tallied == nil {
			tallied = map[string]int32{}
		}
		tallied[key] = max(total, before)
	}
	s.memory.Tallied = tallied
	slices.SortStableFunc(podFailures, func(a, b podFailure) int {
		return cmp.Or(a.failedAt(s.Now).Compare(b.failedAt(s.Now)), cmp.Compare(a.Name, b.Name))
	})
	return podFailures
}

func (s *step) terminal(m podFailure) bool {
	return !m.killed() && (m.FailureAction == FailJob || slices.ContainsFunc(m.ExitCodes, func(code int32) bool {
		return slices.Contains(s.limits.TerminalExitCodes, code)
	}))
}

func (s *step) failAttemptFor(blamed []podFailure) {
	if i := slices.IndexFunc(blamed, s.terminal); i >= 0 {
		s.failAttempt(Cause{v1.ReasonTerminalExitCode, describePodFailure(blamed[i].Member) + ", which the job says not to retry"})
		return
	}
	s.failAttempt(Cause{v1.ReasonMemberFailed, describePodFailure(blamed[0].Member) + s.describeFailures()})
}

// failAttemptAtCost fails the attempt at the cost of one retry. The failure is free if a pod is missing from a
// drained or lost node. The culprit may be nil.
func (s *step) failAttemptAtCost(culprit *Member, cause Cause) {
	if excuse := s.excuseGap(); excuse != nil {
		s.failAttempt(*excuse)
		return
	}
	s.charge(1, 0, culprit)
	s.failAttempt(Cause{cause.Reason, cause.Message + s.describeFailures()})
}

func describePodFailure(m *Member) string {
	if m.killed() {
		return fmt.Sprintf("pod %s on node %s was deleted", m.Name, m.Node)
	}
	return fmt.Sprintf("pod %s on node %s failed: %s", m.Name, m.Node, cmp.Or(m.Trouble, "no cause was reported"))
}

func (s *step) describeFailures() string {
	if gangs.Unlimited(s.limits.BackoffLimit) {
		return fmt.Sprintf(" (failure %d)", s.status.Failures)
	}
	return fmt.Sprintf(" (failure %d, backoffLimit %d)", s.status.Failures, s.limits.BackoffLimit.Value)
}

// charge counts failures against the job. The culprit is nil if no member is known to be at fault.
func (s *step) charge(failures, restarts int32, culprit *Member) {
	s.status.Failures += failures
	s.status.Restarts += restarts
	refundable := s.openRefund()
	refundable.Failures += failures
	refundable.Restarts += restarts
	refundable.ReportedBy = ""
	if culprit != nil && !culprit.killed() {
		if culprit.lost() || culprit.Restarts > 0 {
			refundable.ReportedBy = culprit.Node
		}
		s.avoid(culprit.Node)
	}
}

// avoid makes replacement pods and later attempts prefer other nodes to this node.
func (s *step) avoid(node string) {
	avoid := append(slices.DeleteFunc(s.memory.AvoidNodes, func(other string) bool { return other == node }), node)
	s.memory.AvoidNodes = avoid[max(0, len(avoid)-maxAvoidedNodes):]
}

// retriesSpent reports whether the job has used up its retries. As in Kubernetes, failures must exceed the backoff limit, but
// container restarts need only reach it.
func (s *step) retriesSpent() bool {
	limit := s.limits.BackoffLimit.Value
	return s.status.Failures > limit || s.status.Restarts >= max(limit, 1)
}

func (s *step) retriesSpentCause() Cause {
	message := fmt.Sprintf("gave up after %s in %s", phrase.Count(s.status.Failures, "failure"), phrase.Count(s.status.Attempts, "attempt"))
	if last := s.lastCause(); costsRetry(last.Reason) {
		return Cause{v1.ReasonBackoffLimitExceeded, message + ": " + last.Message}
	}
	return Cause{v1.ReasonBackoffLimitExceeded, fmt.Sprintf("%s; backoffLimit is %d", message, s.limits.BackoffLimit.Value)}
}
