// Package bench holds the benchmarks that need a sandbox.
package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var mpiJob = schema.GroupVersionKind{Group: "kubeflow.org", Version: "v2beta1", Kind: "MPIJob"}

// withOldJobs runs a benchmark on a fresh sandbox for each number of MPIJobs.
func withOldJobs(b *testing.B, run func(b *testing.B, g *WithT, box *sandbox.Sandbox, jobs int)) {
	log.SetLogger(logr.Discard())
	for _, jobs := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			g, ctx := NewWithT(b), b.Context()
			box, err := sandbox.Start(ctx, sandbox.Options{})
			g.Expect(err).NotTo(HaveOccurred())
			defer func() { g.Expect(box.Stop()).To(Succeed()) }()
			g.Expect(box.Install(ctx, "--filename=bin/crds/mpijob-v2beta1.yaml"), box.AddNode(ctx, "node", 8, nil),
				box.Create(ctx, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "bench"}}), createOldJobs(ctx, box, jobs)).To(Succeed())
			run(b, g, box, jobs)
		})
	}
}

// BenchmarkSweepMemory makes a dry run in this process, since the manager's memory includes its caches.
func BenchmarkSweepMemory(b *testing.B) {
	withOldJobs(b, func(b *testing.B, g *WithT, box *sandbox.Sandbox, jobs int) {
		b.ReportMetric(peakHeapOfDryRun(b.Context(), g, box, jobs)/1e6, "heap-MB")
	})
}

// BenchmarkSweepBesideAdmission has the manager sweep at its default rate, while it admits a small Job each second.
func BenchmarkSweepBesideAdmission(b *testing.B) {
	withOldJobs(b, func(b *testing.B, g *WithT, box *sandbox.Sandbox, jobs int) {
		ctx := b.Context()
		g.Expect(box.StartManager(ctx)).Error().NotTo(HaveOccurred())
		var idle, busy []time.Duration
		for range 20 {
			idle = append(idle, timeToRun(ctx, g, box, newJob(metav1.NamespaceDefault, "bench", 1)))
		}
		policy := &v1.RetentionPolicy{ObjectMeta: metav1.ObjectMeta{Name: "bench"}, Spec: v1.RetentionSpec{Kinds: []string{"MPIJob"}, MaxAgeSeconds: new(int32(0)), IncludeUnfinished: true}}
		g.Expect(box.Create(ctx, policy)).To(Succeed())
		b.ResetTimer()
		for probe := time.Tick(time.Second); policy.Status.NextRunAt == nil; <-probe {
			busy = append(busy, timeToRun(ctx, g, box, newJob(metav1.NamespaceDefault, "bench", 1)))
			g.Expect(box.Get(ctx, client.ObjectKeyFromObject(policy), policy)).To(Succeed())
		}
		b.StopTimer()
		g.Expect(policy.Status.LastRun.Deleted).To(BeEquivalentTo(jobs))
		b.ReportMetric(float64(jobs)/b.Elapsed().Seconds(), "jobs/s")
		b.ReportMetric(float64(median(busy))/float64(median(idle)), "start-time-ratio")
	})
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func createOldJobs(ctx context.Context, box *sandbox.Sandbox, count int) error {
	var creators errgroup.Group
	creators.SetLimit(16)
	for i := range count {
		creators.Go(func() error {
			role := map[string]any{"template": map[string]any{"spec": map[string]any{"containers": []any{map[string]any{"name": "main", "image": "simulated"}}}}}
			job := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"mpiReplicaSpecs": map[string]any{"Launcher": role, "Worker": role}}}}
			job.SetGroupVersionKind(mpiJob)
			job.SetNamespace(metav1.NamespaceDefault)
			job.SetName(fmt.Sprint("old-", i))
			return box.Create(ctx, job)
		})
	}
	return creators.Wait()
}

func peakHeapOfDryRun(ctx context.Context, g *WithT, box *sandbox.Sandbox, jobs int) (bytes float64) {
	sweeper, err := retention.NewSweeper(box.Config, clock.RealClock{}, 1e9)
	g.Expect(err).NotTo(HaveOccurred())
	rule, run := &retention.Rule{Namespaces: labels.Everything(), Jobs: labels.Everything(), MaxAge: new(time.Duration), IncludeUnfinished: true, DryRun: true}, &v1.SweepRun{}
	g.Expect(sweeper.Sweep(ctx, rule, mpiJob, retention.Observer{Swept: func(job v1.SweptJob) {
		// Some hundred samples, each with a page in hand.
		if retention.Tally(run, job); int(run.WouldDelete)%(jobs/100+1) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			bytes = max(bytes, float64(stats.HeapAlloc))
		}
	}})).Error().NotTo(HaveOccurred())
	g.Expect(run.WouldDelete).To(BeEquivalentTo(jobs))
	return bytes
}

func newJob(namespace, queue string, pods int32) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "job-", Labels: map[string]string{v1.QueueLabel: queue}}}
	job.Spec.Parallelism, job.Spec.Completions = &pods, &pods
	job.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "simulated"}}}
	return job
}

// timeToRun returns the time from a Job's submission until its gang runs, and deletes it.
func timeToRun(ctx context.Context, g *WithT, box *sandbox.Sandbox, job *batchv1.Job) time.Duration {
	submitted := time.Now()
	g.Expect(box.Create(ctx, job)).To(Succeed())
	var gangs v1.GangList
	g.Eventually(func() ([]v1.Gang, error) {
		err := box.List(ctx, &gangs, client.MatchingFields{"spec.job.name": job.Name, "status.phase": string(v1.GangRunning)})
		return gangs.Items, err
	}, time.Minute, 50*time.Millisecond).ShouldNot(BeEmpty())
	g.Expect(box.Delete(ctx, job, client.PropagationPolicy(metav1.DeletePropagationBackground))).To(Succeed())
	return gangs.Items[0].Status.History[0].RunningAt.Sub(submitted)
}
