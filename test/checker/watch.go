package checker

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// retryInterval is how often a kind that isn't served is asked for.
const retryInterval = time.Second

func (c *Checker) watch(ctx context.Context, config *rest.Config, jobs []schema.GroupVersionResource) error {
	config = rest.CopyConfig(config)
	config.WarningHandler = rest.NoWarnings{}
	typed, typedErr := kubernetes.NewForConfig(config)
	untyped, untypedErr := dynamic.NewForConfig(config)
	if err := errors.Join(typedErr, untypedErr); err != nil {
		return err
	}
	ctx = logr.NewContext(ctx, logr.Discard())
	core := func(resource string) *cache.ListWatch {
		return cache.NewListWatchFromClient(typed.CoreV1().RESTClient(), resource, metav1.NamespaceAll, fields.Everything())
	}
	custom := func(resource schema.GroupVersionResource) *cache.ListWatch {
		return &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return untyped.Resource(resource).List(ctx, options)
			},
			WatchFuncWithContext: untyped.Resource(resource).Watch,
		}
	}
	ours := schema.GroupVersion{Group: group, Version: "v1"}
	follow(ctx, c, core("pods"), &corev1.Pod{}, readPod, (*replay).seePod)
	follow(ctx, c, core("namespaces"), &corev1.Namespace{}, (*corev1.Namespace).DeepCopy, (*replay).seeNamespace)
	follow(ctx, c, core("nodes"), &corev1.Node{}, readNode, (*replay).seeNode)
	follow(ctx, c, custom(ours.WithResource("gangs")), &unstructured.Unstructured{}, decode[gang], (*replay).seeGang)
	follow(ctx, c, custom(ours.WithResource("queues")), &unstructured.Unstructured{}, decode[queue], (*replay).seeQueue)
	follow(ctx, c, custom(ours.WithResource("flavors")), &unstructured.Unstructured{}, decode[flavor], (*replay).seeFlavor)
	follow(ctx, c, custom(ours.WithResource("nodereservations")), &unstructured.Unstructured{}, decode[reservation], (*replay).seeReservation)
	follow(ctx, c, custom(ours.WithResource("noderecords")), &unstructured.Unstructured{}, decode[nodeRecord], (*replay).seeNodeRecord)
	follow(ctx, c, custom(resourcev1.SchemeGroupVersion.WithResource("deviceclasses")), &unstructured.Unstructured{}, decode[deviceClass], (*replay).seeClass)
	claims := cache.NewListWatchFromClient(typed.ResourceV1().RESTClient(), "resourceclaims", metav1.NamespaceAll, fields.Everything())
	follow(ctx, c, claims, &resourcev1.ResourceClaim{}, readClaim, (*replay).seeClaim)
	for _, resource := range jobs {
		follow(ctx, c, custom(resource), &unstructured.Unstructured{}, readJob, (*replay).seeJob)
	}
	return nil
}

// stream records one kind's changes. It is a reflector's store. O is the kind, and D what is kept of it.
type stream[O metav1.Object, D any] struct {
	*Checker
	digest func(O) *D
	see    func(r *replay, object *D, gone bool)
	known  map[types.UID]*D
	// version is the last that was seen.
	version uint64
}

func follow[O metav1.Object, D any](ctx context.Context, c *Checker, source *cache.ListWatch, example O, digest func(O) *D, see func(*replay, *D, bool)) {
	store := &stream[O, D]{Checker: c, digest: digest, see: see, known: map[types.UID]*D{}}
	go wait.UntilWithContext(ctx, func(ctx context.Context) {
		_ = cache.NewReflector(source, example, store, 0).ListAndWatchWithContext(ctx) // Replace accounts for what is missed.
	}, retryInterval)
}

func (s *stream[O, D]) Add(object any) error    { return s.take(object.(O), false) }
func (s *stream[O, D]) Update(object any) error { return s.take(object.(O), false) }
func (s *stream[O, D]) Delete(object any) error { return s.take(object.(O), true) }
func (s *stream[O, D]) Resync() error           { return nil }

func (s *stream[O, D]) take(object O, gone bool) error {
	version, err := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	if err != nil {
		return err
	}
	digest := s.digest(object)
	s.known[object.GetUID()], s.version = digest, max(s.version, version)
	if gone {
		delete(s.known, object.GetUID())
	}
	s.record(version, func(r *replay) { s.see(r, digest, gone) })
	return nil
}

// Replace takes a list. If that differs from what was known, changes were missed, and the replay is blind for their span.
func (s *stream[O, D]) Replace(objects []any, listVersion string) error {
	version, err := strconv.ParseUint(listVersion, 10, 64)
	if err != nil {
		return err
	}
	from, vanished, missed := s.version, s.known, false
	s.known = map[types.UID]*D{}
	for _, untyped := range objects {
		object := untyped.(O)
		if changed, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64); changed > from {
			missed, err = true, errors.Join(err, s.take(object, false))
		} else if digest := vanished[object.GetUID()]; digest != nil {
			s.known[object.GetUID()] = digest
		}
		delete(vanished, object.GetUID())
	}
	for _, digest := range vanished {
		missed = true
		s.record(version, func(r *replay) { s.see(r, digest, true) })
	}
	if missed && from > 0 {
		s.record(from, (*replay).loseSight)
		s.record(version, (*replay).regainSight)
	}
	s.version = version
	return err
}
