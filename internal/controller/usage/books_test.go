package usage

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

var start = time.Date(2030, time.January, 1, 23, 58, 0, 0, time.UTC)

// office is the books of one manager after another, with the record that they share.
type office struct {
	*books
	clock  *clocktesting.FakePassiveClock
	stored v1.Usage
}

func newOffice() *office {
	o := &office{clock: clocktesting.NewFakePassiveClock(start)}
	o.stored.From, o.stored.Until = metav1.NewTime(start.Add(-time.Hour)), metav1.NewTime(start.Add(-time.Minute))
	o.restart()
	return o
}

func (o *office) restart() {
	o.books = &books{clock: o.clock, history: accounting.NewHistory(), due: func(string, time.Duration) {}, namespaces: map[string]*book{}}
	o.resume(metav1.NamespaceDefault, o.stored.From.Time, o.stored.Until.Time)
}

func (o *office) pass(seconds int) {
	o.clock.SetTime(o.clock.Now().Add(time.Duration(seconds) * time.Second))
}

func (o *office) record() {
	next := o.batchUntil(metav1.NamespaceDefault, o.clock.Now().Add(-settling))
	next.ledger.AddRecord(&o.stored)
	o.stored.Namespace, o.stored.Until, o.stored.Rows = metav1.NamespaceDefault, metav1.NewTime(next.until), next.ledger.Rows()
	o.settle(next, true)
}

// gpuSeconds records all that is left, and returns the sums.
func (o *office) gpuSeconds() (used, lost float64) {
	o.pass(60)
	o.record()
	for _, row := range accounting.Sum([]*v1.Usage{&o.stored}, nil, time.Time{}, gangs.Never).Rows {
		used, lost = row.Seconds[fixture.GPU], row.Lost[fixture.GPU]
	}
	return used, lost
}

func newGang() *v1.Gang {
	gang := &v1.Gang{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "gang"}}
	gang.Spec, gang.Status.Attempts = v1.GangSpec{Queue: "q", PodSets: []v1.PodSet{fixture.PodSet("main", 3, 2)}}, 1
	return gang
}

func (o *office) bind(name string) *corev1.Pod {
	pod := fixture.Pod(name, "node", 2)
	pod.CreationTimestamp = metav1.NewTime(o.clock.Now())
	pod.Labels, pod.Annotations = map[string]string{v1.GangLabel: "gang", v1.PodSetLabel: "main"}, map[string]string{v1.AttemptAnnotation: "1"}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(o.clock.Now())}}
	return pod
}

func (o *office) run(pod *corev1.Pod) {
	pod.Status.Phase = corev1.PodRunning
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(o.clock.Now())}}}}
}

func (o *office) exit(pod *corev1.Pod, phase corev1.PodPhase) {
	ended := &corev1.ContainerStateTerminated{FinishedAt: metav1.NewTime(o.clock.Now())}
	if pod.Status.Phase == corev1.PodRunning && len(pod.Status.ContainerStatuses) > 0 {
		ended.StartedAt = pod.Status.ContainerStatuses[0].State.Running.StartedAt
	}
	pod.Status.Phase = phase
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: ended}}}
}

// abandon ends a pod as a kubelet does that finds no container of it.
func abandon(pod *corev1.Pod) {
	pod.Status.Phase = corev1.PodFailed
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "ContainerStatusUnknown"}}}}
}

