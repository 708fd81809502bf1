// Package relist makes informers report an object that was recreated under the same name as a deletion and an addition.
//
// After a gap in its watch, an informer lists again and reports such an object as one update with a new UID. Few handlers expect such
// an update. kube-scheduler's handler exits the process if the object is a pod on another node.
package relist

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/informers/apps"
	"k8s.io/client-go/informers/core"
	"k8s.io/client-go/informers/internalinterfaces"
	"k8s.io/client-go/informers/policy"
	"k8s.io/client-go/informers/resource"
	"k8s.io/client-go/informers/scheduling"
	"k8s.io/client-go/informers/storage"
	"k8s.io/client-go/tools/cache"
)

// NewInformer takes the place of cache.NewSharedIndexInformer.
func NewInformer(source cache.ListerWatcher, example runtime.Object, resync time.Duration, indexers cache.Indexers) cache.SharedIndexInformer {
	return informer{cache.NewSharedIndexInformer(source, example, resync, indexers)}
}

// Factory wraps a factory, for the API groups that kube-scheduler watches.
func Factory(plain informers.SharedInformerFactory) informers.SharedInformerFactory {
	return factory{plain}
}

type factory struct {
	informers.SharedInformerFactory
}

func (f factory) InformerFor(example runtime.Object, create internalinterfaces.NewInformerFunc) cache.SharedIndexInformer {
	return informer{f.SharedInformerFactory.InformerFor(example, create)}
}

func (f factory) Apps() apps.Interface         { return apps.New(f, metav1.NamespaceAll, nil) }
func (f factory) Core() core.Interface         { return core.New(f, metav1.NamespaceAll, nil) }
func (f factory) Policy() policy.Interface     { return policy.New(f, metav1.NamespaceAll, nil) }
func (f factory) Resource() resource.Interface { return resource.New(f, metav1.NamespaceAll, nil) }
func (f factory) Scheduling() scheduling.Interface {
	return scheduling.New(f, metav1.NamespaceAll, nil)
}
func (f factory) Storage() storage.Interface { return storage.New(f, metav1.NamespaceAll, nil) }

type informer struct{ cache.SharedIndexInformer }

func (i informer) AddEventHandler(h cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return i.SharedIndexInformer.AddEventHandler(handler{h})
}

func (i informer) AddEventHandlerWithResyncPeriod(h cache.ResourceEventHandler, period time.Duration) (cache.ResourceEventHandlerRegistration, error) {
	return i.SharedIndexInformer.AddEventHandlerWithResyncPeriod(handler{h}, period)
}

func (i informer) AddEventHandlerWithOptions(h cache.ResourceEventHandler, options cache.HandlerOptions) (cache.ResourceEventHandlerRegistration, error) {
	return i.SharedIndexInformer.AddEventHandlerWithOptions(handler{h}, options)
}

type handler struct{ cache.ResourceEventHandler }

func (h handler) OnUpdate(before, after any) {
	old := before.(metav1.Object)
	if old.GetUID() == after.(metav1.Object).GetUID() {
		h.ResourceEventHandler.OnUpdate(before, after)
		return
	}
	h.OnDelete(cache.DeletedFinalStateUnknown{Key: cache.MetaObjectToName(old).String(), Obj: before})
	h.OnAdd(after, false)
}
