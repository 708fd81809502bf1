// Package simulate runs the real planner and the real state machine in virtual time, with no cluster.
//
// A World plays only what lies outside those two: the API server, each job's operator, the scheduler's binding and the kubelets.
// A test takes the steps one at a time, to try an order of events, or lets the world settle.
package simulate

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// World is a cluster in virtual time. Its gangs are known by their names.
type World struct {
	Planner *admission.Planner
	// History has what the pods have used.
	History *accounting.History
	Now     time.Time
	// Posts counts the decisions that the planner has posted.
	Posts int
	// HoldTasks leaves the work that the planner puts off until RunTasks is called.
	HoldTasks bool
	// PreBind, if set, is called for each pod before the planner sees it bound. It may allocate the pod's claims.
	PreBind func(*v1.Gang, *corev1.Pod)
	// OnStore, if set, is called with each new version of a Gang.
	OnStore func(*v1.Gang)

	ctx          context.Context
	listers      []frameworkruntime.Option
	decisions    *admission.Decisions
	tasks        []*admission.Task
	jobs         map[string]*job
	queues       map[string]*v1.Queue
	nodes        map[string]*corev1.Node
	lostNodes    sets.Set[string]
	records      *nodehealth.Records
	reservations []v1.NodeReservation
	// due are the jobs for which something has happened since their last step.
	due sets.Set[string]
	// plannerWake is when the planner wants to decide again, or zero. timers holds the same for each gang's state machine.
	plannerWake time.Time
	timers      map[string]time.Time
}

// NewWorld returns a world with no nodes and no Queues.
func NewWorld(ctx context.Context, start time.Time) (*World, error) {
	w := &World{
		History: accounting.NewHistory(), Now: start, ctx: ctx, listers: placement.EmptyListers(), jobs: map[string]*job{}, queues: map[string]*v1.Queue{},
		nodes: map[string]*corev1.Node{}, records: nodehealth.NewRecords(), lostNodes: sets.New[string](), due: sets.New[string](), timers: map[string]time.Time{},
	}
	return w, w.RestartPlanner()
}

// RestartPlanner replaces the planner with one that knows only what is stored. The caller adds the nodes and the Queues.
func (w *World) RestartPlanner() (err error) {
	w.decisions, w.plannerWake, w.tasks = admission.NewDecisions(), time.Time{}, nil
	w.decisions.Subscribe(func(key types.NamespacedName) {
		w.Posts++
		w.due.Insert(key.Name)
	})
	if w.Planner, err = admission.NewPlanner(w.ctx, w.decisions, w.History, w.listers...); err != nil {
		return err
	}
	for i := range w.reservations {
		w.Planner.SetNodeReservation(&w.reservations[i])
	}
	for _, record := range w.records.ByNode {
		w.Planner.SetNodeRecord(record)
	}
	for _, name := range w.Names() {
		w.Planner.SetGang(w.Gang(name))
		for _, pod := range w.Pods(name) {
			w.Planner.SetPod(pod)
		}
	}
	return nil
}

// Names lists the gangs in alphabetical order.
func (w *World) Names() []string { return slices.Sorted(maps.Keys(w.jobs)) }

// Gangs yields every stored Gang, in no order.
func (w *World) Gangs() iter.Seq[*v1.Gang] {
	return func(yield func(*v1.Gang) bool) {
		for _, j := range w.jobs {
			if !yield(j.gang) {
				return
			}
		}
	}
}

// Gang returns a stored Gang. The caller must not change it.
func (w *World) Gang(name string) *v1.Gang { return w.jobs[name].gang }

// Pods returns the pods of a gang that have not ended.
func (w *World) Pods(name string) []*corev1.Pod { return w.jobs[name].pods }

// Decision returns what the planner has decided about a gang, and the Gang doesn't show yet.
func (w *World) Decision(name string) gangs.Decision { return w.decisions.For(w.Gang(name)) }

// PlannerWake returns when the planner wants to decide again if nothing changes, or zero for never.
func (w *World) PlannerWake() time.Time { return w.plannerWake }

// Wake returns when the planner or a state machine next wants to act if nothing changes, or gangs.Never.
func (w *World) Wake() time.Time {
	clock := timing.Clock{Wake: gangs.Never}
	clock.WakeAt(w.plannerWake)
	for _, wake := range w.timers {
		clock.WakeAt(wake)
	}
	return clock.Wake
}

// Decide runs the planner for as long as the admission loop would.
func (w *World) Decide() {
	for w.Planner.Changed() || (!w.plannerWake.IsZero() && !w.Now.Before(w.plannerWake)) {
		w.plannerWake = w.Planner.Decide(w.ctx, w.Now)
		if w.tasks = append(w.tasks, w.Planner.Tasks(w.ctx, w.Now)...); !w.HoldTasks {
			w.RunTasks()
		}
	}
}

// RunTasks does the work that the planner has put off. It takes no virtual time.
func (w *World) RunTasks() {
	for _, task := range w.tasks {
		task.Run()
		w.Planner.Finish(task, w.Now)
	}
	w.tasks = nil
}

// Reconcile takes a gang through the state machine's steps, as the gang reconciler would, until they change nothing.
func (w *World) Reconcile(name string) {
	for j := w.jobs[name]; w.ctx.Err() == nil; {
		result := lifecycle.Step(j.gang, w.observe(j))
		changed := !gangs.Same(&j.gang.Status, &result.Gang.Status)
		if changed {
			w.store(j, result.Gang)
		}
		if j.mayBind = result.Bind; result.Wake.IsZero() {
			delete(w.timers, name)
		} else {
			w.timers[name] = result.Wake
		}
		if acted := w.act(j, result); !changed && !acted {
			return
		}
	}
}

// Settle runs the planner, the state machine and the binding until nothing more happens at this instant.
// Pods that were deleted go on terminating, until Terminate or a force deletion ends them.
func (w *World) Settle() {
	for name, wake := range w.timers {
		if !w.Now.Before(wake) {
			w.due.Insert(name)
		}
	}
	for w.Decide(); len(w.due) > 0 && w.ctx.Err() == nil; w.Decide() {
		for _, name := range sets.List(w.due) {
			if w.jobs[name] != nil {
				w.Reconcile(name)
				w.Bind(name)
			}
			w.due.Delete(name)
		}
	}
}

// Advance moves the clock forward in one jump, and lets the world settle.
func (w *World) Advance(d time.Duration) {
	w.Now = w.Now.Add(d)
	w.Settle()
}

// store writes a Gang as the API server would, and tells the planner.
func (w *World) store(j *job, gang *v1.Gang) {
	gang.Generation++
	notes := w.records.GangNotes(j.gang, gang)
	j.gang = gang
	w.Planner.SetGang(gang)
	w.record(notes...)
	w.due.Insert(gang.Name)
	if w.OnStore != nil {
		w.OnStore(gang)
	}
}

func (w *World) observe(j *job) lifecycle.Observation {
	seen := lifecycle.Observation{
		Now: w.Now, Job: j.state, Decision: w.decisions.For(j.gang),
		Node:            w.nodeState,
		ReadySince:      func(string) time.Time { return time.Time{} },
		MostNodesSilent: func() bool { return false },
		Heartbeats:      map[string]time.Time{},
		SetAside: func(node string) bool {
			return nodehealth.Concerns(w.NodeRecord(node).SetAside, nodehealth.OwnerOf(j.gang))
		},
	}
	for _, pod := range j.pods {
		seen.Members = append(seen.Members, lifecycle.MemberOf(pod))
	}
	seen.Reservation = w.reservationOf(j.gang, seen.Members)
	return seen
}
