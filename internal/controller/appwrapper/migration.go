package appwrapper

import (
	"cmp"
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/appwrapper"
)

// Migration takes over the MCAD wrappers that were created before the admission policy, or before their namespace had a default queue.
// The policy never saw these wrappers, so nothing else would run them.
type Migration struct {
	Client     client.Client
	Live       client.Reader
	namespaces corelisters.NamespaceLister
}

// SetUp registers the reconciler. It shares the scheduler's watch of namespaces.
func (r *Migration) SetUp(mgr manager.Manager, namespaces coreinformers.NamespaceInformer) error {
	r.namespaces = namespaces.Lister()
	return builder.ControllerManagedBy(mgr).Named("appwrapper-migration").
		WatchesRawSource(&source.Informer{
			Informer: namespaces.Informer(), Handler: &handler.EnqueueRequestForObject{}, Predicates: []predicate.Predicate{predicate.LabelChangedPredicate{}},
		}).
		Complete(r)
}

// Reconcile takes over the wrappers of the namespace that the request names.
func (r *Migration) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	namespace, err := r.namespaces.Get(request.Name)
	if err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	options := []client.ListOption{client.InNamespace(namespace.Name)}
	if namespace.Labels[v1.DefaultQueueLabel] == "" {
		options = append(options, client.HasLabels{v1.QueueLabel})
	}
	wrappers := &unstructured.UnstructuredList{}
	wrappers.SetGroupVersionKind(schema.GroupVersionKind{Group: appwrapper.Group, Version: appwrapper.V1beta1, Kind: appwrapper.Kind})
	if err := r.Live.List(ctx, wrappers, options...); err != nil {
		if meta.IsNoMatchError(err) {
			err = nil
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	var failures []error
	for i := range wrappers.Items {
		failures = append(failures, client.IgnoreNotFound(r.takeOver(ctx, &wrappers.Items[i], namespace)))
	}
	return reconcile.Result{}, errors.Join(failures...)
}

func (r *Migration) takeOver(ctx context.Context, read *unstructured.Unstructured, namespace *corev1.Namespace) error {
	queue := read.GetLabels()[v1.QueueLabel]
	if (adapter.Held(read) && queue != "") || appwrapper.VersionOf(read) != appwrapper.V1beta1 {
		return nil
	}
	wrapper := read.DeepCopy()
	// No admission policy has guarded these annotations so far, so their values can't be trusted.
	for _, key := range []string{v1.SubmittedByAnnotation, v1.SubmitterAnnotation, v1.AttemptAnnotation} {
		unstructured.RemoveNestedField(wrapper.Object, "metadata", "annotations", key)
	}
	err := errors.Join(
		unstructured.SetNestedField(wrapper.Object, cmp.Or(queue, namespace.Labels[v1.DefaultQueueLabel]), "metadata", "labels", v1.QueueLabel),
		unstructured.SetNestedField(wrapper.Object, "", "metadata", "annotations", v1.OwnBackoffLimitAnnotation))
	if err != nil {
		return err
	}
	return r.Client.Patch(ctx, wrapper, client.MergeFromWithOptions(read, client.MergeFromWithOptimisticLock{}))
}
