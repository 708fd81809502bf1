package served

import (
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
)

// discoveryInterval is how often the API server is asked about the kinds that it doesn't serve yet.
const discoveryInterval = 3 * time.Second

// Resource returns what the API server says of a kind, or nil if it doesn't serve the kind.
func Resource(api discovery.DiscoveryInterface, kind jobkind.Description) (*metav1.APIResource, error) {
	resources, err := api.ServerResourcesForGroupVersion(kind.GroupVersion().String())
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("looking for %s: %w", kind.Kind, err)
	}
	for i, resource := range resources.APIResources {
		if resource.Kind == kind.Kind && resource.Name == kind.Resource() {
			return &resources.APIResources[i], nil
		}
	}
	return nil, nil
}

// Discover adds the built-in kinds that are served now. The manager then polls for the others, and adds each once its CRD is installed.
func (k *Kinds) Discover(ctx context.Context, mgr manager.Manager, api discovery.DiscoveryInterface) error {
	missing := slices.Clone(registry.Kinds)
	addServed := func(ctx context.Context) (all bool, err error) {
		for i, kind := range slices.Backward(missing) {
			if resource, err := Resource(api, kind.Description); err != nil {
				return false, err
			} else if resource == nil {
				continue
			}
			if err := k.Set(ctx, kind); err != nil {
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
