package integration

import (
	"fmt"
	"math"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func (j *job) message() string { return j.status().Message }

var _ = Describe("A message", func() {
	It("names the taint", func() {
		w := newWorld(0)
		w.addNode(nil, corev1.Taint{Key: "example.com/team", Value: "speech", Effect: corev1.TaintEffectNoSchedule})
		Eventually(w.job("untolerant", 1, 8).submit().message).Should(ContainSubstring("1 node(s) had the untolerated taint example.com/team=speech:NoSchedule"))
	})

	It("names the cordon", func() {
		w := newWorld(2)
		w.drain(w.nodes[1])
		Eventually(w.job("wide", 2, 8).submit().message).Should(And(ContainSubstring("1 node(s) were cordoned"),
			HaveSuffix("waits for 1 node (%s) to be uncordoned", w.nodes[1]), Not(ContainSubstring("no queue manages"))))
	})

	It("names what protects the jobs in the way", func() {
		w := newWorld(2)
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: owner-WORLD}, spec: {parent: WORLD, guaranteed: {nvidia.com/gpu: 8}}}`)
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: claimant-WORLD}, spec: {parent: WORLD, guaranteed: {nvidia.com/gpu: 16}}}`)
		w.job("guaranteed", 1, 8).in("owner-" + w.name).start()
		w.job("equal", 1, 8).in("claimant-" + w.name).start()
		Eventually(w.job("waits", 1, 8).in("claimant-" + w.name).submit().message).Should(
			ContainSubstring("preemption is no help, as jobs of its queue have no lower priority, and other queues are within their guarantees"))
	})

	It("names the nearest Queue", func() {
		w := newWorld(1)
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: WORLD-h100}, spec: {parent: WORLD}}`)
		Eventually(w.job("mistyped", 1, 8).in(w.name + "-h10").submit().message).Should(HaveSuffix("the nearest name that its namespace may use is %s-h100", w.name))
	})

	It("names the kinds in a file that holds no job", func() {
		w := newWorld(0)
		refused(w.admin().start(strings.Replace(w.job("lower", 1, 1).text(), `"kind":"Job"`, `"kind":"job"`, 1), "plan", "--filename=-"),
			"it has job.batch; the nearest to job.batch that this cluster queues is Job.batch")
	})

	It("gives the time of a requeue, which stays true", func() {
		w := newWorld(2)
		j := w.job("short", 2, 8).annotate(v1.RecoveryTimeoutAnnotation, "3600").start()
		w.drain(w.nodes[1])
		_, told, _ := strings.Cut(j.await(v1.GangRunning, v1.ReasonShortOfMembers).Message, "the gang is requeued if that lasts until ")
		Expect(time.Parse(time.DateTime, told[:min(len(told), len(time.DateTime))])).To(BeTemporally("~", time.Now().Add(time.Hour), 2*time.Minute))
	})

	It("follows the nodes that an autoscaler adds", func() {
		w := newWorld(0, func(queue *v1.QueueSpec) { queue.Capacity = v1.CapacityAutoscaled })
		j := w.job("scales", 3, 8).submit()
		j.await(v1.GangStarting, v1.ReasonAwaitingNodes)
		for room := 1; room < 3; room++ {
			w.addNode(nil)
			Eventually(j.message).Should(ContainSubstring("there is room for %d", room))
		}
		w.addNode(nil)
		j.awaitAttempt(1)
	})

	It("gives each job of a line its own position after a preemption", func() {
		w := newWorld(1)
		w.job("victim", 1, 8).start()
		positions := func() (all []int32) {
			for _, gang := range w.gangs() {
				all = append(all, gang.Status.Outlook.Position)
			}
			return all
		}
		for i := range 11 {
			w.job(fmt.Sprint("waits-", i), 1, 8).submit()
		}
		w.job("urgent", 1, 8).priority("high").start()
		Eventually(positions).Should(ConsistOf([]int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}))
	})
})

var _ = Describe("A submission", func() {
	warningsOf := func(m *manifest) func() (string, error) {
		return func() (string, error) { return m.world.kubectl(m.text(), "create", "--dry-run=server", "--filename=-") }
	}

	It("is warned of what its Queue cuts", func() {
		w := newWorld(0, forceDeleteAfter(60), func(queue *v1.QueueSpec) {
			queue.Lifecycle.MaxActiveDeadlineSeconds, queue.Lifecycle.MaxBackoffLimit = new(int32(3600)), new(int32(6))
		})
		Eventually(warningsOf(w.job("long", 1, 1).set("activeDeadlineSeconds", 7200))).Should(
			MatchRegexp("Warning.*the deadline of 7200 is cut to 3600, the maxActiveDeadlineSeconds of queue " + w.name))
		Expect(warningsOf(w.mpiJob("stubborn", 1, 1).annotate(v1.BackoffLimitAnnotation, "9"))()).To(MatchRegexp("Warning.*the backoff limit of 9 is cut to 6"))
		Expect(warningsOf(w.job("endless", 1, 1).set("backoffLimit", math.MaxInt32))()).To(MatchRegexp("Warning.*the unlimited backoff limit is cut to 6"))
		Expect(warningsOf(w.job("slow", 1, 1).hangsFor(600))()).To(MatchRegexp("Warning.*the grace period of 600 is cut to 60"))
		Expect(warningsOf(w.job("modest", 1, 1).set("activeDeadlineSeconds", 3600))()).NotTo(ContainSubstring("Warning"))
	})

	It("is warned of what is ignored", func() {
		w := newWorld(1)
		Expect(warningsOf(w.job("twice", 1, 1).annotate(v1.BackoffLimitAnnotation, "1"))()).To(MatchRegexp("Warning.*has no effect on a Job"))
		Expect(warningsOf(w.job("proud", 1, 1).priority("system-node-critical"))()).To(MatchRegexp("Warning.*reserved for the system"))
		labelled := strings.Replace(w.mpiJob("labelled", 1, 1).text(), `"`+v1.QueueLabel, `"`+v1.PausedAnnotation+`":"true","`+v1.QueueLabel, 1)
		Expect(w.kubectl(labelled, "create", "--dry-run=server", "--filename=-")).To(MatchRegexp("Warning.*the label batchlifecycle.dev/paused has no effect"))
		w.job("runs", 1, 1).start()
		Expect(w.kubectl("", "label", "job/runs", v1.CancelledAnnotation+"=true")).To(MatchRegexp("Warning.*the label batchlifecycle.dev/cancelled has no effect"))
	})
})

var _ = Describe("A job's record", func() {
	It("keeps the first attempt", func() {
		w := newWorld(1, retryDelay(0))
		status := w.mpiJob("crashes", 1, 8).set("backoffLimit", 6).crashes(1).submit().awaitFailure(v1.ReasonBackoffLimitExceeded)
		Expect(status.History).To(HaveExactElements(HaveField("Number", int32(1)), HaveField("Number", int32(4)), Not(BeZero()), Not(BeZero()), HaveField("Number", int32(7))))
		Expect(w.admin().batch("why", "crashes")).To(hasLines("Failures: 7, which is more than the 6 allowed", "Attempt 1: ", "Attempts 2 to 3", "Attempt 4: "))
	})

	It("has each of the pods that a running Job has lost", func() {
		w := newWorld(1)
		j := w.job("bleeds", 5, 1).start()
		for _, pod := range j.workers()[:4] {
			w.exit(pod, 1)
		}
		Eventually(j.status).Should(HaveField("History", ConsistOf(And(HaveField("Members", HaveLen(3)), HaveField("UnrecordedFailures", int32(1))))))
	})
})
