package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	// Each job takes scalePods whole nodes. The jobs come in scaleShapes sizes of memory.
	scalePods, scaleShapes = 4, 100
	scaleTurnovers         = 40
	scalePatience          = 20 * time.Minute
)

// fullSite is a site whose nodes are all taken, with two jobs waiting for each node, and a manager that stands by.
type fullSite struct {
	*site
	// running are the jobs that filled the nodes, and have not been ended.
	running []client.Object
	// starts watches the Gangs that begin to run.
	starts watch.Interface
}

// BenchmarkScale runs two managers with their shipped flags on a full cluster, while one job ends and one is submitted each second.
func BenchmarkScale(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			s := newFullSite(b, nodes)

			var handovers []time.Duration
			before, began, pace := s.usageOf(s.manager), time.Now(), time.Tick(time.Second)
			for i := range scaleTurnovers {
				<-pace
				s.Expect(s.Create(s.ctx, scaleJob(i))).To(Succeed())
				handovers = append(handovers, s.handOver())
			}
			after := s.usageOf(s.manager)
			b.Log("From each end to the next start:", handovers)
			b.ReportMetric(median(handovers).Seconds(), "end-to-start-s")
			b.ReportMetric(slices.Max(handovers).Seconds(), "most-end-to-start-s")
			b.ReportMetric((after.CPUSeconds-before.CPUSeconds)/time.Since(began).Seconds(), "cores")
			b.ReportMetric(after.PeakBytes/1e6, "peak-MB")
			b.ReportMetric(s.usageOf(s.APIServer).PeakBytes/1e6, "API-server-MB")

			var small []time.Duration
			for range probes {
				small = append(small, s.timeToStart(func() error { return s.Create(s.ctx, newJob(own, "small", 1)) }))
			}
			b.ReportMetric(median(small).Seconds(), "small-start-s")

			stored, err := s.StoredBytes(s.ctx, "batchlifecycle.dev")
			s.Expect(err).NotTo(HaveOccurred())
			b.ReportMetric(float64(stored)/1e6, "etcd-MB")

			s.manager.Kill()
			b.ReportMetric(s.handOver().Seconds(), "takeover-s")
		})
	}
}

func newFullSite(b *testing.B, nodes int) *fullSite {
	s := &fullSite{site: emptySite(b)}
	s.Expect(s.Create(s.ctx, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "bench"}}), s.Create(s.ctx, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "small"}}),
		s.createAll(nodes, func(i int) client.Object { return sandbox.ReadyNode(fmt.Sprint("node-", i), 8, nil) })).To(Succeed())
	var err error
	s.manager, err = s.StartManager(s.ctx, "--leader-elect=true")
	s.Expect(err).NotTo(HaveOccurred())
	s.start(newJob(own, "small", 1)) // It leads now.
	s.Expect(s.StartManager(s.ctx, "--leader-elect=true")).Error().NotTo(HaveOccurred())

	s.starts, err = s.Watch(s.ctx, &v1.GangList{}, client.MatchingFields{"status.phase": string(v1.GangRunning), "spec.queue": "bench"})
	s.Expect(err).NotTo(HaveOccurred())
	for i := range nodes / scalePods {
		s.running = append(s.running, scaleJob(i))
	}
	began := time.Now()
	s.Expect(s.createAll(len(s.running), func(i int) client.Object { return s.running[i] })).To(Succeed())
	s.awaitStarts(len(s.running))
	b.ReportMetric(float64(len(s.running))/time.Since(began).Seconds(), "starts/s")
	s.starts.Stop()

	began = time.Now()
	s.Expect(s.createAll(2*nodes, func(i int) client.Object { return scaleJob(i) })).To(Succeed())
	s.awaitWaiting("bench", 2*nodes)
	b.ReportMetric(float64(2*nodes)/time.Since(began).Seconds(), "submissions/s")

	// The API server ends a watch that falls behind, so this one is not opened before the flood.
	var running v1.GangList
	isRunning := client.MatchingFields{"status.phase": string(v1.GangRunning)}
	s.Expect(s.List(s.ctx, &running, isRunning)).To(Succeed())
	s.starts, err = s.Watch(s.ctx, &v1.GangList{}, isRunning, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: running.ResourceVersion}})
	s.Expect(err).NotTo(HaveOccurred())
	b.Cleanup(s.starts.Stop)
	return s
}

func scaleJob(number int) *batchv1.Job {
	job := onWholeNodes(newJob(own, "bench", scalePods))
	job.Spec.Template.Spec.Containers[0].Resources.Limits[corev1.ResourceMemory] = *resource.NewQuantity(int64(1+number%scaleShapes)<<30, resource.BinarySI)
	return job
}

func (s *fullSite) awaitStarts(count int) {
	for timeout := time.After(scalePatience); count > 0; {
		select {
		case event, open := <-s.starts.ResultChan():
			s.Expect(open).To(BeTrue(), "the watch has ended")
			if event.Type == watch.Added {
				count--
			}
		case <-timeout:
			s.Expect(count).To(BeZero(), "gangs that have not started")
		}
	}
}

// timeToStart returns the time from a request until one more gang runs.
func (s *fullSite) timeToStart(request func() error) time.Duration {
	began := time.Now()
	s.Expect(request()).To(Succeed())
	s.awaitStarts(1)
	return time.Since(began)
}

// handOver deletes a running job, and returns the time until a waiting one runs in its place.
func (s *fullSite) handOver() time.Duration {
	ending := s.running[0]
	s.running = s.running[1:]
	return s.timeToStart(func() error {
		return s.Delete(s.ctx, ending, client.PropagationPolicy(metav1.DeletePropagationBackground))
	})
}
