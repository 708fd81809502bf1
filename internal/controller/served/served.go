// Package served finds out which kinds of job the cluster serves. A kind's CRD may be installed at any time.
package served

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// discoveryInterval is how often the API server is asked about the kinds that it doesn't serve yet.
const discoveryInterval = 3 * time.Second

// gangIndex finds a managed job by its Gang's name.
const gangIndex = "gang"

// Kinds holds the kinds of job that the cluster serves. Only these kinds are watched.
type Kinds struct {
	// Cache is the manager's cache, which holds the jobs.
	Cache cache.Cache

	watchers []func(adapter.Kind) error
	mu       sync.Mutex
	kinds    []adapter.Kind
}

// List returns the kinds that are served now.
func (k *Kinds) List() []adapter.Kind {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clip(k.kinds)
}

// OnServed registers a function that is called for each kind once the kind is served. Call OnServed before Discover.
func (k *Kinds) OnServed(watch func(adapter.Kind) error) { k.watchers = append(k.watchers, watch) }

// JobOf returns the job of a Gang, or nil if the cache has no such job. The Gang need not exist yet.
func (k *Kinds) JobOf(ctx context.Context, gang types.NamespacedName) (adapter.Kind, client.Object, error) {
	for _, kind := range k.List() {
		list := kind.NewList()
		if err := k.Cache.List(ctx, list, client.InNamespace(gang.Namespace), client.MatchingFields{gangIndex: gang.Name}); err != nil {
			return kind, nil, err
		}
		if found, err := meta.ExtractList(list); err != nil {
			return kind, nil, err
		} else if len(found) > 0 {
			return kind, found[0].(client.Object), nil
		}
	}
	return adapter.Kind{}, nil, nil
}

// GangOf maps a job to its Gang, if the job is managed.
func GangOf(kind adapter.Kind, job client.Object) []reconcile.Request {
	if !kind.Manages(job) {
		return nil
	}
	return []reconcile.Request{{NamespacedName: types.NamespacedName{Namespace: job.GetNamespace(), Name: gangs.Name(kind.Reference(job))}}}
}

// GangOfPart maps a job's child object to a Gang: the Gang in the child's label, or else the Gang of the child's controller.
func GangOfPart(_ context.Context, part client.Object) []reconcile.Request {
	if !adapter.IsChild(part) {
		return nil
	}
	parent := metav1.GetControllerOfNoCopy(part)
	name := cmp.Or(adapter.GangOf(part), gangs.Name(v1.JobReference{Kind: parent.Kind, Name: parent.Name, UID: parent.UID}))
	return []reconcile.Request{{NamespacedName: types.NamespacedName{Namespace: part.GetNamespace(), Name: name}}}
}

// PodGroupOf returns the PodGroup that a pod's label names.
func PodGroupOf(pod client.Object) (key types.NamespacedName, grouped bool) {
	name, grouped := pod.GetLabels()[coscheduling.PodGroupLabel]
	return types.NamespacedName{Namespace: pod.GetNamespace(), Name: name}, grouped
}

// GangOfGroupedPod maps a pod to the Gang of its PodGroup, if the pod names a managed PodGroup.
func (k *Kinds) GangOfGroupedPod(ctx context.Context, pod client.Object) []reconcile.Request {
	key, grouped := PodGroupOf(pod)
	if !grouped {
		return nil
	}
	for _, kind := range k.List() {
		if group := kind.NewObject(); kind.IsPodGroup() && k.Cache.Get(ctx, key, group) == nil {
			return GangOf(kind, group)
		}
	}
	return nil
}

// Discover adds the kinds that are served now. The manager then polls for the other kinds, and adds each once its CRD is installed.
func (k *Kinds) Discover(ctx context.Context, mgr manager.Manager) error {
	api, err := discovery.NewDiscoveryClientForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	missing := slices.Clone(registry.Kinds)
	addServed := func(ctx context.Context) (all bool, err error) {
		for i, kind := range slices.Backward(missing) {
			resources, err := api.ServerResourcesForGroupVersion(kind.GroupVersion().String())
			if apierrors.IsNotFound(err) {
				continue
			} else if err != nil {
				return false, fmt.Errorf("looking for %s: %w", kind.Kind, err)
			}
			if !slices.ContainsFunc(resources.APIResources, func(resource metav1.APIResource) bool { return resource.Kind == kind.Kind }) {
				continue
			}
			if err := k.add(ctx, kind); err != nil {
				return false, fmt.Errorf("watching %s: %w", kind.Kind, err)
			}
			missing = slices.Delete(missing, i, i+1)
		}
		return len(missing) == 0, nil
	}
	if all, err := addServed(ctx); all || err != nil {
		return err
	}
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		_ = wait.PollUntilContextCancel(ctx, discoveryInterval, true, func(ctx context.Context) (bool, error) {
			all, err := addServed(ctx)
			if err != nil {
				log.FromContext(ctx).Error(err, "Discovery failed and will be tried again")
			}
			return all, nil
		})
		return nil
	}))
}

func (k *Kinds) add(ctx context.Context, kind adapter.Kind) error {
	err := k.Cache.IndexField(ctx, kind.NewObject(), gangIndex, func(job client.Object) (names []string) {
		for _, gang := range GangOf(kind, job) {
			names = append(names, gang.Name)
		}
		return names
	})
	if err != nil {
		return err
	}
	k.mu.Lock()
	k.kinds = append(k.kinds, kind)
	k.mu.Unlock()
	log.FromContext(ctx).Info("Managing jobs", "kind", kind.GroupVersionKind)
	for _, watch := range k.watchers {
		err = errors.Join(err, watch(kind))
	}
	return err
}
