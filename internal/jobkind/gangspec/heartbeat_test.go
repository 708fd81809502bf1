package gangspec

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	clocktesting "k8s.io/utils/clock/testing"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

func TestAJobIsCancelledTenMinutesAfterItsLastHeartbeat(t *testing.T) {
	g, clock := NewWithT(t), clocktesting.NewFakeClock(epoch)
	u := NewUpdater(&laggingServer{defaultCPU: "1"}, Devices{}, clock)
	after := func(pause time.Duration, heartbeat string) Result {
		clock.Step(pause)
		job := queuedJob(t, 1, func(job *batchv1.Job) { job.Annotations = map[string]string{v1.HeartbeatAnnotation: heartbeat} })
		gang := NewGang(adapter.KindOf(jobkind.Job), job.Object(), job.State(), epoch)
		result, err := u.Update(t.Context(), Input{Job: job, State: StateOf(job), Gang: gang, Queue: noQueues, Now: clock.Now()})
		g.Expect(err).NotTo(HaveOccurred())
		return result
	}
	lives := HaveField("State.Cancelled", "")
	const first, second = "1970-01-01T00:00:00Z", "1970-01-01T00:01:00Z" // Its owner's clock is far behind.
	g.Expect(after(0, first)).To(And(lives, HaveField("RecheckAt", epoch.Add(10*time.Minute))))
	g.Expect(after(9*time.Minute, second)).To(lives)
	g.Expect(after(9*time.Minute, second)).To(lives)
	g.Expect(after(time.Minute, second).State.Cancelled).To(ContainSubstring("not renewed"))
	g.Expect(after(time.Hour, "")).To(And(lives, HaveField("RecheckAt", BeZero())))
}
