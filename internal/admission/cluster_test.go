package admission

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// world plays the API server and the gang controller to a Planner, one step at a time.
type world struct {
	*Planner
	ctx       context.Context
	now, wake time.Time
	records   map[string]*v1.Gang
	bound     map[string][]*corev1.Pod
	posts     int
}

// newWorld returns a world with nodes of 8 GPUs, named from "0", and a Queue "q".
func newWorld(ctx context.Context, nodes int, queue v1.QueueSpec) *world {
	planner, err := NewPlanner(ctx, ledger.NewVerdicts(), fixture.Listers()...)
	if err != nil {
		panic(err)
	}
	w := &world{Planner: planner, ctx: ctx, now: time.Unix(1e9, 0), records: map[string]*v1.Gang{}, bound: map[string][]*corev1.Pod{}}
	w.verdicts.Subscribe(func(types.NamespacedName) { w.posts++ })
	for i := range nodes {
		w.SetNode(fixture.Node(fmt.Sprint(i), 8))
	}
	w.addQueue("q", queue)
	return w
}

func (w *world) addQueue(name string, spec v1.QueueSpec) {
	if spec.Preemption.MinRuntimeSeconds == nil {
		spec.Preemption.MinRuntimeSeconds = new(int32(0))
	}
	w.SetQueue(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
}

type option func(*v1.Gang)

func in(queue string) option { return func(gang *v1.Gang) { gang.Spec.Queue = queue } }

func evictable(gang *v1.Gang) { gang.Spec.Evictable = true }

func deadline(d time.Duration) option {
	return func(gang *v1.Gang) {
		gang.Status.Limits.ActiveDeadlineSeconds = &v1.Limit{Value: int32(d / time.Second)}
	}
}

// start submits a gang, and lets the planner answer.
func (w *world) start(name string, priority int32, pods, gpus int, options ...option) {
	w.submit(name, priority, pods, gpus, options...)
	w.settleAll()
}

func (w *world) submit(name string, priority int32, pods, gpus int, options ...option) {
	w.now = w.now.Add(time.Millisecond)
	w.records[name] = &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, UID: types.UID(name)},
		Spec: v1.GangSpec{
			Job: v1.JobReference{Kind: "Job", Name: name, UID: types.UID("job-" + name)}, Queue: "q", Priority: priority, QueuedAt: metav1.NewMicroTime(w.now),
			PodSets: []v1.PodSet{fixture.PodSet("main", pods, gpus)},
		},
	}
	for _, edit := range options {
		edit(w.records[name])
	}
	w.write(name, backInLine)
}

func backInLine(gang *v1.Gang) {
	gang.Status.Phase, gang.Status.Placement, gang.Status.Memory.InLine = v1.GangQueued, nil, true
}

func (w *world) write(name string, edit func(*v1.Gang)) {
	gang := w.records[name].DeepCopy()
	edit(gang)
	gang.Generation++
	w.records[name] = gang
	w.SetGang(gang)
}

// decide runs the planner exactly when the loop would.
func (w *world) decide() {
	for w.Changed() || (!w.wake.IsZero() && !w.now.Before(w.wake)) {
		w.wake = w.Decide(w.ctx, w.now)
	}
}

func (w *world) pass(d time.Duration) {
	w.now = w.now.Add(d)
	w.settleAll()
}

func (w *world) verdict(name string) ledger.Verdict { return w.verdicts.For(w.records[name]) }

// obey writes a gang's verdict into its record, and reports whether there was one.
func (w *world) obey(name string) bool {
	verdict := w.verdict(name)
	if verdict.Decision == ledger.Undecided || verdict.Decision == ledger.Unplaceable {
		return false
	}
	w.write(name, func(gang *v1.Gang) {
		status := &gang.Status
		switch verdict.Decision {
		case ledger.Admit:
			status.Attempts++
			status.Phase, status.Reason, status.Memory.InLine = v1.GangStarting, v1.ReasonAdmitted, false
			status.Placement, status.Reservation, status.Outlook, status.Memory.Passed = verdict.Placement, nil, v1.Outlook{}, verdict.Passed
			status.LastCheckpointAt = nil
			status.History = []v1.Attempt{{AdmittedAt: metav1.NewMicroTime(w.now)}}
		case ledger.Wait:
			status.Reason, status.Message, status.Reservation, status.Outlook = verdict.Reason, verdict.Message, verdict.Placement, verdict.Outlook
		case ledger.Evict:
			status.Phase, status.Reason, status.Message = v1.GangStopping, v1.ReasonPreempted, verdict.Message
			status.Preemptions++
			status.Memory.Passed = nil
		default:
			status.Placement, status.Memory.Replan = verdict.Placement, false
		}
	})
	return true
}

func (w *world) bind(name string) {
	if gang := w.records[name]; gang.Status.Phase == v1.GangStarting && !gangs.AwaitsNodes(gang) {
		requests := gang.Spec.PodSets[0].Requests[fixture.GPU]
		for i, seat := range gangs.Seats(gang.Status.Placement) {
			pod := fixture.Pod(fmt.Sprintf("%s-%d-%d", name, gang.Status.Attempts, i), seat.Node, int(requests.Value()))
			pod.Labels = map[string]string{v1.GangLabel: name, v1.PodSetLabel: seat.PodSet}
			pod.Annotations = map[string]string{v1.AttemptAnnotation: fmt.Sprint(gang.Status.Attempts)}
			w.bound[name] = append(w.bound[name], pod)
			w.SetPod(pod)
		}
		w.write(name, func(gang *v1.Gang) { gang.Status.Phase = v1.GangRunning })
	}
}

func (w *world) removePods(name string) {
	for _, pod := range w.bound[name] {
		w.RemovePod(pod)
	}
	delete(w.bound, name)
}

func (w *world) finishStopping(name string) {
	if w.records[name].Status.Phase == v1.GangStopping {
		w.removePods(name)
		w.write(name, backInLine)
	}
}

// settleAndStop settles, with victims that stop at once.
func (w *world) settleAndStop() {
	for stopped, rounds := true, 0; stopped; rounds++ {
		if rounds > len(w.records) {
			panic("gangs evict each other in turn")
		}
		w.settleAll()
		stopped = false
		for _, name := range w.names() {
			stopped = stopped || w.records[name].Status.Phase == v1.GangStopping
			w.finishStopping(name)
		}
	}
}

func (w *world) delete(name string) {
	w.removePods(name)
	w.RemoveGang(w.records[name])
	delete(w.records, name)
}

func (w *world) names() []string { return slices.Sorted(maps.Keys(w.records)) }

// settleAll obeys verdicts and binds pods until there are none. Victims stay Stopping.
func (w *world) settleAll() {
	for busy := true; busy; {
		w.decide()
		busy = false
		for _, name := range w.names() {
			busy = w.obey(name) || busy
			w.bind(name)
		}
	}
}

// states gives each gang's phase, or its reason if it is queued.
func (w *world) states() map[string]string {
	w.settleAll()
	states := map[string]string{}
	for name, gang := range w.records {
		if states[name] = string(gang.Status.Phase); gang.Status.Phase == v1.GangQueued {
			states[name] = string(gang.Status.Reason)
		}
	}
	return states
}
