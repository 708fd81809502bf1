package integration

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// patient suits a manager that shares two cores with the rest of the suite, and is killed now and then.
var patient = checker.Options{Patience: 45 * time.Second, Lag: 3 * time.Second}

// check has the checker watch a sandbox, and fails at its end if a promise was broken there, or the manager panicked or raced.
func check(box *sandbox.Sandbox, options checker.Options) *checker.Checker {
	GinkgoHelper()
	ctx, cancel := context.WithCancel(context.Background())
	c, err := checker.Start(ctx, box.Config, jobResources(), options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() {
		defer cancel()
		var report checker.Report
		// What is pending is either put right or becomes a violation.
		Eventually(func() []checker.Finding { report = c.Report(); return report.Pending }, 2*options.Patience, time.Second).Should(BeEmpty())
		AddReportEntry("Judged", fmt.Sprintf("%+v", report.Judged))
		log, _ := os.ReadFile(box.ManagerLog()) // There is none if no manager ran.
		for _, alarm := range []string{"panic: ", "Observed a panic", "DATA RACE", "fatal error: "} {
			if at := strings.Index(string(log), alarm); at >= 0 {
				Fail(string(log[at:min(len(log), at+8000)]))
			}
		}
		var violations []string
		for _, finding := range report.Violations {
			violations = append(violations, finding.String())
			GinkgoWriter.Println(finding) // Of a spec's failures, only the first is shown.
			for line := range strings.Lines(string(log)) {
				if strings.Contains(line, finding.Namespace) && strings.Contains(line, finding.Gang) && len(violations) < 6 {
					GinkgoWriter.Print(line)
				}
			}
		}
		Expect(strings.Join(violations, "\n")).To(BeEmpty())
	})
	return c
}

// expectNoneStarting fails if a spec left a gang Starting in a shared sandbox. Later specs restart the manager,
// and with it the start timeout. The checker can't see that, and would find the gang overdue in some orders of specs only.
func expectNoneStarting(ctx context.Context, box *sandbox.Sandbox) {
	Eventually(func() (starting []string, err error) {
		var gangs v1.GangList
		err = box.List(ctx, &gangs)
		for _, gang := range gangs.Items {
			if gang.Status.Phase == v1.GangStarting {
				starting = append(starting, gang.Namespace+"/"+gang.Name)
			}
		}
		return starting, err
	}).Should(BeEmpty(), "a spec must let its gangs start, or delete them")
}

// forge writes a job's Gang, as a faulty manager would.
func (j *job) forge(edit func(*v1.GangStatus)) {
	GinkgoHelper()
	gang := j.gang()
	edit(&gang.Status)
	Expect(cluster.Update(j.ctx, &gang)).To(Succeed())
}

// bindCopy creates a pod like one of the job's, and binds it as a faulty scheduler would.
func (j *job) bindCopy(node, attempt string) {
	GinkgoHelper()
	like := j.workers()[0]
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: j.name, Name: "copy", Labels: map[string]string{}}, Spec: like.Spec}
	pod.Labels[v1.GangLabel], pod.Labels[v1.PodSetLabel] = like.Labels[v1.GangLabel], like.Labels[v1.PodSetLabel]
	pod.Annotations, pod.Spec.NodeName = map[string]string{v1.AttemptAnnotation: attempt}, ""
	j.create(pod)
	j.bind(pod, node)
}

func (w *world) bind(pod *corev1.Pod, node string) {
	GinkgoHelper()
	Expect(cluster.SubResource("binding").Create(w.ctx, pod, &corev1.Binding{Target: corev1.ObjectReference{Name: node}})).To(Succeed())
}

