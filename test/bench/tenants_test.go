package bench

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	own, tenant = metav1.NamespaceDefault, "tenant"
	probes      = 9
)

// site is a sandbox with a manager, the Queues "bench" and "paused", and nodes with 8 GPUs and 8 devices of DRA.
type site struct {
	*sandbox.Sandbox
	*WithT
	ctx     context.Context
	manager *sandbox.Process
}

// emptySite has no Queue, no node and no manager yet.
func emptySite(b *testing.B) *site {
	log.SetLogger(logr.Discard())
	s := &site{WithT: NewWithT(b), ctx: b.Context()}
	var err error
	s.Sandbox, err = sandbox.Start(s.ctx, sandbox.Options{Measured: true})
	s.Expect(err).NotTo(HaveOccurred())
	b.Cleanup(func() { s.Expect(s.Stop()).To(Succeed()) })
	return s
}

func newSite(b *testing.B, nodes int) *site {
	s := emptySite(b)
	objects := []client.Object{
		&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "bench"}}, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "paused"}, Spec: v1.QueueSpec{Paused: true}},
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}}, fixture.Class(fixture.Driver),
	}
	for i := range nodes {
		objects = append(objects, sandbox.Node(fmt.Sprint("node-", i), 8, nil), fixture.Slice(fixture.Driver, fmt.Sprint("node-", i), 8))
	}
	s.Expect(s.createAll(len(objects), func(i int) client.Object { return objects[i] })).To(Succeed())
	var err error
	s.manager, err = s.StartManager(s.ctx)
	s.Expect(err).NotTo(HaveOccurred())
	s.start(newJob(own, "bench", 1)) // The first start includes the manager's own.
	return s
}

func (s *site) createAll(count int, object func(int) client.Object) error {
	return s.createBy(16, count, object)
}

func (s *site) createBy(clients, count int, object func(int) client.Object) error {
	var creators errgroup.Group
	creators.SetLimit(clients)
	for i := range count {
		creators.Go(func() error { return s.Create(s.ctx, object(i)) })
	}
	return creators.Wait()
}

// start returns the time that a job takes to run, and waits until its pods are gone again.
func (s *site) start(job *batchv1.Job) time.Duration {
	took := timeToRun(s.ctx, s.WithT, s.Sandbox, job)
	s.Eventually(func() ([]corev1.Pod, error) { return s.podsOf(job) }, 5*time.Minute, 100*time.Millisecond).Should(BeEmpty())
	return took
}

// startUnqueued returns the time that a Job in no queue takes to get its pod running. It shows what the control plane itself adds.
func (s *site) startUnqueued() time.Duration {
	job, submitted := newJob(own, "", 1), time.Now()
	job.Labels = nil
	s.Expect(s.Create(s.ctx, job)).To(Succeed())
	s.Eventually(func() ([]corev1.Pod, error) { return s.podsOf(job) }, 5*time.Minute, 50*time.Millisecond).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
	return time.Since(submitted)
}

func (s *site) podsOf(job *batchv1.Job) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := s.List(s.ctx, &pods, client.InNamespace(job.Namespace), client.MatchingLabels{batchv1.JobNameLabel: job.Name})
	return pods.Items, err
}

func (s *site) awaitWaiting(queue string, count int) {
	s.Eventually(func() (int32, error) {
		found := &v1.Queue{}
		err := s.Get(s.ctx, client.ObjectKey{Name: queue}, found)
		return found.Status.Waiting, err
	}, 10*time.Minute, time.Second).Should(BeEquivalentTo(count))
}

func (s *site) usageOf(process *sandbox.Process) sandbox.Usage {
	usage, err := sandbox.UsageOf(process)
	s.Expect(err).NotTo(HaveOccurred())
	return usage
}

func onWholeNodes(job *batchv1.Job) *batchv1.Job {
	job.Spec.Template.Spec.Containers[0].Resources.Limits = fixture.GPUs(8)
	return job
}

// BenchmarkStartWithClaims starts gangs of 8 pods with 8 devices each, in turn by a claim template and as an extended resource.
func BenchmarkStartWithClaims(b *testing.B) {
	s := newSite(b, 100)
	s.Expect(s.Create(s.ctx, &resourcev1.ResourceClaimTemplate{
		ObjectMeta: metav1.ObjectMeta{Namespace: own, Name: "eight"},
		Spec:       resourcev1.ResourceClaimTemplateSpec{Spec: resourcev1.ResourceClaimSpec{Devices: fixture.Devices(fixture.Driver, 8)}},
	})).To(Succeed())
	var extended, claimed []time.Duration
	for range probes {
		job := newJob(own, "bench", 8)
		job.Spec.Template.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "gpus", ResourceClaimTemplateName: new("eight")}}
		claimed, extended = append(claimed, s.start(job)), append(extended, s.start(onWholeNodes(newJob(own, "bench", 8))))
	}
	b.ReportMetric(median(extended).Seconds(), "extended-s")
	b.ReportMetric(float64(median(claimed))/float64(median(extended)), "times-extended")
}

