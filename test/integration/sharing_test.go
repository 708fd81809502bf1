package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const rackLabel = "example.com/rack"

// example returns the block that follows a page's comment of that name.
func example(page, name string) string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(cluster.Root, "docs", page))
	Expect(err).NotTo(HaveOccurred())
	block := regexp.MustCompile("(?s)<!-- example: " + name + " -->\n```\\w+\n(.*?)\n```").FindSubmatch(text)
	Expect(block).NotTo(BeNil())
	return string(block[1])
}

func (m *manifest) in(queue string) *manifest {
	m.meta.Labels[v1.QueueLabel] = queue
	return m
}

// child creates a queue below the world's, and returns it.
func (w *world) child(name string, spec v1.QueueSpec) *v1.Queue {
	GinkgoHelper()
	spec.Parent = w.name
	queue := &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: w.name + "-" + name}, Spec: spec}
	w.create(queue)
	return queue
}

var _ = Describe("Sharing a cluster", func() {
	It("goes as the manual's examples say", Serial, func(ctx context.Context) {
		Expect(ownSandbox(ctx, sandbox.Options{}).StartManager(ctx)).Error().NotTo(HaveOccurred())
		w := newWorld(0)
		for _, rack := range []string{"a", "b", "c", "b"} {
			w.addNode(map[string]string{rackLabel: rack})
		}
		w.apply(example("queues.md", "teams"))
		w.apply(example("preemption.md", "toleration"))
		w.apply(example("queues.md", "rack"))
		Expect(w.existing(jobForm, "allreduce").awaitAttempt(1).status().Placement.Nodes).To(ConsistOf(w.nodes[1], w.nodes[3]))

		saver, safe := w.job("saver", 1, 8).in("vision").start(), w.job("safe", 1, 8).in("vision").priority("no-checkpoints").start()
		checkpoint := v1.LastCheckpointAnnotation + "=" + time.Now().Add(30*time.Second).Format(time.RFC3339)
		Expect(w.kubectl("", "annotate", "pod", saver.workers()[0].Name, checkpoint)).Error().NotTo(HaveOccurred())
		Expect(safe.patch(`{"metadata": {"annotations": {%q: %q}}}`, v1.LastCheckpointAnnotation, time.Now().Add(30*time.Second).Format(time.RFC3339))).To(Succeed())
		for _, j := range []*job{saver, safe} {
			Eventually(j.status).Should(HaveField("LastCheckpointAt", Not(BeNil())))
		}

		w.apply(example("preemption.md", "reclaim"))
		w.existing(jobForm, "transcribe").awaitAttempt(1).awaitEvent(v1.ReasonPreempting, "it evicts Job saver")
		saver.awaitEvent(v1.ReasonPreempted, example("preemption.md", "told"))
		Eventually(func() (string, error) {
			return w.kubectl("", "get", "queues", "lab", "--output=jsonpath={.status.admitted} {.status.waiting}")
		}).Should(Equal("3 1"))
	})

	It("passes limits and policy down the tree, reports its faults, and kills no job with a Queue", func() {
		w := newWorld(2, gpuLimit(8), forceDeleteAfter(33))
		team := w.child("team", v1.QueueSpec{Guaranteed: corev1.ResourceList{sandbox.GPU: w.queue().Spec.Limit[sandbox.GPU]}})
		other := w.child("other", v1.QueueSpec{Guaranteed: team.Spec.Guaranteed})
		conditions := func() []metav1.Condition {
			Expect(cluster.Get(w.ctx, client.ObjectKeyFromObject(other), other)).To(Succeed())
			return other.Status.Conditions
		}
		Eventually(conditions).Should(ContainElement(HaveField("Type", v1.QueueOverpromised)))
		running := w.job("running", 1, 8).in(team.Name).start()
		waiting := w.job("waiting", 1, 8).in(other.Name).submit()
		Expect(waiting.await(v1.GangQueued, v1.ReasonQueueFull).Message).To(ContainSubstring("queue " + w.name + " uses 8"))
		w.editQueue(forceDeleteAfter(44))
		Eventually(running.status).Should(HaveField("Limits.ForceDeleteAfterSeconds.Value", int32(44)))

		w.remove(w.queue())
		waiting.await(v1.GangQueued, v1.ReasonQueueInvalid)
		Eventually(conditions).Should(ConsistOf(HaveField("Message", "parent: there is no Queue named "+w.name)))
		Expect(running.awaitAttempt(1).status().Limits.ForceDeleteAfterSeconds.Value).To(BeEquivalentTo(44))
	})

	It("reports the victims of a dry run, and evicts none", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Preemption.DryRun = new(true) })
		low := w.job("low", 1, 8).start()
		urgent := w.job("urgent", 1, 8).priority("high").submit()
		Expect(urgent.await(v1.GangQueued, v1.ReasonWouldPreempt).Message).To(ContainSubstring("it would evict Job low"))
		low.awaitAttempt(1)
		w.editQueue(func(queue *v1.QueueSpec) { queue.Preemption.DryRun = nil })
		urgent.awaitAttempt(1)
	})

	It("shows a blocked gang's outlook, lets others pass, and evicts a backfilled gang that is evictable", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Preemption.MinRuntimeSeconds = inAnHour })
		first := w.job("first", 1, 8).set("activeDeadlineSeconds", 3600).start()
		wide := w.job("wide", 2, 8).submit()
		Eventually(wide.status).Should(HaveField("Outlook", And(HaveField("Position", int32(1)), HaveField("Booking.Nodes", ConsistOf(w.nodes)))))
		Expect(wide.status().Outlook.EstimatedStart.Time).To(BeTemporally("~", first.status().History[0].AdmittedAt.Add(time.Hour), time.Second))

		w.job("long", 1, 4).set("activeDeadlineSeconds", 7200).submit().await(v1.GangQueued, v1.ReasonRoomBooked)
		w.job("short", 1, 4).set("activeDeadlineSeconds", 600).succeedsAfter("100ms").submit().awaitSuccess()
		endless := w.job("endless", 1, 4).annotate(v1.EvictableAnnotation, "true").start()
		first.finish()
		wide.awaitAttempt(1)
		endless.awaitEvent(v1.ReasonPreempted, "which it had passed")
	})

	It("starts a gang of 4×8 under a stream of small jobs by the longest deadline that was running", Serial, func(ctx context.Context) {
		const deadline = 10 * time.Second
		w := newWorld(4)
		streaming, stop := context.WithCancel(ctx)
		defer stop()
		go func() {
			for i, tick := 0, time.Tick(200*time.Millisecond); streaming.Err() == nil; i++ {
				_ = cluster.Create(streaming, w.job(fmt.Sprint("small-", i), 1, 1).set("activeDeadlineSeconds", int(deadline.Seconds())).succeedsAfter("4s").object())
				<-tick
			}
		}()
		Eventually(w.gangs).Should(ContainElement(HaveField("Status.Phase", v1.GangSucceeded)))

		wide := w.job("wide", 4, 8).start().gang()
		stop()
		var longest time.Time
		for _, gang := range w.gangs() {
			if history := gang.Status.History; len(history) > 0 && history[0].AdmittedAt.Time.Before(wide.Spec.QueuedAt.Time) {
				longest = slices.MaxFunc([]time.Time{longest, history[0].AdmittedAt.Add(deadline)}, time.Time.Compare)
			}
			Expect(gang.Status.Preemptions).To(BeZero())
		}
		Expect(wide.Status.History[0].RunningAt.Time).To(BeTemporally("<=", longest.Add(2*time.Second)))
		AddReportEntry("ahead of that deadline by", longest.Sub(wide.Status.History[0].RunningAt.Time), ReportEntryVisibilityFailureOrVerbose)
	})

	It("replaces a drained member within its domain", func() {
		w := newWorld(0)
		for _, rack := range []string{"a", "b", "b", "b"} {
			w.addNode(map[string]string{rackLabel: rack})
		}
		j := w.job("close", 2, 8).annotate(v1.TopologyRequiredAnnotation, rackLabel).start()
		w.drain(w.nodes[1])
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[2], w.nodes[3]))
	})

	forEach([]*form{jobForm, mpiJobForm, groupForm, wrapperForm}, func(newJob kind) {
		It("scales from zero, and binds nothing until every node has come", func() {
			w := newWorld(0, func(queue *v1.QueueSpec) { queue.Capacity = v1.CapacityAutoscaled })
			j := newJob(w, "elastic", 2, 8).submit()
			unschedulable := And(HaveLen(2), HaveEach(And(HaveField("Spec.NodeName", ""), HaveField("Spec.SchedulingGates", BeEmpty()),
				HaveField("Status.Conditions", ContainElement(And(HaveField("Type", corev1.PodScheduled), HaveField("Reason", corev1.PodReasonUnschedulable)))))))
			Expect(j.await(v1.GangStarting, v1.ReasonAwaitingNodes).Message).To(ContainSubstring("unschedulable for an autoscaler to see, as the gang needs"))
			Eventually(w.gpusInUse).Should(BeEquivalentTo(16))
			for range 2 {
				Eventually(j.workers).Should(unschedulable)
				w.addNode(nil)
			}
			Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes))
			j.finish()
			j.awaitSuccess()
		})
	})

	It("gives the quota back, at no cost, if no nodes come", func() {
		w := newWorld(0, func(queue *v1.QueueSpec) {
			queue.Capacity, queue.Lifecycle.RetryDelaySeconds = v1.CapacityAutoscaled, inAnHour
		})
		j := w.job("hopeful", 1, 8).set("activeDeadlineSeconds", 1).annotate(v1.StartTimeoutAnnotation, "3").submit()
		Expect(j.await(v1.GangBackoff, v1.ReasonNotBound)).To(And(HaveField("Failures", int32(0)), HaveField("ActiveSeconds", int64(0))))
		Eventually(w.gpusInUse).Should(BeZero())
	})
})