// plantings each start a job under the real manager, and return what a faulty one does next.
var plantings = map[checker.Fault]func() (*job, func()){
	checker.PartlyBound: func() (*job, func()) {
		j := newWorld(2).job("halved", 2, 8).pods(gated).submit()
		Eventually(j.workers).Should(HaveLen(2))
		return j, func() {
			ungate(j, j.workers()...)
			j.bind(&j.workers()[0], j.nodes[0])
		}
	},
	checker.TwoAttempts: func() (*job, func()) {
		j := newWorld(2).job("doubled", 1, 8).start()
		return j, func() { j.bindCopy(j.nodes[1], "2") }
	},
	checker.NodeOvercommitted: func() (*job, func()) {
		j := newWorld(1).job("crowded", 1, 8).start()
		return j, func() { j.bindCopy(j.nodes[0], "1") }
	},
	checker.LimitOvercommitted: func() (*job, func()) {
		j := newWorld(2, gpuLimit(8)).job("greedy", 1, 8).start()
		return j, func() { j.bindCopy(j.nodes[1], "1") }
	},
	checker.NeedlessEviction: func() (*job, func()) {
		j := newWorld(1).job("evicted", 1, 8).start()
		return j, func() {
			j.forge(func(s *v1.GangStatus) { s.Phase, s.Reason, s.Preemptions = v1.GangQueued, v1.ReasonNoRoom, 1 })
		}
	},
	checker.CountedTwice: func() (*job, func()) {
		j := newWorld(1).job("overcharged", 1, 8).start()
		return j, func() {
			j.exit(j.workers()[0], 1)
			j.forge(func(s *v1.GangStatus) { s.Failures = 2 })
		}
	},
	checker.FailureLost: func() (*job, func()) {
		j := newWorld(1).job("uncharged", 1, 8).start()
		return j, func() { j.exit(j.workers()[0], 1) }
	},
	checker.NeverEnds: func() (*job, func()) {
		j := newWorld(1).job("endless", 1, 8).start()
		return j, j.finish
	},
	checker.UnfairEviction: func() (*job, func()) {
		j := newWorld(1).job("wronged", 1, 8).start()
		j.world.job("equal", 1, 8).submit().await(v1.GangQueued, v1.ReasonNoRoom)
		return j, func() {
			j.forge(func(s *v1.GangStatus) { s.Phase, s.Reason, s.Preemptions = v1.GangStopping, v1.ReasonPreempted, 1 })
		}
	},
	checker.NeedlessStop: func() (*job, func()) {
		j := newWorld(1).job("restarted", 2, 4).start()
		return j, func() {
			j.restart(j.workers()[0])
			j.forge(func(s *v1.GangStatus) { s.Phase, s.Reason = v1.GangStopping, v1.ReasonMemberFailed })
		}
	},
	checker.PaidTwice: func() (*job, func()) {
		j := newWorld(1).job("relapsed", 1, 8).pulling()
		return j, func() {
			j.strand(j.workers()[0], "InvalidImageName")
			j.forge(func(s *v1.GangStatus) { s.Phase, s.Reservation, s.Placement = v1.GangQueued, s.Placement, nil })
		}
	},
	checker.RoomWasted: func() (*job, func()) {
		j := newWorld(1).job("squatting", 1, 8).pulling()
		return j, func() { j.strand(j.workers()[0], "InvalidImageName") }
	},
	checker.TimeChargedForNothing: func() (*job, func()) {
		j := newWorld(1).job("billed", 1, 8).pulling()
		return j, func() { j.forge(func(s *v1.GangStatus) { s.ActiveSeconds = 30 }) }
	},
	checker.WrongFlavor: func() (*job, func()) {
		w := newWorld(1)
		w.setFlavors(v1.FlavorQuota{Name: w.addFlavor("h100", 1)})
		j := w.job("strayed", 1, 4).start()
		return j, func() { j.bindCopy(j.nodes[0], "1") }
	},
	checker.DevicesUncharged: func() (*job, func()) {
		w := newDeviceWorld(1, 4)
		j := w.job("freeloading", 1, 0).claims(w.template(4)).start()
		return j, func() {
			gang := j.gang()
			gang.Spec.PodSets[0].Claims = nil
			Expect(cluster.Update(j.ctx, &gang)).To(Succeed())
		}
	},
	checker.ReservationBroken: func() (*job, func()) {
		j := newWorld(1).job("trespassing", 1, 8).start()
		return j, func() { j.reserve(0, "", j.nodes[0]) }
	},
	checker.KeptRoomTaken: func() (*job, func()) {
		w := newWorld(3, retryDelay(600))
		keeper := w.job("keeper", 2, 8).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		keeper.crash()
		keeper.await(v1.GangBackoff, v1.ReasonMemberFailed)
		j := w.job("robbing", 1, 8).start()
		return j, func() { j.bindCopy(j.nodes[1], "1") }
	},
	checker.Stalled: func() (*job, func()) {
		j := newWorld(2).job("served", 1, 8).start()
		return j, func() { j.world.job("ignored", 1, 8).submit() }
	},
	checker.LeftBehind: func() (*job, func()) {
		j := newWorld(1).job("orphaned", 1, 8).start()
		return j, func() { j.remove(j.object, client.PropagationPolicy(metav1.DeletePropagationOrphan)) }
	},
}

var _ = Describe("The checker", func() {
	It("catches a planted fault of each kind, and finds none in a sound job", Serial, Label("long"), func(ctx context.Context) {
		own := uncheckedSandbox(ctx, sandbox.Options{})
		options := checker.Options{Patience: 8 * time.Second, Lag: time.Second}
		c, err := checker.Start(ctx, own.Config, jobResources(), options)
		Expect(err).NotTo(HaveOccurred())
		manager, err := own.StartManager(ctx)
		Expect(err).NotTo(HaveOccurred())
		sound := newWorld(1).job("sound", 2, 4).start()
		hogging := newWorld(2, func(queue *v1.QueueSpec) { queue.LimitPerUser = fixture.GPUs(8) }).job("hogging", 1, 8).start()
		planted := map[*job]checker.Fault{hogging: checker.LimitOvercommitted}
		misdeeds := []func(){func() { hogging.bindCopy(hogging.nodes[1], "1") }}
		for fault, prepare := range plantings {
			j, misdeed := prepare()
			planted[j], misdeeds = fault, append(misdeeds, misdeed)
		}
		// Within the lag a violation is only pending, and a node that has just become ready excuses an eviction.
		Consistently(c.Report, 3*options.Lag).Should(HaveField("Violations", BeEmpty()))

		manager.Kill()
		for _, misdeed := range misdeeds {
			misdeed()
		}
		found := func(j *job) (faults []checker.Fault) {
			for _, finding := range c.Report().Violations {
				if finding.Namespace == j.name {
					faults = append(faults, finding.Fault)
				}
			}
			return faults
		}
		for j, fault := range planted {
			Eventually(found).WithArguments(j).Should(ContainElement(fault))
		}
		Expect(found(sound)).To(BeEmpty())
		Expect(c.Report().Unfinished).To(ContainElement(sound.key("sound").String()))
	})
})
