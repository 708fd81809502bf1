package gang

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	clientfeatures "k8s.io/client-go/features"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/kubernetes/pkg/controller/util/consistency"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// parentIndex finds a Job by its controller's UID.
	parentIndex = "parent"
	// deploymentIndex finds a queued pod by the name of its Deployment.
	deploymentIndex = "deployment"

	gangWorkers = 32
	// gatherPerPod, times the gang's number of pods, is the delay between a pod event and the next step. A step reads every member, so
	// a large gang must not take a step for each event.
	gatherPerPod = 100 * time.Microsecond
	// maxErrorBackoff is short because a failed reconcile also loses its timers.
	maxErrorBackoff = 5 * time.Second
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// SetUp registers the reconciler. It shares the scheduler's watches of nodes, pods and claims.
func (r *Reconciler) SetUp(ctx context.Context, mgr manager.Manager, shared informers.SharedInformerFactory) error {
	nodes, pods, devices := shared.Core().V1().Nodes(), shared.Core().V1().Pods().Informer(), shared.Resource().V1()
	listed := []toolscache.InformerSynced{
		nodes.Informer().HasSynced, pods.HasSynced,
		devices.ResourceClaimTemplates().Informer().HasSynced, devices.ResourceClaims().Informer().HasSynced, devices.DeviceClasses().Informer().HasSynced,
	}
	r.nodes, r.allPods, r.started, r.caughtUp = nodes.Lister(), pods.GetIndexer(), sync.OnceValue(r.Clock.Now), make(chan struct{})
	r.replaced, r.diagnoses, r.endings, r.outcomes = utilcache.NewExpiring(), utilcache.NewExpiring(), utilcache.NewExpiring(), utilcache.NewExpiring()
	if err := errors.Join(indexByGroup(pods), r.trackWrites(ctx, mgr.GetCache()), indexParts(ctx, mgr.GetFieldIndexer())); err != nil {
		return err
	}

	// A deleted JobKind's Gangs may be reconciled while its jobs are still in the cache, so they need another step afterwards.
	removed := make(chan event.GenericEvent)
	r.Kinds.OnRemoved(func(ctx context.Context, kind adapter.Kind) {
		select {
		case removed <- event.GenericEvent{Object: &v1.JobKind{Spec: v1.JobKindSpec{Kind: kind.Kind}}}:
		case <-ctx.Done():
		}
	})
	ofKind := r.everyGang(func(kind client.Object, gang *v1.Gang) bool {
		return gang.Spec.Job.Kind == kind.(*v1.JobKind).Spec.Kind
	})

	c, err := r.watchClaims(builder.ControllerManagedBy(mgr), devices).
		For(&v1.Gang{}).
		Watches(&v1.Gang{}, handler.EnqueueRequestsFromMapFunc(r.dependentsOf)).
		Watches(&v1.JobKind{}, ofKind).
		WatchesRawSource(source.Channel(removed, ofKind)).
		Watches(&corev1.Pod{}, r.podHandler()).
		Watches(&v1.Queue{}, handler.EnqueueRequestsFromMapFunc(r.gangsBelow), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1.Flavor{}, r.everyGang(func(_ client.Object, gang *v1.Gang) bool { return gangs.Active(gang) && gang.Status.Flavors == nil })).
		Watches(&v1.NodeReservation{}, r.everyGang(func(_ client.Object, gang *v1.Gang) bool { return gangs.HoldsRoom(gang) }),
			builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1.NodeRecord{}, r.everyGang(failedOnNode), builder.WithPredicates(predicate.NewPredicateFuncs(func(record client.Object) bool {
			return record.(*v1.NodeRecord).Status.SetAside != nil
		}))).
		Watches(&corev1.LimitRange{}, r.everyGang(func(_ client.Object, gang *v1.Gang) bool { return gangs.Waiting(gang) }), builder.WithPredicates(r.Specs.NoteLimitRanges())).
		WatchesRawSource(&source.Informer{
			Informer:   nodes.Informer(),
			Handler:    r.everyGang(dependsOnNode),
			Predicates: []predicate.Predicate{nodeStateChanged()},
		}).
		WatchesRawSource(&source.Informer{Informer: pods, Handler: handler.EnqueueRequestsFromMapFunc(r.Kinds.GangOfGroupedPod)}).
		WatchesRawSource(source.Func(func(ctx context.Context, queue workQueue) error {
			// A node that is missing from the cache would look lost.
			if !toolscache.WaitForCacheSync(ctx.Done(), listed...) {
				return errors.New("the nodes, pods and claims were not listed in time")
			}
			r.Progress.Done = func(key types.NamespacedName) { queue.Add(reconcile.Request{NamespacedName: key}) }
			r.Decisions.Subscribe(r.Progress.Done)
			return r.catchUp(ctx)
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: gangWorkers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](10*time.Millisecond, maxErrorBackoff),
			NewQueue:                r.newQueue,
		}).
		Build(r)
	if err != nil {
		return err
	}
	r.Components.Notify(c, handler.EnqueueRequestsFromMapFunc(served.GangOfPart))
	r.Kinds.OnServed(func(kind adapter.Kind) error {
		return c.Watch(source.Kind(mgr.GetCache(), kind.NewObject(), handler.EnqueueRequestsFromMapFunc(
			func(ctx context.Context, job client.Object) []reconcile.Request {
				if kind.IsPod() && !kind.Manages(job) {
					return nil // A member has a handler of its own.
				}
				return slices.Concat(served.GangOf(kind, job), served.GangOfPart(ctx, job), r.dependentsOfJob(ctx, kind, job))
			})))
	})
	return nil
}

