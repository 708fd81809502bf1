package gangspec

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

// laggingServer defaults pods as it is told to, whatever the LimitRanges are.
type laggingServer struct {
	client.Client
	defaultCPU string
	dryRuns    int
}

func (*laggingServer) List(context.Context, client.ObjectList, ...client.ListOption) error {
	return nil
}

func (s *laggingServer) Create(_ context.Context, pod client.Object, _ ...client.CreateOption) error {
	s.dryRuns++
	pod.(*corev1.Pod).Spec.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(s.defaultCPU)}
	return nil
}

func TestDryRunsAreRepeatedOnceAfterALimitRangeChanges(t *testing.T) {
	limitRange := func(namespace, version string) client.Object {
		return &corev1.LimitRange{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, ResourceVersion: version}}
	}
	ours, edited := limitRange("team", "1"), limitRange("team", "2")
	for name, c := range map[string]struct {
		happen  func(predicate.Predicate)
		dryRuns int
		cpu     string
	}{
		"created":         {func(p predicate.Predicate) { p.Create(event.CreateEvent{Object: ours}) }, 2, "4"},
		"edited":          {func(p predicate.Predicate) { p.Update(event.UpdateEvent{ObjectOld: ours, ObjectNew: edited}) }, 2, "4"},
		"deleted":         {func(p predicate.Predicate) { p.Delete(event.DeleteEvent{Object: ours}) }, 2, "4"},
		"listed at start": {func(p predicate.Predicate) { p.Create(event.CreateEvent{Object: ours, IsInInitialList: true}) }, 1, "1"},
		"resynced":        {func(p predicate.Predicate) { p.Update(event.UpdateEvent{ObjectOld: ours, ObjectNew: ours}) }, 1, "1"},
		"elsewhere":       {func(p predicate.Predicate) { p.Create(event.CreateEvent{Object: limitRange("other", "1")}) }, 1, "1"},
	} {
		t.Run(name, func(t *testing.T) {
			g, clock, server := NewWithT(t), clocktesting.NewFakeClock(time.Unix(1e9, 0)), &laggingServer{defaultCPU: "1"}
			u, job := NewUpdater(server, Devices{}, clock), queuedJob(t, 1)
			stored := Result{Gang: NewGang(adapter.KindOf(jobkind.Job), job.Object(), job.State(), clock.Now())}
			look := func() Result {
				result, err := u.Update(t.Context(), Input{Job: job, Gang: stored.Gang, Queue: noQueues, Now: clock.Now()})
				g.Expect(err).NotTo(HaveOccurred())
				return result
			}
			reconcile := func() {
				stored = look()
				u.Stored(stored)
			}

			reconcile() // The cache shows a change before it reports it.
			c.happen(u.NoteLimitRanges())
			reconcile()
			server.defaultCPU = "4"
			if !stored.RecheckAt.IsZero() {
				clock.SetTime(stored.RecheckAt)
				look() // Its write fails.
				server.dryRuns--
			}
			reconcile()
			reconcile()

			g.Expect(stored.Gang.Spec.PodSets[0].Requests.Cpu().String()).To(Equal(c.cpu))
			g.Expect(server.dryRuns).To(Equal(c.dryRuns))
			g.Expect(stored.RecheckAt).To(BeZero())
		})
	}
}
