package admission

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func TestAStuckLoopIsUnhealthyAndHoldsNobodyUp(t *testing.T) {
	g, clock := NewWithT(t), clocktesting.NewFakeClock(time.Unix(1e9, 0))
	planner, err := NewPlanner(t.Context(), NewDecisions(), accounting.NewHistory(), fixture.Listers()...)
	g.Expect(err).NotTo(HaveOccurred())
	l := NewLoop(planner, clock, Sources{})
	clock.Step(time.Hour)
	g.Expect(l.CheckProgress(nil)).To(Succeed(), "a standby is healthy")

	go l.run(t.Context())
	for range 2 * stuckAfter / heartbeat {
		g.Eventually(clock.HasWaiters).Should(BeTrue())
		clock.Step(heartbeat)
	}
	g.Expect(l.CheckProgress(nil)).To(Succeed(), "an idle loop is healthy")

	stuck, release := make(chan struct{}), make(chan struct{})
	l.submit(&l.changes, func() {
		close(stuck)
		<-release
	})
	<-stuck
	clock.Step(stuckAfter + time.Second)
	g.Expect(l.CheckProgress(nil)).To(MatchError(ContainSubstring("has not finished a cycle for 2m")))
	g.Expect(l.Propose(t.Context(), &v1.Gang{}).Action).To(Equal(gangs.Undecided))
	close(release)
	g.Eventually(func() error { return l.CheckProgress(nil) }).Should(Succeed())
}