func indexParts(ctx context.Context, indexer client.FieldIndexer) error {
	return errors.Join(
		indexer.IndexField(ctx, &batchv1.Job{}, parentIndex, func(job client.Object) []string {
			if !adapter.IsChild(job) {
				return nil
			}
			return []string{string(controllerUID(job))}
		}),
		indexer.IndexField(ctx, &corev1.Pod{}, deploymentIndex, func(pod client.Object) []string {
			if !adapter.Held(pod) || pod.(*corev1.Pod).Spec.NodeName == "" {
				return nil
			}
			return []string{adapter.DeploymentOf(pod)}
		}))
}

func (r *Reconciler) newQueue(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) workQueue {
	fair := newFairQueue(name, func(request reconcile.Request) bool {
		cached, _, _ := r.storedGangs.GetByKey(request.String()) // A cache can't fail.
		gang, found := cached.(*v1.Gang)
		return found && (gangs.HoldsRoom(gang) || r.Decisions.For(gang).Placement != nil)
	})
	delaying := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[reconcile.Request]{Name: name, Queue: fair})
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[reconcile.Request]{DelayingQueue: delaying})
}

func (r *Reconciler) trackWrites(ctx context.Context, informers cache.Informers) error {
	if !clientfeatures.FeatureGates().Enabled(clientfeatures.AtomicFIFO) {
		return errors.New("client-go's feature AtomicFIFO is off, so the cache can't show whether it has the manager's own writes")
	}
	informer, err := informers.GetInformer(ctx, &v1.Gang{})
	if err != nil {
		return err
	}
	r.storedGangs = informer.(toolscache.SharedInformer).GetStore()
	r.writes = consistency.NewConsistencyStore(map[schema.GroupResource]consistency.LastSyncRVGetter{gangResource: r.storedGangs})
	return nil
}

func (r *Reconciler) podHandler() handler.EventHandler {
	see := func(object client.Object, gone bool, queue workQueue) {
		pod := object.(*corev1.Pod)
		key, labelled := gangs.KeyOfPod(pod)
		if !labelled {
			return
		}
		pods := r.pods.put(key, observedPod{pod: pod, gone: gone})
		queue.AddAfter(reconcile.Request{NamespacedName: key}, time.Duration(pods)*gatherPerPod)
	}
	return handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, queue workQueue) { see(e.Object, false, queue) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue workQueue) { see(e.Object, true, queue) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue workQueue) {
			if e.ObjectOld.GetLabels()[v1.GangLabel] != e.ObjectNew.GetLabels()[v1.GangLabel] {
				see(e.ObjectOld, true, queue)
			}
			see(e.ObjectNew, false, queue)
		},
	}
}

// gangsBelow maps a Queue to the unfinished Gangs that take their limits from it.
func (r *Reconciler) gangsBelow(ctx context.Context, queue client.Object) (requests []reconcile.Request) {
	tree, err := queuecontroller.ReadTree(ctx, r.Client)
	if err == nil {
		err = queuecontroller.VisitGangs(ctx, r.Client, tree.Subtree(queue.GetName()), func(gang *v1.Gang) {
			if !gangs.Ended(gang) {
				requests = append(requests, reconcile.Request{NamespacedName: gangs.Key(gang)})
			}
		})
	}
	if err != nil {
		log.FromContext(ctx).Error(err, "Listing a queue's gangs")
	}
	return requests
}

// everyGang maps an object to the Gangs that it concerns. It scans all Gangs, or those of the object's namespace, so use it only
// for rare events.
func (r *Reconciler) everyGang(concerns func(client.Object, *v1.Gang) bool) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
		var list v1.GangList
		if err := r.Client.List(ctx, &list, client.InNamespace(object.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil {
			log.FromContext(ctx).Error(err, "Listing gangs")
		}
		var requests []reconcile.Request
		for i := range list.Items {
			if gang := &list.Items[i]; concerns(object, gang) {
				requests = append(requests, reconcile.Request{NamespacedName: gangs.Key(gang)})
			}
		}
		return requests
	})
}

func dependsOnNode(node client.Object, gang *v1.Gang) bool {
	placed, refundable := gang.Status.Placement, gang.Status.Memory.Refundable
	return (placed != nil && slices.Contains(placed.Nodes, node.GetName())) ||
		(refundable != nil && slices.Contains(refundable.Nodes, node.GetName()))
}

func failedOnNode(record client.Object, gang *v1.Gang) bool {
	return slices.ContainsFunc(gang.Status.Memory.NodeFailures, func(failure v1.NodeFailure) bool { return failure.Node == record.GetName() })
}

// nodeStateChanged lets a change of labels through too, as that may put a node under a NodeReservation.
func nodeStateChanged() predicate.Predicate {
	return predicate.Funcs{
		CreateFunc: func(event.CreateEvent) bool { return false },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return stateOfNode(e.ObjectOld.(*corev1.Node)) != stateOfNode(e.ObjectNew.(*corev1.Node)) || !maps.Equal(e.ObjectOld.GetLabels(), e.ObjectNew.GetLabels())
		},
	}
}
