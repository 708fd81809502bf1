// Package served finds out which kinds of job the cluster serves. A kind's CRD may be installed at any time.
package served

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/dependency"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// gangIndex finds a managed job by its Gang's name.
	gangIndex = "gang-of-job"
	// afterIndex finds a job by the names of the jobs that it runs after.
	afterIndex = "after"
)

// Kinds holds the kinds of job that the cluster serves. Only these kinds are watched.
type Kinds struct {
	// Cache is the manager's cache, which holds the jobs.
	Cache cache.Cache

	watchers []func(adapter.Kind) error
	removers []func(context.Context, adapter.Kind)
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

// OnRemoved registers a function that is called for a kind once the kind is no longer listed. Call OnRemoved before Discover.
func (k *Kinds) OnRemoved(notify func(context.Context, adapter.Kind)) {
	k.removers = append(k.removers, notify)
}

// JobOf returns the job of a Gang, or nil if the cache has no such job. The Gang need not exist yet.
func (k *Kinds) JobOf(ctx context.Context, gang types.NamespacedName) (adapter.Kind, client.Object, error) {
	for _, kind := range k.List() {
		if found, err := k.lookUp(ctx, kind, gang.Namespace, gangIndex, gang.Name); err != nil {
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

// Set adds a kind once its jobs are in the cache, or replaces its description.
func (k *Kinds) Set(ctx context.Context, kind adapter.Kind) error {
	if k.replace(kind.GroupVersionKind, &kind) {
		return nil
	}
	err := k.Cache.IndexField(ctx, kind.NewObject(), gangIndex, func(job client.Object) (names []string) {
		for _, gang := range GangOf(kind, job) {
			names = append(names, gang.Name)
		}
		return names
	})
	if err != nil {
		return err
	}
	err = k.Cache.IndexField(ctx, kind.NewObject(), afterIndex, func(job client.Object) []string { return dependency.Names(job.GetAnnotations()) })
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

// Remove stops the watch of a kind.
func (k *Kinds) Remove(ctx context.Context, kind adapter.Kind) error {
	k.replace(kind.GroupVersionKind, nil)
	err := k.Cache.RemoveInformer(ctx, kind.NewObject())
	for _, notify := range k.removers {
		notify(ctx, kind)
	}
	return err
}

// replace replaces a kind, or removes it. It reports whether the kind was there.
func (k *Kinds) replace(name schema.GroupVersionKind, with *adapter.Kind) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	at := slices.IndexFunc(k.kinds, func(kind adapter.Kind) bool { return kind.GroupVersionKind == name })
	if at < 0 {
		return false
	}
	// The callers of List may still read the old slice.
	if k.kinds = slices.Clone(k.kinds); with == nil {
		k.kinds = slices.Delete(k.kinds, at, at+1)
	} else {
		k.kinds[at] = *with
	}
	return true
}

// Of returns the kind that a reference names, if it is built in or is served.
func (k *Kinds) Of(job v1.JobReference) (adapter.Kind, bool) {
	for _, kind := range k.List() {
		if kind.GroupVersionKind == schema.FromAPIVersionAndKind(job.APIVersion, job.Kind) {
			return kind, true
		}
	}
	return registry.KindOf(job)
}

// Dependents returns the Gangs of the jobs that name a job in their annotation after or after-any. The Gangs need not exist yet.
func (k *Kinds) Dependents(ctx context.Context, job types.NamespacedName) (requests []reconcile.Request, _ error) {
	for _, kind := range k.List() {
		found, err := k.lookUp(ctx, kind, job.Namespace, afterIndex, job.Name)
		if err != nil {
			return nil, err
		}
		for _, dependent := range found {
			requests = append(requests, GangOf(kind, dependent.(client.Object))...)
		}
	}
	return requests, nil
}

func (k *Kinds) lookUp(ctx context.Context, kind adapter.Kind, namespace, index, value string) ([]runtime.Object, error) {
	list := kind.NewList()
	if err := k.Cache.List(ctx, list, client.InNamespace(namespace), client.MatchingFields{index: value}); err != nil {
		return nil, err
	}
	return meta.ExtractList(list)
}

// JobSetsIn returns a function that reads a namespace's JobSets. It returns nil for one that doesn't exist.
func (k *Kinds) JobSetsIn(namespace string) func(context.Context, string) (*unstructured.Unstructured, error) {
	return func(ctx context.Context, name string) (*unstructured.Unstructured, error) {
		if !slices.ContainsFunc(k.List(), func(kind adapter.Kind) bool { return kind.GroupVersionKind == jobkind.JobSet.GroupVersionKind }) {
			return nil, nil
		}
		jobSet := &unstructured.Unstructured{}
		jobSet.SetGroupVersionKind(jobkind.JobSet.GroupVersionKind)
		if err := k.Cache.Get(ctx, types.NamespacedName{Namespace: namespace, Name: name}, jobSet); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
		return jobSet, nil
	}
}
