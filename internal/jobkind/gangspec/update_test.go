package gangspec

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

var epoch = time.Unix(1e9, 0)

func noQueues(string) *v1.Queue { return nil }

// queuedJob returns a suspended Job in the queue "team".
func queuedJob(t *testing.T, pods int32, edits ...func(*batchv1.Job)) adapter.Job {
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "train", UID: "train", Labels: map[string]string{v1.QueueLabel: "team"}},
		Spec:       batchv1.JobSpec{Suspend: new(true), Parallelism: &pods, Completions: &pods},
	}
	job.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main"}}
	for _, edit := range edits {
		edit(job)
	}
	adapted, err := adapter.KindOf(jobkind.Job).Adapt(t.Context(), job, adapter.Related{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return adapted
}

func admitted(phase v1.GangPhase, gang *v1.Gang) *v1.Gang {
	gang.Status.Phase, gang.Status.History = phase, []v1.Attempt{{AdmittedAt: metav1.NewMicroTime(epoch)}}
	gang.Status.Placement = gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: "a"}, {PodSet: "main", Node: "b"}})
	return gang
}

func TestAnEditBetweenAdmissionAndResumeIsAChange(t *testing.T) {
	for name, c := range map[string]struct {
		edit    func(*batchv1.Job)
		changed bool
	}{
		"none":          {func(*batchv1.Job) {}, false},
		"an annotation": {func(job *batchv1.Job) { job.Annotations = map[string]string{"note": "new"} }, false},
		"the size":      {func(job *batchv1.Job) { job.Spec.Parallelism = new(int32(1)) }, true},
		"the template":  {func(job *batchv1.Job) { job.Spec.Template.Spec.Containers[0].Image = "other" }, true},
		"the queue":     {func(job *batchv1.Job) { job.Labels[v1.QueueLabel] = "other" }, true},
	} {
		t.Run(name, func(t *testing.T) {
			g, u := NewWithT(t), NewUpdater(&laggingServer{defaultCPU: "1"}, Devices{}, clocktesting.NewFakeClock(epoch))
			update := func(job adapter.Job, gang *v1.Gang) Result {
				result, err := u.Update(t.Context(), Input{Job: job, State: StateOf(job), Gang: gang, Queue: noQueues, Now: epoch})
				g.Expect(err).NotTo(HaveOccurred())
				return result
			}
			job := queuedJob(t, 2)
			planned := update(job, NewGang(adapter.KindOf(jobkind.Job), job.Object(), job.State(), epoch)).Gang
			g.Expect(update(queuedJob(t, 2, c.edit), admitted(v1.GangStarting, planned)).State.Changed).To(Equal(c.changed))
		})
	}
}

func TestAResumedJobOutgrowsItsPlacement(t *testing.T) {
	for name, c := range map[string]struct {
		phase                 v1.GangPhase
		count                 int32
		podGPUs, chargedGPUs  int
		unresumable, outgrown bool
	}{
		"not as it was planned":                   {phase: v1.GangRunning, count: 2, podGPUs: 4, chargedGPUs: 4},
		"not by shrinking":                        {phase: v1.GangRunning, count: 1, podGPUs: 2, chargedGPUs: 4},
		"by more pods":                            {phase: v1.GangRunning, count: 3, podGPUs: 4, chargedGPUs: 4, outgrown: true},
		"unless it could not resume":              {phase: v1.GangRunning, count: 3, podGPUs: 4, chargedGPUs: 4, unresumable: true},
		"by larger pods, while it starts":         {phase: v1.GangStarting, count: 2, podGPUs: 8, chargedGPUs: 8, outgrown: true},
		"not by a larger replacement, if it runs": {phase: v1.GangRunning, count: 2, podGPUs: 8, chargedGPUs: 8},
	} {
		t.Run(name, func(t *testing.T) {
			g, gang := NewWithT(t), admitted(c.phase, &v1.Gang{Spec: v1.GangSpec{PodSets: []v1.PodSet{fixture.PodSet("main", 2, 4)}}})
			pod := fixture.Pod("member", "", c.podGPUs)
			pod.Labels = map[string]string{v1.PodSetLabel: "main"}
			sets, outgrown := followPods(gang, []v1.PodSet{{Name: "main", Count: c.count}}, []*corev1.Pod{pod}, c.unresumable)
			g.Expect(outgrown).To(Equal(c.outgrown))
			g.Expect(sets).To(BeComparableTo([]v1.PodSet{fixture.PodSet("main", int(c.count), c.chargedGPUs)}))
		})
	}
}

func TestOnlyAPlausibleCheckpointCounts(t *testing.T) {
	now := epoch.Add(time.Hour)
	for written, want := range map[string]*metav1.Time{
		now.Format(time.RFC3339):                   {Time: now},
		epoch.Add(-time.Hour).Format(time.RFC3339): nil, // It is an earlier attempt's.
		now.Add(time.Hour).Format(time.RFC3339):    nil,
		"yesterday":                                nil,
	} {
		member := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v1.LastCheckpointAnnotation: written}}}
		gang := admitted(v1.GangRunning, &v1.Gang{})
		noteCheckpoints(gang, &batchv1.Job{}, []*corev1.Pod{member}, now)
		NewWithT(t).Expect(gang.Status.LastCheckpointAt.Equal(want)).To(BeTrue(), written)
	}
}
