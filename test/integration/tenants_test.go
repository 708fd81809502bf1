package integration

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// hardToPlan gives a job as many rules between pods as it may have.
func (m *manifest) hardToPlan() *manifest {
	return m.pods(func(pod *corev1.PodSpec) { pod.Affinity = fixture.MostAntiAffinity("absent") })
}

var _ = Describe("A tenant", func() {
	// expectServed has another tenant's job start, and meet its deadline.
	expectServed := func(w *world) {
		GinkgoHelper()
		status := w.job("small", 1, 1).set("activeDeadlineSeconds", 2).submit().awaitFailure(v1.ReasonDeadlineExceeded)
		Expect(status.Attempts).To(BeEquivalentTo(1))
	}

	It("with the largest job that is allowed stalls no other, and gets its own answer", Serial, Label("long"), func() {
		w, other := newWorld(90), newWorld(1)
		huge := w.job("huge", gangs.MaxMembers, 0).hardToPlan().submit()
		expectServed(other)
		huge.await(v1.GangQueued, v1.ReasonNeverFits)
		withoutManager(func() {})
		other.job("after-restart", 1, 1).start()
		w.remove(huge.object)
	})

	It("with a claim that the allocator can't finish stalls no other", func() {
		w, other := newDeviceWorld(2, 32), newWorld(1)
		// No device matches the last request, and the allocator tries every choice for the first.
		devices := fixture.Devices(w.driver(), 16)
		devices.Requests = append(devices.Requests, fixture.Devices(w.driver(), 1).Requests...)
		devices.Requests[1].Name, devices.Requests[1].Exactly.Selectors = "last", fixture.Selectors("false")
		w.create(claimTemplate(w.name, "endless", devices))
		endless := w.job("endless", 1, 0).claims("endless").submit()
		endless.await(v1.GangQueued, v1.ReasonPlanning)
		expectServed(other)
		w.remove(endless.object)
	})

	It("who floods a paused queue has another's job go ahead", Serial, Label("long"), func(ctx context.Context) {
		// The flood itself waits for as long as the machine needs to take it in, so it has a checker of its own.
		const flood, patience = 1000, 5 * time.Minute
		slowDown(patience)
		manager := &managerProcess{box: uncheckedSandbox(ctx, sandbox.Options{})}
		check(manager.box, checker.Options{Patience: patience, Lag: patient.Lag})
		w, other := newWorld(0, func(queue *v1.QueueSpec) { queue.Paused = true }), newWorld(1)
		for i := range flood {
			w.create(w.job(fmt.Sprint("flood-", i), 1, 1).object())
		}
		small := other.job("small", 1, 1).submit()
		manager.start(ctx)
		admitted := small.awaitAttempt(1).status().History[0].AdmittedAt
		Eventually(w.gangs).Should(HaveLen(flood))
		Expect(w.gangs()).To(ContainElement(HaveField("CreationTimestamp.Time", BeTemporally(">", admitted.Time))), "it didn't wait for the whole flood")
		w.remove(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}})
		Eventually(w.gangs).Should(BeEmpty())
	})
})
