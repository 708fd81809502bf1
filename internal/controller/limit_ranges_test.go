package controller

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

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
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
		happen  func(defaultsDoubts)
		dryRuns int
		cpu     string
	}{
		"created":         {func(d defaultsDoubts) { d.noteChanges().Create(event.CreateEvent{Object: ours}) }, 2, "4"},
		"edited":          {func(d defaultsDoubts) { d.noteChanges().Update(event.UpdateEvent{ObjectOld: ours, ObjectNew: edited}) }, 2, "4"},
		"deleted":         {func(d defaultsDoubts) { d.noteChanges().Delete(event.DeleteEvent{Object: ours}) }, 2, "4"},
		"listed at start": {func(d defaultsDoubts) { d.noteChanges().Create(event.CreateEvent{Object: ours, IsInInitialList: true}) }, 1, "1"},
		"resynced":        {func(d defaultsDoubts) { d.noteChanges().Update(event.UpdateEvent{ObjectOld: ours, ObjectNew: ours}) }, 1, "1"},
		"elsewhere":       {func(d defaultsDoubts) { d.noteChanges().Create(event.CreateEvent{Object: limitRange("other", "1")}) }, 1, "1"},
	} {
		t.Run(name, func(t *testing.T) {
			g, clock, server := NewWithT(t), clocktesting.NewFakeClock(time.Unix(1e9, 0)), &laggingServer{defaultCPU: "1"}
			r := &GangReconciler{Client: server, doubts: newDefaultsDoubts(clock)}
			request := &v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "train", UID: "train"}}
			request.Spec.Job.Raw = []byte(`{"apiVersion": "batch/v1", "kind": "Job",
				"metadata": {"labels": {"` + v1.QueueLabel + `": "team"}, "annotations": {"` + v1.OwnBackoffLimitAnnotation + `": ""}},
				"spec": {"template": {"spec": {"containers": [{"name": "main"}]}}}}`)
			stored, err := supposeSubmitted(t.Context(), request, clock.Now())
			g.Expect(err).NotTo(HaveOccurred())
			look := func() *view {
				v := &view{job: stored.job, gang: stored.gang.DeepCopy()}
				v.seen.Now = clock.Now()
				g.Expect(r.describeWaiting(t.Context(), v)).To(Succeed())
				return v
			}
			reconcile := func() {
				stored = look()
				r.doubts.settle(stored)
			}

			reconcile() // The cache shows a change before it reports it.
			c.happen(r.doubts)
			reconcile()
			server.defaultCPU = "4"
			if !stored.wake.IsZero() {
				clock.SetTime(stored.wake)
				look() // Its write fails.
				server.dryRuns--
			}
			reconcile()
			reconcile()

			g.Expect(stored.gang.Spec.PodSets[0].Requests.Cpu().String()).To(Equal(c.cpu))
			g.Expect(server.dryRuns).To(Equal(c.dryRuns))
			g.Expect(stored.wake).To(BeZero())
		})
	}
}
