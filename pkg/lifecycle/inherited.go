package lifecycle

import (
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// inherit records a running attempt for a job that another controller started. The placement is empty, because the job's pods count
// against their nodes like any pods outside a gang.
func (s *step) inherit() {
	s.memory.Inherited, s.memory.InLine = true, false
	s.status.Attempts, s.status.Placement = 1, &v1.Placement{}
	s.status.History = []v1.Attempt{{Number: 1, AdmittedAt: *stamp(s.Now), RunningAt: stamp(s.Now)}}
	s.enter(v1.GangRunning, Cause{v1.ReasonRunning, fmt.Sprintf(
		"was started by another controller; it is charged for %s and left to run to its end", phrase.Count(gangs.Size(s.gang), "pod"))})
}

// runInherited handles a job that another controller started. It only watches for the job's end.
func (s *step) runInherited() {
	switch {
	case s.Job.Outcome != nil, s.Job.Deleted:
		s.endIfOver()
	case s.Job.OperatorFailure != "":
		s.fail(Cause{v1.ReasonMemberFailed, s.Job.OperatorFailure})
	case s.gang.DeletionTimestamp != nil:
		s.status.Placement = nil // This lets the Gang be removed. The job's next Gang inherits the job again.
	}
}
