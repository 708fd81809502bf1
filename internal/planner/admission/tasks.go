package admission

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/klog/v2"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// maxTasks bounds the copies of the snapshot that exist at once. A namespace has at most one of them.
	maxTasks = 4
	// A gang rests between two Tasks for restFactor times as long as the last took, and for at least minRest.
	restFactor = 4
	minRest    = time.Second
)

// Task plans one gang on a copy of the snapshot.
type Task struct {
	// Run does the work. It may be called on any goroutine. Hand the task to Finish afterwards.
	Run func()

	entry    *entry
	on       clusters
	began    time.Time
	revision int
	cancel   context.CancelFunc
	// void says that the gang has changed, and the draft is of no use.
	void  bool
	draft *draft
	work  placement.Work
}

// workers are the Tasks that run, by namespace, and the clusters that earlier Tasks have left.
type workers struct {
	busy        map[string]*Task
	spare       []clusters
	newClusters func() (clusters, error)
}

// Tasks returns the work that the last cycle has put off, as far as it may begin now.
func (p *Planner) Tasks(ctx context.Context, now time.Time) (tasks []*Task) {
	restedLongest := func(a, b *entry) int { return cmp.Or(a.mayDraftAt.Compare(b.mayDraftAt), p.aheadInLine(a, b)) }
	for _, e := range slices.SortedFunc(maps.Keys(p.needDraft), restedLongest) {
		if len(p.workers.busy) == maxTasks || p.workers.busy[e.key.Namespace] != nil {
			continue
		}
		on, err := p.workers.take()
		if err != nil {
			klog.FromContext(ctx).Error(err, "Copying the snapshot")
			break
		}
		task := p.newTask(ctx, e, on, now)
		p.workers.busy[e.key.Namespace], tasks = task, append(tasks, task)
		p.needDraft.Delete(e)
	}
	return tasks
}

func (w *workers) take() (on clusters, err error) {
	if len(w.spare) == 0 {
		return w.newClusters()
	}
	on, w.spare = w.spare[0], w.spare[1:]
	return on, nil
}

func (p *Planner) newTask(ctx context.Context, e *entry, on clusters, now time.Time) *Task {
	ctx, cancel := context.WithCancel(ctx)
	task, fill, key, rest := &Task{entry: e, on: on, began: now, revision: p.revision, cancel: cancel}, p.copyFor(e), e.key, e.rest
	task.Run = func() {
		twin := newPlanner(on, NewDecisions())
		twin.workPerGang = 0
		fill(twin)
		before := twin.meter.Total
		task.draft = twin.makeDraft(ctx, twin.entries[key], rest, now)
		task.work = twin.meter.Total - before
		on.cluster.Reset(nil)
		on.empty.Reset(nil)
	}
	return task
}

// Finish takes in the draft of a Task that has run.
func (p *Planner) Finish(task *Task, now time.Time) {
	e := task.entry
	task.cancel()
	delete(p.workers.busy, e.key.Namespace)
	p.workers.spare, p.drafted = append(p.workers.spare, task.on), true
	if task.void || e.victims != nil {
		return
	}
	p.needDraft.Delete(e)
	task.draft.revision = task.revision
	e.draft, e.mayDraftAt = task.draft, now.Add(max(minRest, restFactor*now.Sub(task.began)))
	// A busy machine may have made a light gang seem slow.
	if task.work < p.turnWork()/2 && task.draft.rest == nil {
		e.slow, e.draft = false, nil
	}
}

// dropDraft forgets a gang's draft, and stops its Task.
func (p *Planner) dropDraft(e *entry) {
	e.draft, e.rest = nil, nil
	p.needDraft.Delete(e)
	if task := p.workers.busy[e.key.Namespace]; task != nil && task.entry == e {
		task.void = true
		task.cancel()
	}
}

// copyFor returns a function that tells another planner all that concerns one gang. Only pointers are collected here, as the watches
// never change an object.
func (p *Planner) copyFor(e *entry) (fill func(*Planner)) {
	nodes, classes, published := p.cluster.Nodes(), p.cluster.Devices().Classes(), p.cluster.Devices().Slices()
	queues, flavors, namespaces, tolerations := maps.Clone(p.queues), maps.Clone(p.flavors), maps.Clone(p.namespaces), maps.Clone(p.tolerations)
	quotas := p.resourceQuotas.In(e.key.Namespace)
	pods := collect(maps.Values(p.pods), func(known *knownPod) *corev1.Pod { return known.pod })
	claims := collect(maps.Values(p.claims), func(known *knownClaim) *resourcev1.ResourceClaim { return known.claim })
	var budgets []*policyv1.PodDisruptionBudget
	for _, inNamespace := range p.disruptionBudgets {
		budgets = append(budgets, collect(maps.Values(inNamespace), func(b disruptionBudget) *policyv1.PodDisruptionBudget { return b.PodDisruptionBudget })...)
	}
	type gangState struct {
		gang     *v1.Gang
		posted   gangs.Decision
		reserved *reservation
	}
	states := collect(maps.Keys(p.holders.Union(p.promised).Insert(e)), func(e *entry) gangState { return gangState{e.gang, e.posted, e.reserved} })
	key, mayEvictAt, length, now := e.key, e.mayEvictAt, p.runOf(e).Length, p.now
	reservations, records := maps.Clone(p.nodeReservations), maps.Clone(p.nodeRecords)

	return func(twin *Planner) {
		twin.queues, twin.flavors, twin.namespaces, twin.tolerations = queues, flavors, namespaces, tolerations
		twin.nodeReservations, twin.nodeRecords = reservations, records
		twin.flavorsChanged()
		for name, labels := range namespaces {
			twin.cluster.SetNamespace(name, labels)
		}
		each(nodes, twin.SetNode)
		each(classes, twin.SetDeviceClass)
		each(published, twin.SetResourceSlice)
		each(quotas, twin.SetResourceQuota)
		each(budgets, twin.SetDisruptionBudget)
		for _, state := range states {
			twin.SetGang(state.gang)
			copied := twin.entries[gangs.Key(state.gang)]
			copied.posted, copied.reserved = state.posted, state.reserved
		}
		twin.entries[key].mayEvictAt, twin.entries[key].draftedLength = mayEvictAt, length
		each(claims, twin.SetResourceClaim)
		each(pods, twin.SetPod)
		twin.refresh(now)
	}
}

func collect[From, To any](values iter.Seq[From], convert func(From) To) (converted []To) {
	for value := range values {
		converted = append(converted, convert(value))
	}
	return converted
}

func each[T any](objects []T, set func(T)) {
	for _, object := range objects {
		set(object)
	}
}
