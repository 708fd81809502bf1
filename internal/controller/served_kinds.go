package controller

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
)

// discoveryInterval is how often the API server is asked for kinds that it did not serve.
const discoveryInterval = 3 * time.Second

// servedKinds holds the kinds of job that the cluster has, and so are watched.
type servedKinds struct {
	mu    sync.Mutex
	kinds []jobs.Kind
}

func (s *servedKinds) list() []jobs.Kind {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.kinds)
}

// follow watches each kind that is served now, and each other once its CRD is installed.
func (s *servedKinds) follow(ctx context.Context, mgr manager.Manager, c controller.Controller) error {
	api, err := discovery.NewDiscoveryClientForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	missing := slices.Clone(jobs.Kinds)
	adopt := func(ctx context.Context) (all bool, err error) {
		for i, kind := range slices.Backward(missing) {
			served, err := api.ServerResourcesForGroupVersion(kind.GroupVersion().String())
			if apierrors.IsNotFound(err) {
				continue
			} else if err != nil {
				return false, fmt.Errorf("looking for %s: %w", kind.Kind, err)
			}
			if !slices.ContainsFunc(served.APIResources, func(resource metav1.APIResource) bool { return resource.Kind == kind.Kind }) {
				continue
			}
			if err := s.watch(ctx, mgr, c, kind); err != nil {
				return false, fmt.Errorf("watching %s: %w", kind.Kind, err)
			}
			missing = slices.Delete(missing, i, i+1)
		}
		return len(missing) == 0, nil
	}
	if all, err := adopt(ctx); all || err != nil {
		return err
	}
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		_ = wait.PollUntilContextCancel(ctx, discoveryInterval, true, func(ctx context.Context) (bool, error) {
			all, err := adopt(ctx)
			if err != nil {
				log.FromContext(ctx).Error(err, "Discovery failed and will be tried again")
			}
			return all, nil
		})
		return nil
	}))
}

func (s *servedKinds) watch(ctx context.Context, mgr manager.Manager, c controller.Controller, kind jobs.Kind) error {
	gangName := func(job client.Object) []string {
		if !kind.Manages(job) {
			return nil
		}
		return []string{gangs.Name(kind.Reference(job))}
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, kind.NewObject(), gangIndex, gangName); err != nil {
		return err
	}
	s.mu.Lock()
	s.kinds = append(s.kinds, kind)
	s.mu.Unlock()
	log.FromContext(ctx).Info("Managing jobs", "kind", kind.GroupVersionKind)

	return c.Watch(source.Kind(mgr.GetCache(), kind.NewObject(), handler.EnqueueRequestsFromMapFunc(
		func(_ context.Context, job client.Object) []reconcile.Request { return gangOf(kind, job) })))
}
