package appwrapper

import (
	"context"
	"fmt"
	"sync"
	"time"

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
	"batchlifecycle.dev/batch-lifecycle/internal/manager/relist"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

// unlabelledPoll is how often to read a component that another controller created. Such a component lacks the gang label, so the watch
// doesn't report it.
const unlabelledPoll = 10 * time.Second

// Components reads the objects that wrappers have created.
//
// It reads them from the API server, because an object that is missing from a cache would look deleted. It also watches each kind from
// the first read on, but only to trigger reconciles.
type Components struct {
	live     client.Reader
	labelled cache.Cache
	watchers []watcher
	watched  sync.Map
}

type watcher struct {
	controller controller.Controller
	handler    handler.EventHandler
}

// NewComponents returns a reader whose watches run with the manager.
func NewComponents(mgr manager.Manager) (*Components, error) {
	selector, err := labels.Parse(v1.GangLabel)
	if err != nil {
		return nil, err
	}
	labelled, err := cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultLabelSelector: selector, DefaultTransform: cache.TransformStripManagedFields(), NewInformer: relist.NewInformer,
	})
	if err != nil {
		return nil, err
	}
	return &Components{live: mgr.GetAPIReader(), labelled: labelled}, mgr.Add(labelled)
}

// Notify passes each change of a component to a controller. Call it before the manager starts.
func (c *Components) Notify(to controller.Controller, by handler.EventHandler) {
	c.watchers = append(c.watchers, watcher{to, by})
}

// Reader returns a function that reads one wrapper's components. If a component is not watched, the function sets the clock to wake
// when the component should be read again.
func (c *Components) Reader(wrapper client.Object, clock *timing.Clock) func(context.Context, schema.GroupVersionKind, string) (*unstructured.Unstructured, error) {
	return func(ctx context.Context, kind schema.GroupVersionKind, name string) (*unstructured.Unstructured, error) {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(kind)
		if err := c.live.Get(ctx, types.NamespacedName{Namespace: wrapper.GetNamespace(), Name: name}, object); meta.IsNoMatchError(err) {
			return nil, nil
		} else if err != nil {
			return nil, client.IgnoreNotFound(err)
		}
		if object.GetLabels()[v1.GangLabel] == "" && metav1.IsControlledBy(object, wrapper) {
			clock.WakeAt(clock.Now.Add(unlabelledPoll))
		}
		return object, c.watch(kind)
	}
}

func (c *Components) watch(kind schema.GroupVersionKind) error {
	if _, watched := c.watched.LoadOrStore(kind, true); watched {
		return nil
	}
	for _, each := range c.watchers {
		metadata := &metav1.PartialObjectMetadata{}
		metadata.SetGroupVersionKind(kind)
		if err := each.controller.Watch(source.Kind[client.Object](c.labelled, metadata, each.handler)); err != nil {
			c.watched.Delete(kind)
			return fmt.Errorf("watching %s: %w", kind.Kind, err)
		}
	}
	return nil
}
