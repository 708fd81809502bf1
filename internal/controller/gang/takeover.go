package gang

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

const catchUpInterval = 200 * time.Millisecond

// versions holds the resourceVersion of each object of one kind.
type versions map[types.UID]string

// CaughtUp returns a channel that is closed once the caches of Gangs, jobs and nodes are up to date. No gang may be admitted or
// stopped before then.
func (r *Reconciler) CaughtUp() <-chan struct{} { return r.caughtUp }

// catchUp waits until the caches of Gangs, jobs and nodes are up to date. A standby fills these caches before it takes over, and each
// may lag separately. A stale cache could show used room as free, a running attempt as stopping, or a drain as a failure.
func (r *Reconciler) catchUp(ctx context.Context) error {
	caches := map[schema.GroupVersionKind]func() (versions, error){
		v1.GroupVersion.WithKind("Gang"):            func() (versions, error) { return r.cachedVersions(ctx, &v1.GangList{}) },
		v1.GroupVersion.WithKind("NodeReservation"): func() (versions, error) { return r.cachedVersions(ctx, &v1.NodeReservationList{}) },
		corev1.SchemeGroupVersion.WithKind("Node"):  r.nodeVersions,
	}
	for _, kind := range r.Kinds.List() {
		caches[kind.GroupVersionKind] = func() (versions, error) { return r.cachedVersions(ctx, kind.NewList()) }
	}
	for kind, cached := range caches {
		log.FromContext(ctx).Info("Catching up", "kind", kind)
		if err := r.awaitStored(ctx, kind, cached); err != nil {
			return err
		}
	}
	close(r.caughtUp)
	return nil
}

// awaitStored returns once a cache is at least as new as the API server was at the time of the call.
func (r *Reconciler) awaitStored(ctx context.Context, kind schema.GroupVersionKind, cached func() (versions, error)) error {
	var list *metav1.PartialObjectMetadataList
	var cachedOnly []client.ListOption
	if kind == jobkind.Pod.GroupVersionKind {
		cachedOnly = append(cachedOnly, client.HasLabels{v1.GangLabel})
	}
	err := retry(ctx, func() (_ bool, err error) {
		list, err = r.listStored(ctx, kind, cachedOnly...)
		return true, err
	})
	if err != nil {
		return err
	}
	stored := sets.New[types.UID]()
	for _, object := range list.Items {
		stored.Insert(object.UID)
	}
	return retry(ctx, func() (bool, error) {
		have, err := cached()
		if err != nil {
			return false, err
		}
		for uid, version := range have {
			if !stored.Has(uid) && atLeast(list.ResourceVersion, version) {
				return false, nil // The cache has yet to see this object's deletion.
			}
		}
		for ; len(list.Items) > 0; list.Items = list.Items[1:] {
			want := &list.Items[0]
			if version, found := have[want.UID]; !found {
				// The object may have been deleted since the list was read.
				now, err := r.listStored(ctx, kind, client.InNamespace(want.Namespace), client.MatchingFields{metav1.ObjectNameField: want.Name})
				if err != nil || (len(now.Items) > 0 && now.Items[0].UID == want.UID) {
					return false, err
				}
			} else if !atLeast(version, want.ResourceVersion) {
				return false, nil
			}
		}
		return true, nil
	})
}

// listStored lists a kind's metadata from the API server. The list is empty if the kind's CRD has been deleted.
func (r *Reconciler) listStored(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) (*metav1.PartialObjectMetadataList, error) {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := r.Live.List(ctx, list, options...); client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
		return nil, err
	}
	return list, nil
}

func (r *Reconciler) cachedVersions(ctx context.Context, list client.ObjectList) (versions, error) {
	if err := r.Client.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	found := versions{}
	return found, meta.EachListItem(list, func(item runtime.Object) error {
		object := item.(client.Object)
		found[object.GetUID()] = object.GetResourceVersion()
		return nil
	})
}

func (r *Reconciler) nodeVersions() (versions, error) {
	nodes, err := r.nodes.List(labels.Everything())
	found := versions{}
	for _, node := range nodes {
		found[node.UID] = node.ResourceVersion
	}
	return found, err
}

func atLeast(version, other string) bool {
	order, err := resourceversion.CompareResourceVersion(version, other)
	return err == nil && order >= 0
}

// retry repeats a step until it is done with no error, or the context ends.
func retry(ctx context.Context, step func() (done bool, err error)) error {
	return wait.PollUntilContextCancel(ctx, catchUpInterval, true, func(ctx context.Context) (bool, error) {
		done, err := step()
		if err != nil {
			log.FromContext(ctx).Error(err, "Catching up failed and will be tried again")
		}
		return done && err == nil, nil
	})
}
