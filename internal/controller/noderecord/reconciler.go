// Package noderecord stores each node's record, and tells the admin when a node is set aside. It cordons and taints nothing.
package noderecord

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// conflictRetry is a backstop. After a conflict, the watch normally delivers the change sooner.
const conflictRetry = time.Second

// Reconciler is the only writer of the records' status. It has one worker, so that two nodes can't both take a pool's last place aside.
type Reconciler struct {
	Client   client.Client
	Recorder events.EventRecorder
	Clock    clock.PassiveClock

	nodes corelisters.NodeLister

	mu sync.Mutex
	// records has the manager's own writes before the cache does. unstored holds the notes that are in no stored record yet.
	records  *nodehealth.Records
	unstored map[string][]nodehealth.Note
}

// Reconcile brings one node's record up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	name, now := request.Name, r.Clock.Now()
	r.mu.Lock()
	stored, notes := r.records.ByNode[name], r.unstored[name]
	record, again := r.records.Review(name, notes, func() ([]*corev1.Node, []labels.Selector) { return r.pools(ctx) }, now)
	r.mu.Unlock()

	changes := !equality.Semantic.DeepEqual(stored, record)
	var err error
	if changes {
		err = r.store(ctx, stored, record)
	}
	switch {
	case apierrors.IsNotFound(err) && stored != nil:
		r.forget(stored)
		fallthrough
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return reconcile.Result{RequeueAfter: conflictRetry}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	r.mu.Lock()
	if r.unstored[name] = r.unstored[name][len(notes):]; len(r.unstored[name]) == 0 {
		delete(r.unstored, name)
	}
	r.mu.Unlock()
	if record == nil {
		return reconcile.Result{}, nil
	}
	if changes {
		r.remember(record)
		r.announce(stored, record)
	}
	return reconcile.Result{RequeueAfter: again.Sub(now)}, nil
}

func (r *Reconciler) store(ctx context.Context, stored, record *v1.NodeRecord) error {
	switch {
	case stored == nil:
		return r.Client.Create(ctx, record)
	case record == nil:
		return r.Client.Delete(ctx, stored, client.Preconditions{ResourceVersion: &stored.ResourceVersion})
	default:
		return r.Client.Update(ctx, record)
	}
}

// remember takes in a version of a record, unless a later one is known.
func (r *Reconciler) remember(record *v1.NodeRecord) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known := r.records.ByNode[record.Name]; known != nil {
		if order, _ := resourceversion.CompareResourceVersion(record.ResourceVersion, known.ResourceVersion); order < 0 {
			return
		}
	}
	r.records.ByNode[record.Name] = record
}

func (r *Reconciler) forget(record *v1.NodeRecord) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known := r.records.ByNode[record.Name]; known != nil && known.UID == record.UID {
		delete(r.records.ByNode, record.Name)
	}
}

func (r *Reconciler) announce(stored, record *v1.NodeRecord) {
	aside := record.Status.SetAside
	node, err := r.nodes.Get(record.Name)
	if err != nil || aside == nil || (stored != nil && equality.Semantic.DeepEqual(stored.Status.SetAside, aside)) {
		return
	}
	r.Recorder.Eventf(node, record, corev1.EventTypeWarning, string(v1.ReasonNodeSetAside), "SetAside", "%s",
		phrase.Clip("set aside"+nodehealth.Scope(aside)+" until "+phrase.Time(aside.Until.Time)+": "+aside.Message))
}

// pools returns the nodes, and the pool of each Queue and each Flavor.
func (r *Reconciler) pools(ctx context.Context) (nodes []*corev1.Node, pools []labels.Selector) {
	var flavors v1.FlavorList
	tree, err := queuecontroller.ReadTree(ctx, r.Client)
	if err = errors.Join(err, r.Client.List(ctx, &flavors)); err != nil {
		log.FromContext(ctx).Error(err, "Reading the pools")
		return nil, nil
	}
	for _, policy := range tree {
		if policy.Fault == nil {
			pools = append(pools, policy.Nodes)
		}
	}
	for _, flavor := range flavors.Items {
		if selector, err := metav1.LabelSelectorAsSelector(flavor.Spec.NodeSelector); err == nil {
			pools = append(pools, selector)
		}
	}
	nodes, _ = r.nodes.List(labels.Everything()) // Listing from a cache can't fail.
	return nodes, pools
}