func TestEachSecondIsCountedOnceWhateverCrashesAndLags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, started := newOffice(), start
		var all, pending, running []*corev1.Pod
		var unseen []func()
		var expected float64
		catchUp := func() {
			for _, see := range unseen {
				see()
			}
			unseen = nil
		}
		show := func(pod *corev1.Pod, how sighting) {
			seen := pod.DeepCopy()
			unseen = append(unseen, func() { o.seePod(seen, how, false) })
		}
		giveUp := func() {
			abandon(pending[0])
			show(pending[0], followed)
			pending = pending[1:]
		}
		end := func() {
			pod := running[0]
			o.exit(pod, corev1.PodSucceeded)
			running, expected = running[1:], expected+2*o.clock.Since(pod.Status.Conditions[0].LastTransitionTime.Time).Seconds()
			show(pod, followed)
		}
		unseen = append(unseen, func() { o.seeGang(newGang(), false) })
		t.Repeat(map[string]func(*rapid.T){
			"bind": func(*rapid.T) {
				pod := o.bind(fmt.Sprint(len(all)))
				all, pending = append(all, pod), append(pending, pod)
				show(pod, justBound)
			},
			"start": func(*rapid.T) {
				if len(pending) > 0 {
					o.run(pending[0])
					show(pending[0], followed)
					pending, running = pending[1:], append(running, pending[0])
				}
			},
			"fail to start": func(*rapid.T) {
				if len(pending) > 0 {
					giveUp()
				}
			},
			"end": func(*rapid.T) {
				if len(running) > 0 {
					end()
				}
			},
			"wait": func(t *rapid.T) {
				if o.pass(rapid.IntRange(1, 40).Draw(t, "seconds")); o.clock.Since(started) >= gangLag {
					o.seeGang(newGang(), false)
				}
			},
			"catch up": func(*rapid.T) { catchUp() },
			"record":   func(*rapid.T) { o.record() },
			// What a manager has missed when it dies stays wrong, so here it has missed nothing as of its last record.
			"crash": func(t *rapid.T) {
				catchUp()
				o.record()
				if o.pass(rapid.IntRange(0, 40).Draw(t, "seconds")); len(running) > 0 {
					end()
				}
				if len(pending) > 0 && rapid.Bool().Draw(t, "a pod fails to start") {
					giveUp()
				}
				o.restart()
				started = o.clock.Now()
				for _, pod := range all {
					o.seePod(pod, inherited, false)
				}
				unseen = []func(){func() { o.seeGang(newGang(), false) }}
			},
		})
		for len(running) > 0 {
			end()
		}
		for len(pending) > 0 {
			giveUp()
		}
		catchUp()
		g := NewWithT(t)
		used, _ := o.gpuSeconds()
		g.Expect(used).To(Equal(expected))
		g.Expect(o.of(metav1.NamespaceDefault).pods).To(BeEmpty())
	})
}

func TestWhatIsLost(t *testing.T) {
	stop := func(reason v1.Reason, after time.Duration) func(*v1.Gang) {
		return func(gang *v1.Gang) {
			gang.Status.History = []v1.Attempt{{Number: 1, Reason: reason, StoppedAt: &metav1.MicroTime{Time: start.Add(after)}}}
		}
	}
	for name, c := range map[string]struct {
		phase corev1.PodPhase
		gang  func(*v1.Gang)
		lost  float64
	}{
		"all of a victim":                        {corev1.PodFailed, stop(v1.ReasonPreempted, 90*time.Second), 200},
		"also if it exits with 0":                {corev1.PodSucceeded, stop(v1.ReasonPreempted, 90*time.Second), 200},
		"not a pod that was done before":         {corev1.PodSucceeded, stop(v1.ReasonPreempted, 101*time.Second), 0},
		"a pod that fails in a job that goes on": {corev1.PodFailed, func(*v1.Gang) {}, 200},
		"nothing that the owner has stopped":     {corev1.PodFailed, stop(v1.ReasonPaused, 90*time.Second), 0},
		"nothing at a deadline":                  {corev1.PodFailed, stop(v1.ReasonDeadlineExceeded, 90*time.Second), 0},
		"nothing before a checkpoint":            {corev1.PodFailed, func(gang *v1.Gang) { gang.Status.LastCheckpointAt = &metav1.Time{Time: start.Add(time.Minute)} }, 80},
		"nothing of a server":                    {corev1.PodFailed, func(gang *v1.Gang) { gang.Spec.Job.Kind = "Pod" }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			o, gang := newOffice(), newGang()
			pod := o.bind("member")
			o.seePod(pod, justBound, false)
			o.pass(100)
			o.exit(pod, c.phase)
			o.seePod(pod, followed, true)
			c.gang(gang)
			o.seeGang(gang, false)
			used, lost := o.gpuSeconds()
			NewWithT(t).Expect([]float64{used, lost}).To(Equal([]float64{200, c.lost}))
		})
	}
}

