package lifecycle

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// An attempt's record holds up to recordedMembers members. The first recordedLogs members have a log, and so do the first
// logsAtEnd of those that its end adds.
const recordedMembers, recordedLogs, logsAtEnd = 8, 3, 2

// LogRequest asks the caller to put a container's log in the newest attempt's record, before the Gang is stored.
type LogRequest struct {
	// Member is an index into the attempt's members.
	Member int
	// Previous asks for the log of the container's run before its last restart.
	Previous bool
}

// recordFirstFailure saves the first member to fail, whose pod may be replaced long before the attempt ends.
func (s *step) recordFirstFailure(m *Member) {
	if len(gangs.LastAttempt(s.gang).Members) == 0 {
		s.record(m, true)
	}
}

// recordOutlived saves the first few failures that the attempt goes on after, and counts the others.
func (s *step) recordOutlived(podFailures []podFailure) {
	attempt := gangs.LastAttempt(s.gang)
	for _, m := range podFailures {
		if len(attempt.Members) < recordedLogs {
			s.record(m.Member, true)
		} else {
			attempt.UnrecordedFailures++
		}
	}
}

// recordEnd saves the members that best explain an attempt's end. In order, these are the first member to fail, the job's leader,
// the other failed members from the latest back, and then the rest.
func (s *step) recordEnd(reason v1.Reason) {
	members := s.all(func(m *Member) bool { return s.current(m) && m.bound() })
	rank := func(m *Member) int {
		switch {
		case m.PodSet == s.Job.Leader || m.Name == s.Job.Leader:
			return 0
		case m.failed():
			return 1
		case m.live() && !m.Ready:
			return 2
		default:
			return 3
		}
	}
	slices.SortStableFunc(members, func(a, b *Member) int { return a.failedAt(s.Now).Compare(b.failedAt(s.Now)) })
	if first := slices.IndexFunc(members, (*Member).failed); first >= 0 {
		s.recordFirstFailure(members[first])
	}
	slices.SortStableFunc(members, func(a, b *Member) int { return cmp.Or(rank(a)-rank(b), b.failedAt(s.Now).Compare(a.failedAt(s.Now))) })
	// A job that succeeds keeps its pods, and so their logs, unless its clean-up policy deletes all pods.
	withLogs := reason != v1.ReasonDeleted && (reason != v1.ReasonCompleted || s.Job.CleanPodPolicy == CleanAll)
	attempt := gangs.LastAttempt(s.gang)
	logs := max(recordedLogs, len(attempt.Members)+logsAtEnd)
	for _, m := range members {
		s.record(m, withLogs && len(attempt.Members) < logs)
	}
}

func (m *Member) failed() bool { return m.lost() || m.Restarts > 0 }

func (s *step) record(m *Member, withLog bool) {
	attempt := gangs.LastAttempt(s.gang)
	if len(attempt.Members) >= recordedMembers || slices.ContainsFunc(attempt.Members, func(r v1.MemberRecord) bool {
		return r.Pod == m.Name && r.Restarts == m.Restarts && r.FinishedAt.Equal(timeOrNil(m.Exit.At))
	}) {
		return
	}
	if withLog && !m.Gone && m.Container != "" && !s.Node(m.Node).lost() {
		s.result.Logs = append(s.result.Logs, LogRequest{Member: len(attempt.Members), Previous: m.Exit.Restarted})
	}
	attempt.Members = append(attempt.Members, v1.MemberRecord{
		Pod: m.Name, Node: m.Node, Container: m.Container, Failed: m.failed(), ExitCode: m.Exit.Code, OOMKilled: m.Exit.OOMKilled,
		Restarts: m.Restarts, StartedAt: timeOrNil(m.StartedAt), FinishedAt: timeOrNil(m.Exit.At),
	})
}

func timeOrNil(instant time.Time) *metav1.Time {
	if instant.IsZero() {
		return nil
	}
	return &metav1.Time{Time: instant}
}
