// Package release hands every job back to its own operator, ahead of an uninstall.
package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/install/policies"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	pollInterval = 200 * time.Millisecond
	// patience bounds each wait: for the manager to stop, and for the API server to drop a policy.
	patience = 2 * time.Minute
)

// Report says what a release did, or would do.
type Report struct {
	Jobs []Job
	// Pods counts the pods that waited for our scheduler, and were deleted to be created again.
	Pods int
}

type release struct {
	client.Client
	dryRun bool
	report Report
}

// Run releases the cluster. It stops no running pod, and can be run again after a failure.
// The client must not read from a cache.
func Run(ctx context.Context, c client.Client, managerNamespace string, dryRun bool) (Report, error) {
	r := &release{Client: c, dryRun: dryRun}
	if dryRun {
		r.Client = client.NewDryRunClient(c)
	}
	// Stop the manager and delete the policy bindings first, or they would undo the remaining steps.
	if err := r.stopManager(ctx, managerNamespace); err != nil {
		return r.report, fmt.Errorf("stopping the manager: %w", err)
	}
	kinds, err := jobkind.Installed(ctx, r)
	if err != nil {
		return r.report, err
	}
	bindings, err := bindingsOf(kinds[len(jobkind.All):])
	if err != nil {
		return r.report, err
	}
	for _, binding := range slices.Concat(install.Bindings(), install.OptionalBindings(), bindings) {
		if err := ignoreAbsent(r.Delete(ctx, binding)); err != nil {
			return r.report, fmt.Errorf("deleting the binding %s: %w", binding.GetName(), err)
		}
	}
	err = errors.Join(r.releaseJobs(ctx, kinds), r.releasePods(ctx), r.releaseGangs(ctx))
	return r.report, err
}

// bindingsOf returns the policy bindings of the kinds that JobKinds describe.
func bindingsOf(kinds []jobkind.Description) (bindings []client.Object, _ error) {
	for _, kind := range kinds {
		objects, err := policies.Objects(kind)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			if strings.HasSuffix(object.Kind, "Binding") {
				bindings = append(bindings, &object)
			}
		}
	}
	return bindings, nil
}

func (r *release) stopManager(ctx context.Context, namespace string) error {
	manager := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: install.Name}}
	if err := r.Patch(ctx, manager, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"replicas": 0}}`))); err != nil || r.dryRun {
		return ignoreAbsent(err)
	}
	return wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(ctx context.Context) (bool, error) {
		var pods corev1.PodList
		err := r.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels(manager.Spec.Selector.MatchLabels))
		return !slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning }), err
	})
}

func (r *release) releaseGangs(ctx context.Context) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		var list v1.GangList
		if err := r.List(ctx, &list); err != nil {
			return ignoreAbsent(err)
		}
		for _, gang := range list.Items {
			if controllerutil.RemoveFinalizer(&gang, gangs.RoomFinalizer) {
				if err := ignoreAbsent(r.Update(ctx, &gang)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// ignoreAbsent drops the error for an object, or a whole kind, that is gone already.
func ignoreAbsent(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