// BenchmarkStartBesideATenant starts small jobs one after another while another tenant's jobs come in, and reports the slowest start.
// Each has a twin in no queue, because a flood of Jobs also fills the one work queue of Kubernetes' Job controller.
func BenchmarkStartBesideATenant(b *testing.B) {
	largest := func(apartFrom string) func(int) client.Object {
		return func(int) client.Object {
			job := newJob(tenant, "bench", gangs.MaxMembers)
			job.Spec.Template.Labels, job.Spec.Template.Spec.Affinity = map[string]string{"app": "largest"}, fixture.MostAntiAffinity(apartFrom)
			return job
		}
	}
	paused := func(int) client.Object { return newJob(tenant, "paused", 1) }
	for _, load := range []struct {
		name, queue   string
		jobs, clients int
		job           func(int) client.Object
	}{
		{"largest-job", "bench", 1, 1, largest("absent")},
		{"largest-jobs", "bench", 20, 16, largest("absent")},
		{"flood-by-1", "paused", 3000, 1, paused}, {"flood-by-4", "paused", 3000, 4, paused}, {"flood-by-16", "paused", 3000, 16, paused},
	} {
		b.Run(load.name, func(b *testing.B) {
			s := newSite(b, 90)
			var alone, beside, afterUnqueued []time.Duration
			for range probes {
				alone = append(alone, s.start(newJob(own, "bench", 1)))
			}
			submitted := make(chan error, 1)
			go func() { submitted <- s.createBy(load.clients, load.jobs, load.job) }()
			for queue := (&v1.Queue{}); len(beside) < probes || int(queue.Status.Waiting) < load.jobs; {
				unqueued := make(chan time.Duration, 1)
				go func() { unqueued <- s.startUnqueued() }()
				took := s.start(newJob(own, "bench", 1))
				beside, afterUnqueued = append(beside, took), append(afterUnqueued, took-<-unqueued)
				s.Expect(s.Get(s.ctx, client.ObjectKey{Name: load.queue}, queue)).To(Succeed())
			}
			s.Expect(<-submitted).To(Succeed())
			b.ReportMetric((slices.Max(beside) - median(alone)).Seconds(), "most-later-s")
			b.ReportMetric(slices.Max(afterUnqueued).Seconds(), "most-after-unqueued-s")
		})
	}
}

// BenchmarkUnlikeJobsWaiting measures the manager's processor time while 1,000 jobs that all differ wait on 100 full nodes, and two
// unrelated pods a second come and go.
func BenchmarkUnlikeJobsWaiting(b *testing.B) {
	const nodes, waiting, seconds = 100, 1000, 30
	s := newSite(b, nodes)
	s.Expect(s.Create(s.ctx, onWholeNodes(newJob(own, "bench", nodes)))).To(Succeed())
	s.Expect(s.createAll(waiting, func(i int) client.Object {
		job := onWholeNodes(newJob(own, "bench", 1))
		job.Spec.Template.Spec.Containers[0].Resources.Limits[corev1.ResourceMemory] = *resource.NewQuantity(int64(1+i)<<20, resource.BinarySI)
		return job
	})).To(Succeed())
	s.awaitWaiting("bench", waiting)
	s.Eventually(func() ([]v1.Gang, error) {
		var list v1.GangList
		err := s.List(s.ctx, &list, client.MatchingFields{"status.phase": string(v1.GangQueued)})
		return list.Items, err
	}, 5*time.Minute, time.Second).Should(HaveEach(HaveField("Status.Reason", v1.ReasonNoRoom)))

	var passing []*corev1.Pod
	before, began, pace := s.usageOf(s.manager), time.Now(), time.Tick(time.Second/2)
	for i := range 2 * seconds {
		<-pace
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, GenerateName: "passing-"}, Spec: newJob("", "", 1).Spec.Template.Spec}
		pod.Spec.NodeName, pod.Spec.Containers[0].Resources.Requests = fmt.Sprint("node-", i%nodes), corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("1Gi")}
		s.Expect(s.Create(s.ctx, pod)).To(Succeed())
		if passing = append(passing, pod); len(passing) > 4 {
			s.Expect(s.Delete(s.ctx, passing[i-4], client.GracePeriodSeconds(0))).To(Succeed())
		}
	}
	b.ReportMetric((s.usageOf(s.manager).CPUSeconds-before.CPUSeconds)/time.Since(began).Seconds(), "cores")
}
