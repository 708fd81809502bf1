package cli

import (
	"context"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	resourcehelper "k8s.io/component-helpers/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// feed holds the objects of one kind, and is kept up to date across broken connections.
type feed struct {
	toolscache.Store
	// trouble is the error of the last request.
	trouble atomic.Pointer[error]
}

// Trouble returns why the feed is behind, or nil.
func (f *feed) Trouble() error { return *f.trouble.Load() }

// follow watches a kind, and returns once the first list has arrived. It calls changed for each object that is listed, added, updated
// or deleted. The calls never overlap.
func (c *commands) follow(ctx context.Context, kind client.Object, empty client.ObjectList, changed func(object client.Object, gone bool), scope ...client.ListOption) (*feed, error) {
	f := &feed{}
	scoped := func(raw metav1.ListOptions) client.ListOption {
		return (&client.ListOptions{Raw: &raw, Limit: raw.Limit, Continue: raw.Continue}).ApplyOptions(scope)
	}
	source := &toolscache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list := empty.DeepCopyObject().(client.ObjectList)
			err := c.client.List(ctx, list, scoped(raw))
			f.trouble.Store(&err)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			changes, err := c.client.Watch(ctx, empty.DeepCopyObject().(client.ObjectList), scoped(raw))
			if f.trouble.Store(&err); err != nil {
				return nil, err
			}
			// A watch that can't be resumed opens well, and then sends an error. The informer may rest for a minute before it lists again.
			return watch.Filter(changes, func(event watch.Event) (watch.Event, bool) {
				if event.Type == watch.Error {
					f.trouble.CompareAndSwap(&err, new(apierrors.FromObject(event.Object)))
				}
				return event, true
			}), nil
		},
	}
	// Try a list and a watch first, because an informer would retry a forbidden request for ever.
	if _, err := source.ListWithContext(ctx, metav1.ListOptions{Limit: 1}); err != nil {
		return nil, err
	}
	probe, err := source.WatchWithContext(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	probe.Stop()

	var informer toolscache.Controller
	f.Store, informer = toolscache.NewInformerWithOptions(toolscache.InformerOptions{
		ListerWatcher: source, ObjectType: kind,
		Transform: func(object any) (any, error) {
			object.(client.Object).SetManagedFields(nil)
			switch object := object.(type) { // A large cluster has many of these, and little of each is shown.
			case *corev1.Node:
				object.Status.Images, object.Annotations = nil, nil
			case *corev1.Pod:
				requests := corev1.ResourceRequirements{Requests: resourcehelper.PodRequests(object, resourcehelper.PodResourcesOptions{})}
				object.Spec = corev1.PodSpec{NodeName: object.Spec.NodeName, ResourceClaims: object.Spec.ResourceClaims, Containers: []corev1.Container{{Resources: requests}}}
				object.Status, object.Annotations = corev1.PodStatus{}, nil
			}
			return object, nil
		},
		Handler: toolscache.ResourceEventHandlerFuncs{
			AddFunc:    func(object any) { changed(object.(client.Object), false) },
			UpdateFunc: func(_, object any) { changed(object.(client.Object), false) },
			DeleteFunc: func(object any) {
				if tombstone, missed := object.(toolscache.DeletedFinalStateUnknown); missed {
					object = tombstone.Obj
				}
				changed(object.(client.Object), true)
			},
		},
	})
	go informer.RunWithContext(ctx)
	if !toolscache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return nil, ctx.Err()
	}
	return f, nil
}
