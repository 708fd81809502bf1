package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func (w *world) reservation(in, lasts time.Duration, queue string, nodes ...string) *v1.NodeReservation {
	start := time.Now().Add(in).Truncate(time.Second)
	return &v1.NodeReservation{ObjectMeta: metav1.ObjectMeta{Name: w.name + "-" + rand.String(5)}, Spec: v1.NodeReservationSpec{
		NodeSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: corev1.LabelHostname, Operator: metav1.LabelSelectorOpIn, Values: nodes}}},
		Start:        metav1.NewTime(start), End: metav1.NewTime(start.Add(lasts)), Queue: queue,
	}}
}

// reserve creates a NodeReservation, which is deleted with the world.
func (w *world) reserve(in time.Duration, queue string, nodes ...string) *v1.NodeReservation {
	GinkgoHelper()
	reservation := w.reservation(in, time.Hour, queue, nodes...)
	w.create(reservation)
	DeferCleanup(func() { Expect(client.IgnoreNotFound(cluster.Delete(w.ctx, reservation))).To(Succeed()) })
	return reservation
}

// statusOf returns a function that reads a NodeReservation's status.
func (w *world) statusOf(reservation *v1.NodeReservation) func() (v1.NodeReservationStatus, error) {
	return func() (v1.NodeReservationStatus, error) {
		err := cluster.Get(w.ctx, client.ObjectKeyFromObject(reservation), reservation)
		return reservation.Status, err
	}
}

func (w *world) moveStart(reservation *v1.NodeReservation, in, lasts time.Duration) {
	GinkgoHelper()
	before := reservation.DeepCopy()
	reservation.Spec.Start = metav1.NewTime(time.Now().Add(in).Truncate(time.Second))
	reservation.Spec.End = metav1.NewTime(reservation.Spec.Start.Add(lasts))
	Expect(cluster.Patch(w.ctx, reservation, client.MergeFrom(before))).To(Succeed())
}

// deadlines returns the time in each live pod's deadline annotation, which is zero if it has none.
func (j *job) deadlines() (times []time.Time) {
	for _, pod := range j.livePods() {
		at, _ := time.Parse(time.RFC3339, pod.Annotations[v1.DeadlineAnnotation])
		times = append(times, at)
	}
	return times
}

