package lifecycle

import (
	"testing"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestARestoredGangKeepsItsEnd(t *testing.T) {
	restore := func(r *run) Result {
		return Step(WithoutPods(r.gang, r.Now), Observation{Now: r.Now, Job: Job{Suspended: true}})
	}
	staysSucceeded := func(r *run) {
		r.Expect(restore(r)).To(And(HaveField("Job", LeaveJob), HaveField("Gang.Status.Phase", v1.GangSucceeded), HaveField("Gang.Status.FinishedAt", Not(BeNil()))))
	}
	playAll(t, v1.ReplacePod, map[string]scenario{
		"if it had succeeded": {nil, func(r *run) {
			r.Job.Outcome, r.Job.CreatesNoMorePods, r.Members = &Outcome{Succeeded: true}, true, nil
			r.settle()
			staysSucceeded(r)
		}},
		"if it was about to succeed": {nil, func(r *run) {
			r.Job.Outcome, r.Job.CreatesNoMorePods = &Outcome{Succeeded: true}, true
			r.step()
			r.Expect(r.status().Phase).To(Equal(v1.GangStopping))
			staysSucceeded(r)
		}},
		"if it had failed": {nil, func(r *run) {
			r.Job.Cancelled = "cancelled"
			r.settle()
			r.Expect(restore(r)).To(And(HaveField("Job", EndJob), HaveField("Gang.Status.Reason", v1.ReasonCancelled)))
		}},
	})
}

func TestARestoredGangThatRanIsInLineAtOnce(t *testing.T) {
	r := newRun(NewWithT(t), v1.ReplacePod, nil)
	r.start()
	r.Expect(WithoutPods(r.gang, r.Now).Status).To(And(HaveField("Phase", v1.GangQueued), HaveField("Memory.InLine", true)))
}
