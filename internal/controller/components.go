package controller

import (
	"context"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/relist"
)

// components reads the objects that wrappers have created. It reads them from
// the API server, as one that a cache lacks would pass for deleted, and watches
// each kind from its first use only to know when to look.
type components struct {
	live       client.Reader
	marked     cache.Cache
	controller controller.Controller
	watched    sync.Map
}

func newComponents(mgr manager.Manager, c controller.Controller) (*components, error) {
	selector, err := labels.Parse(v1.GangLabel)
	if err != nil {
		return nil, err
	}
	marked, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultLabelSelector: selector, DefaultTransform: cache.TransformStripManagedFields(), NewInformer: relist.NewInformer,
	})
	if err != nil {
		return nil, err
	}
	return &components{live: mgr.GetAPIReader(), marked: marked, controller: c}, mgr.Add(marked)
}

func (c *components) read(ctx context.Context, kind schema.GroupVersionKind, key types.NamespacedName) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	if err := c.live.Get(ctx, key, object); err != nil {
		if meta.IsNoMatchError(err) {
			return nil, nil
		}
		return nil, client.IgnoreNotFound(err)
	}
	if _, watched := c.watched.LoadOrStore(kind, true); watched {
		return object, nil
	}
	metadata := &metav1.PartialObjectMetadata{}
	metadata.SetGroupVersionKind(kind)
	if err := c.controller.Watch(source.Kind[client.Object](c.marked, metadata, handler.EnqueueRequestsFromMapFunc(parentGang))); err != nil {
		c.watched.Delete(kind)
		return nil, fmt.Errorf("watching %s: %w", kind.Kind, err)
	}
	return object, nil
}