var _ = Describe("A NodeReservation", func() {
	It("keeps off what would still run, backfills shorter jobs, and shows in bookings and estimates", func() {
		w := newWorld(1, untuned)
		Expect(w.kubectl(example("maintenance.md", "reservation"), "create", "--dry-run=server", "--filename=-")).Error().NotTo(HaveOccurred())
		reservation := w.reserve(2*time.Hour, "", w.nodes...)
		Eventually(w.statusOf(reservation)).Should(And(HaveField("Phase", v1.ReservationPending), HaveField("Nodes", int32(1))))
		long, endless := w.job("long", 1, 2).set("activeDeadlineSeconds", 3*3600).submit(), w.job("endless", 1, 2).submit()
		Eventually(long.status).Should(HaveField("Message", And(ContainSubstring("taken by NodeReservation "+reservation.Name), HaveSuffix("when NodeReservation %s ends", reservation.Name))))
		for _, j := range []*job{long, endless} {
			Eventually(j.status).Should(HaveField("Outlook.EstimatedStart", HaveValue(HaveField("Time", BeTemporally("==", reservation.Spec.End.Time)))))
		}
		w.job("short", 1, 2).set("activeDeadlineSeconds", 3600).start()
		brave := w.job("brave", 1, 2).annotate(v1.EvictableAnnotation, "true").start()
		Eventually(w.statusOf(reservation)).Should(HaveField("AffectedJobs", ConsistOf(HaveField("Name", "brave"))))
		Expect(w.admin().batch("why", "brave")).To(hasLines("Stopped: in .*, for NodeReservation " + reservation.Name))
		Expect(w.admin().batch("nodes", w.nodes[0])).To(hasLines(w.nodes[0] + " Ready .*job/brave.* " + reservation.Name + ", 20"))

		w.remove(reservation)
		long.awaitAttempt(1)
		Eventually(brave.status).Should(HaveField("NodeReservation", BeNil()))
		Eventually(brave.deadlines).Should(HaveEach(BeZero()))
	})

	forEachKind(func(newJob kind) {
		It("reports what runs there, stops it at no cost with its grace period to spare, and lets it run again", func() {
			w := newWorld(2, untuned)
			j := newJob(w, "train", 2, 8).set("backoffLimit", 0).pods(func(spec *corev1.PodSpec) { spec.TerminationGracePeriodSeconds = new(int64(60)) }).start()
			reservation := w.reserve(time.Hour, "", w.nodes[1])
			stopAt := reservation.Spec.Start.Add(-63 * time.Second)
			j.awaitEvent(v1.ReasonStopAhead, "takes 1 node of this job")
			Eventually(w.statusOf(reservation)).Should(HaveField("AffectedJobs", ConsistOf(
				And(HaveField("Name", "train"), HaveField("Submitter", "admin"), HaveField("StopAt.Time", BeTemporally("==", stopAt))))))
			Eventually(j.deadlines).Should(HaveEach(BeTemporally("==", stopAt)))

			w.moveStart(reservation, 65*time.Second, time.Hour)
			j.await(v1.GangQueued, v1.ReasonNoRoom)
			Expect(j.status().History).To(ConsistOf(And(HaveField("Reason", v1.ReasonNodeReserved),
				HaveField("StoppedAt.Time", BeTemporally(">=", reservation.Spec.Start.Add(-63*time.Second))))))
			w.moveStart(reservation, -time.Minute, 63*time.Second)
			Expect(j.awaitAttempt(2).status()).To(And(HaveField("Failures", BeZero()), HaveField("Preemptions", BeZero())))
			Eventually(w.statusOf(reservation)).Should(And(HaveField("Phase", v1.ReservationEnded), HaveField("Affected", BeZero())))
		})
	})

	It("takes only some pods of a sweep, and stops a bare pod", func() {
		w := newWorld(3)
		pod := podForm.of(w, "notebook", 1, 8).start()
		sweep := w.job("sweep", 2, 8).set("completions", 10).submit()
		before := sweep.awaitSize(2)
		w.reserve(0, "", w.nodes[0], before[0].Spec.NodeName)
		Eventually(pod.exists).Should(BeFalse())
		Expect(uidsOf(sweep.awaitSize(1))).To(ConsistOf(before[1].UID))
		Expect(sweep.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", BeZero())))
	})

	It("takes an elastic job's pods together with another reservation, and their loss is no fault", func() {
		w := newWorld(3, forceDeleteAfter(600))
		sweep := w.job("sweep", 3, 8).set("completions", 10).hangsFor(600).submit()
		pods := sweep.awaitSize(3)
		w.reserve(0, "", pods[0].Spec.NodeName)
		w.reserve(0, "", pods[1].Spec.NodeName)
		reserved := ContainElement(And(HaveField("Type", corev1.DisruptionTarget), HaveField("Reason", string(v1.ReasonNodeReserved))))
		leaving := And(HaveField("DeletionTimestamp", Not(BeNil())), HaveField("Status.Conditions", reserved))
		Eventually(sweep.allPods).Should(ContainElements(leaving, leaving))
		Expect(sweep.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", BeZero()), HaveField("Goodput.FaultSeconds", BeZero())))
	})

	It("gives its nodes to one queue, whoever waits for them", func() {
		w := newWorld(2)
		class, others := w.child("class", v1.QueueSpec{}), w.child("others", v1.QueueSpec{})
		reservation := w.reserve(0, class.Name, w.nodes[1])
		Eventually(w.statusOf(reservation)).Should(HaveField("Phase", v1.ReservationActive))
		wide := w.job("wide", 2, 8).in(others.Name).submit()
		Eventually(wide.status).Should(HaveField("Outlook.Booking", Not(BeNil())))
		Expect(w.job("lesson", 1, 8).in(class.Name).start().workerNodes()).To(ConsistOf(w.nodes[1]))
	})

	It("is refused, or says so, if it is faulty", func() {
		w := newWorld(1)
		Expect(cluster.Create(w.ctx, w.reservation(time.Hour, -time.Minute, "", w.nodes...))).To(MatchError(ContainSubstring("end must be after start")))
		for _, start := range []string{"2030-01-02", "2030-01-02 08:00:00", "2030-01-02t08:00:00z", "2030-01-02T08:00:00"} {
			manifest := fmt.Sprintf(`{"apiVersion": %q, "kind": "NodeReservation", "metadata": {"name": "typed"}, "spec": {"start": %q, "end": "2031-01-01T00:00:00Z"}}`, v1.GroupVersion, start)
			_, err := w.kubectl(manifest, "create", "--dry-run=server", "--filename=-")
			Expect(err).To(MatchError(ContainSubstring("spec.start")), start)
		}
		Eventually(w.statusOf(w.reserve(0, ""))).Should(And(HaveField("Phase", v1.ReservationInvalid), HaveField("Message", HavePrefix("nodeSelector: "))))
		Eventually(w.statusOf(w.reserve(48*time.Hour, "absent", w.nodes...))).Should(HaveField("Message", HavePrefix("there is no Queue named absent")))
		w.job("unharmed", 1, 8).start()
	})
})

var _ = Describe("A member's deadline annotation", func() {
	forEach([]*form{jobForm, mpiJobForm, jobSetForm, groupForm, wrapperForm, podForm}, func(newJob kind) {
		It("has the time of the stop from the pod's start, and follows an extension", func() {
			w := newWorld(1)
			j := newJob(w, "timed", 2, 4).set("activeDeadlineSeconds", 3600).start()
			started := j.status().History[0].StartedAt.Time
			Eventually(j.deadlines).Should(HaveEach(BeTemporally("~", started.Add(time.Hour-3*time.Second), 3*time.Second)))
			for _, pod := range j.podsEverSeen() {
				Expect(pod.Spec.NodeName == "" || pod.Annotations[v1.DeadlineAnnotation] != "").To(BeTrue())
			}
			w.admin().batch("extend", "timed", "1h")
			Eventually(j.deadlines).Should(HaveEach(BeTemporally("~", started.Add(2*time.Hour), time.Second)))
			Expect(j.status().Attempts).To(BeEquivalentTo(1))
		})
	})
})
