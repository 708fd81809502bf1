// Package release hands every job back to its own operator, ahead of an uninstall.
package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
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
	// Pods counts the pods that were deleted because they waited for our scheduler.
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
	for _, binding := range append(install.Bindings(), install.OptionalBindings()...) {
		if err := ignoreAbsent(r.Delete(ctx, binding)); err != nil {
			return r.report, fmt.Errorf("deleting the binding %s: %w", binding.GetName(), err)
		}
	}
	err := errors.Join(r.releaseJobs(ctx), r.deleteUnboundPods(ctx), r.releaseGangs(ctx))
	return r.report, err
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

// deleteUnboundPods deletes the pods that wait for our scheduler. Their operators then create them again for the default scheduler.
func (r *release) deleteUnboundPods(ctx context.Context) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		var pods corev1.PodList
		if err := r.List(ctx, &pods, client.MatchingFields{"spec.schedulerName": v1.SchedulerName, "spec.nodeName": ""}); err != nil {
			return err
		}
		for _, pod := range pods.Items {
			if !gangs.Unbound(&pod) {
				continue
			}
			// Remove the Job controller's finalizer first, as a suspension does. Otherwise the controller would count a pod that never
			// ran as failed.
			if controllerutil.RemoveFinalizer(&pod, batchv1.JobTrackingFinalizer) {
				if err := ignoreAbsent(r.Update(ctx, &pod)); err != nil {
					return err
				}
			}
			if err := ignoreAbsent(r.Delete(ctx, &pod, client.Preconditions{UID: &pod.UID})); err != nil {
				return err
			}
			r.report.Pods++
		}
		return nil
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