func TestWhatANodeReservationTakesFromAnElasticGangIsPreempted(t *testing.T) {
	for reason, preempted := range map[string]float64{string(v1.ReasonNodeReserved): 200, "EvictionByEvictionAPI": 0} {
		o := newOffice()
		pod := o.bind("member")
		o.seePod(pod, justBound, false)
		o.pass(100)
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: reason})
		o.exit(pod, corev1.PodFailed)
		o.seePod(pod, followed, true)
		o.seeGang(newGang(), false)
		_, lost := o.gpuSeconds()
		row := accounting.Sum([]*v1.Usage{&o.stored}, nil, time.Time{}, gangs.Never).Rows
		NewWithT(t).Expect(row).To(HaveEach(WithTransform(func(row accounting.ReportRow) []float64 { return []float64{lost, row.Preempted[fixture.GPU]} }, Equal([]float64{200, preempted}))))
	}
}

func TestAPodThatCouldNotStartIsNotCharged(t *testing.T) {
	o := newOffice()
	pod := o.bind("member")
	o.seeGang(newGang(), false)
	o.seePod(pod, justBound, false)
	o.pass(600)
	o.record()
	o.seePod(pod, followed, true)
	used, _ := o.gpuSeconds()
	NewWithT(t).Expect(used).To(BeZero())
}

// recordedPod returns a pod that has run for some seconds, and the books that have just recorded it.
func recordedPod(seconds int) (*office, *corev1.Pod) {
	o := newOffice()
	pod := o.bind("member")
	o.seeGang(newGang(), false)
	o.run(pod)
	o.seePod(pod, justBound, false)
	o.pass(seconds)
	o.record()
	return o, pod
}

func TestAPodStaysChargedWhenItsKubeletLosesItsContainer(t *testing.T) {
	o, pod := recordedPod(600)
	abandon(pod)
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: corev1.PodReady, LastTransitionTime: metav1.NewTime(o.clock.Now())})
	o.seePod(pod, followed, false)
	used, _ := o.gpuSeconds()
	NewWithT(t).Expect(used).To(Equal(1200.0))
}

func TestAPodThatRestartsBetweenTwoManagersIsChargedOnce(t *testing.T) {
	o, pod := recordedPod(600)
	o.pass(10)
	o.run(pod)
	pod.Status.ContainerStatuses[0].RestartCount = 2
	o.restart()
	o.seeGang(newGang(), false)
	o.seePod(pod, inherited, false)
	o.exit(pod, corev1.PodSucceeded)
	o.seePod(pod, followed, false)
	used, _ := o.gpuSeconds()
	NewWithT(t).Expect(used).To(Equal(1220.0))
}

func TestMembersDivideAClaimThatTheyShare(t *testing.T) {
	gang := newGang()
	gang.Spec.PodSets = append(gang.Spec.PodSets, fixture.PodSet("leader", 1, 0))
	for i := range gang.Spec.PodSets {
		gang.Spec.PodSets[i].Claims = []v1.DeviceClaim{{Name: "link", Shared: true, Charge: fixture.GPUs(8)}, {Name: "own", Charge: fixture.GPUs(1)}}
	}
	NewWithT(t).Expect(chargeOf(gang.Spec.PodSets[0], gang)).To(Equal(accounting.Amounts{fixture.GPU: 2 + 2 + 1, corev1.ResourcePods: 1}))
}
