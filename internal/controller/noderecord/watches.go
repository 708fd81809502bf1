package noderecord

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// maxErrorBackoff is short because the notes are only in memory until they are stored.
const maxErrorBackoff = 10 * time.Second

// SetUp registers the reconciler. It shares the scheduler's watches of nodes and ResourceSlices.
func (r *Reconciler) SetUp(mgr manager.Manager, shared informers.SharedInformerFactory) error {
	nodes := shared.Core().V1().Nodes()
	r.nodes, r.records, r.unstored = nodes.Lister(), nodehealth.NewRecords(), map[string][]nodehealth.Note{}
	return builder.ControllerManagedBy(mgr).Named("node-record").
		Watches(&v1.NodeRecord{}, noting(r, r.followRecord)).
		Watches(&v1.Gang{}, noting(r, r.followGang)).
		WatchesRawSource(&source.Informer{Informer: nodes.Informer(), Handler: noting(r, r.followNode)}).
		WatchesRawSource(&source.Informer{Informer: shared.Resource().V1().ResourceSlices().Informer(), Handler: noting(r, r.followSlice)}).
		WithOptions(controller.Options{RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](10*time.Millisecond, maxErrorBackoff)}).
		Complete(r)
}

func (r *Reconciler) followRecord(before, after *v1.NodeRecord) []nodehealth.Note {
	if after == nil {
		r.forget(before)
		return nil
	}
	r.remember(after)
	return []nodehealth.Note{{Node: after.Name}}
}

func (r *Reconciler) followGang(before, after *v1.Gang) []nodehealth.Note {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.records.GangNotes(before, after)
}

func (r *Reconciler) followNode(before, after *corev1.Node) []nodehealth.Note {
	if after == nil {
		return nil
	}
	return nodehealth.NodeNotes(before, after, r.Clock.Now())
}

func (r *Reconciler) followSlice(before, after *resourcev1.ResourceSlice) []nodehealth.Note {
	if before == nil || after == nil || after.Spec.NodeName == nil {
		return nil
	}
	node, err := r.nodes.Get(*after.Spec.NodeName)
	if err != nil {
		return nil
	}
	return nodehealth.SliceNotes(node, before, after, r.Clock.Now())
}

// noting turns each change of an object into notes, and has their nodes reconciled. The object that doesn't exist is nil.
func noting[T client.Object](r *Reconciler, notesOn func(before, after T) []nodehealth.Note) handler.EventHandler {
	see := func(before, after client.Object, queue workQueue) {
		old, _ := before.(T)
		updated, _ := after.(T)
		for _, note := range notesOn(old, updated) {
			r.mu.Lock()
			r.unstored[note.Node] = append(r.unstored[note.Node], note)
			r.mu.Unlock()
			queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Name: note.Node}})
		}
	}
	return handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, queue workQueue) { see(nil, e.Object, queue) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue workQueue) { see(e.ObjectOld, e.ObjectNew, queue) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue workQueue) { see(e.Object, nil, queue) },
	}
}
