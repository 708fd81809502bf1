package lifecycle

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// A gang keeps its room for maxCrashes failures in a row. An attempt that runs for steadyRun begins the count anew.
	maxCrashes = 2
	steadyRun  = time.Hour
	// maxKeep is how long room is kept after the gang's pods must be gone. It covers the default retry delays.
	maxKeep = 15 * time.Minute
)

// roomToKeep returns what a running gang keeps of its room if it is requeued for a reason, or nil.
func (s *step) roomToKeep(reason v1.Reason) *v1.KeptRoom {
	attempt := gangs.LastAttempt(s.gang)
	if attempt.RunningAt == nil {
		return nil
	}
	s.countCrash(reason, s.Now.Sub(attempt.RunningAt.Time))
	if lost, preempted := gangs.LossOf(reason); !lost || preempted {
		return nil
	}
	if s.memory.Crashes > maxCrashes || s.Job.SinglePod || s.gang.Spec.Unresumable || gangs.ElasticSet(s.gang.Spec.PodSets) != nil ||
		latest(s.Now, s.status.NotBefore).Sub(s.Now) > maxKeep {
		return nil
	}
	kept := &v1.KeptRoom{Until: metav1.NewTime(s.Now.Add(seconds(s.limits.ForceDeleteAfterSeconds) + maxKeep).Truncate(time.Second))}
	if len(attempt.Members) > 0 && attempt.Members[0].Failed {
		kept.FailedNode = attempt.Members[0].Node
	}
	assignments := slices.DeleteFunc(gangs.Assignments(s.status.Placement), func(a gangs.Assignment) bool { return s.Node(a.Node) != NodeHealthy })
	if !slices.ContainsFunc(assignments, func(a gangs.Assignment) bool { return a.Node != kept.FailedNode }) {
		return nil
	}
	kept.Placement = *gangs.Placement(assignments)
	return kept
}

// countCrash counts the attempts in a row that the job itself has cut short, whether or not they cost a retry.
func (s *step) countCrash(reason v1.Reason, ran time.Duration) {
	if ran >= steadyRun {
		s.memory.Crashes = 0
	}
	ignored := func(m *Member) bool {
		return s.current(m) && m.FailureAction == IgnoreFailure && m.lost() && s.disruption(m) == nil
	}
	if costsRetry(reason) || reason == v1.ReasonRecoveryTimeout || (reason == v1.ReasonDisrupted && s.find(ignored) != nil) {
		s.memory.Crashes++
	}
}

// reviewKeptRoom gives up the room of a gang that will not use it soon, or that the planner has freed for others.
func (s *step) reviewKeptRoom() {
	kept, blocked := s.status.KeptRoom, s.Job.Inadmissible
	hadTurn := s.Decision.Action == gangs.Wait && s.Decision.Reason != v1.ReasonPlanning
	if kept != nil && (s.Decision.Action == gangs.Evict || hadTurn || s.Job.Paused || s.clock.Reached(kept.Until.Time) ||
		(blocked != nil && blocked.Reason != v1.ReasonWaitingForPods && gangs.Waiting(s.gang))) {
		s.status.KeptRoom, s.memory.Passed = nil, nil
	}
}

func (s *step) describeKeptRoom() string {
	if kept := s.status.KeptRoom; kept != nil {
		return fmt.Sprintf(", and its room on %s is kept", phrase.Count(len(kept.Placement.Nodes), "node"))
	}
	return ""
}
