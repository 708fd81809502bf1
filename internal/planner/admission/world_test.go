package admission_test

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// world is a simulated cluster, with short ways to fill it and to read it.
type world struct {
	*simulate.World
	ctx context.Context
}

// newWorld returns a world with nodes of 8 GPUs, named from "0", and a Queue "q".
func newWorld(ctx context.Context, nodes int, queue v1.QueueSpec) *world {
	simulated, err := simulate.NewWorld(ctx, time.Unix(1e9, 0))
	utilruntime.Must(err)
	w := &world{World: simulated, ctx: ctx}
	w.equip(nodes, queue)
	return w
}

func (w *world) equip(nodes int, queue v1.QueueSpec) {
	for i := range nodes {
		w.SetNode(fixture.Node(fmt.Sprint(i), 8))
	}
	w.addQueue("q", queue)
}

func (w *world) addQueue(name string, spec v1.QueueSpec) {
	if spec.Preemption.MinRuntimeSeconds == nil {
		spec.Preemption.MinRuntimeSeconds = new(int32(0))
	}
	w.Planner.SetQueue(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
}

type option func(*v1.Gang)

func in(queue string) option { return func(gang *v1.Gang) { gang.Spec.Queue = queue } }

func from(namespace string) option { return func(gang *v1.Gang) { gang.Namespace = namespace } }

// members edits the gang's first pod set.
func members(edit func(*v1.PodSet)) option {
	return func(gang *v1.Gang) { edit(&gang.Spec.PodSets[0]) }
}

func evictable(gang *v1.Gang) { gang.Spec.Evictable = true }

func deadline(d time.Duration) option {
	return func(gang *v1.Gang) {
		gang.Status.Limits.ActiveDeadlineSeconds = &v1.Limit{Value: int32(d / time.Second)}
	}
}

// start submits a gang, and lets the world settle.
func (w *world) start(name string, priority int32, pods, gpus int, options ...option) {
	w.submit(name, priority, pods, gpus, options...)
	w.Settle()
}

func (w *world) submit(name string, priority int32, pods, gpus int, options ...option) {
	w.Now = w.Now.Add(time.Millisecond)
	gang := &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, UID: types.UID(name)},
		Spec: v1.GangSpec{
			Job: v1.JobReference{Kind: "Job", Name: name, UID: types.UID("job-" + name)}, Queue: "q", Priority: priority, QueuedAt: metav1.NewMicroTime(w.Now),
			PodSets: []v1.PodSet{fixture.PodSet("main", pods, gpus)},
		},
	}
	for _, edit := range options {
		edit(gang)
	}
	w.Submit(gang)
}

// settleAndStop settles, with victims that stop at once.
func (w *world) settleAndStop() {
	for rounds := 0; ; rounds++ {
		victims := w.stopping()
		if len(victims) == 0 {
			return
		}
		if rounds >= len(w.Names()) {
			panic("gangs evict each other in turn")
		}
		for _, name := range victims {
			w.Terminate(name)
		}
	}
}

// stopVictims lets the victims stop, and the world settle.
func (w *world) stopVictims() map[string]string {
	w.settleAndStop()
	return w.states()
}

// states gives each gang's phase, or its reason if it is queued.
func (w *world) states() map[string]string {
	w.Settle()
	states := map[string]string{}
	for gang := range w.Gangs() {
		if states[gang.Name] = string(gang.Status.Phase); gang.Status.Phase == v1.GangQueued {
			states[gang.Name] = string(gang.Status.Reason)
		}
	}
	return states
}
