package release

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// releasePods replaces the pods that wait for our scheduler, because a pod's scheduler can't be changed. None of them has run.
func (r *release) releasePods(ctx context.Context) error {
	if err := r.awaitNoGate(ctx); err != nil {
		return fmt.Errorf("waiting for the API server to stop holding pods: %w", err)
	}
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		var pods corev1.PodList
		if err := r.List(ctx, &pods, client.MatchingFields{"spec.schedulerName": v1.SchedulerName, "spec.nodeName": ""}); err != nil {
			return err
		}
		for _, pod := range pods.Items {
			if !gangs.Unbound(&pod) {
				continue
			}
			if err := r.releasePod(ctx, &pod); err != nil {
				return err
			}
			r.report.Pods++
		}
		return nil
	})
}

// awaitNoGate waits until the API server has dropped the policy that would hold a new pod again.
func (r *release) awaitNoGate(ctx context.Context) error {
	return wait.PollUntilContextTimeout(ctx, pollInterval, patience, true, func(ctx context.Context) (bool, error) {
		probe := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: "probe-", Labels: map[string]string{v1.QueueLabel: "probe"}},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "probe", Image: "probe"}}},
		}
		// If another policy refuses the probe, nothing can be learned from it.
		held := !r.dryRun && r.Create(ctx, probe, client.DryRunAll) == nil && len(probe.Spec.SchedulingGates) > 0
		return !held, nil
	})
}

func (r *release) releasePod(ctx context.Context, pod *corev1.Pod) error {
	// Remove the Job controller's finalizer first, as a suspension does. Otherwise the controller would count a pod that never ran as
	// failed.
	tracked, twin := controllerutil.RemoveFinalizer(pod, batchv1.JobTrackingFinalizer), unqueued(pod.DeepCopy())
	// The finalizers of a pod that is created again move to its copy. They would keep the name taken.
	moves := !replacedByItsOwner(pod) && len(pod.Finalizers) > 0
	if moves {
		pod.Finalizers = nil
	}
	if tracked || moves {
		if err := ignoreAbsent(r.Update(ctx, pod)); err != nil {
			return err
		}
	}
	if err := r.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}); err != nil || r.dryRun || replacedByItsOwner(pod) {
		return ignoreAbsent(err)
	}
	if err := r.Create(ctx, twin); err != nil && !apierrors.IsAlreadyExists(err) {
		manifest, _ := yaml.Marshal(twin) // An API type always encodes.
		return errors.Join(fmt.Errorf("creating pod %s/%s again: %w", pod.Namespace, pod.Name, err), fmt.Errorf("it was:\n%s", manifest))
	}
	return nil
}

// replacedByItsOwner is true for a job's member, and for a pod of Kubernetes' own controllers.
func replacedByItsOwner(pod *corev1.Pod) bool {
	return adapter.IsRecreated(pod) || (metav1.GetControllerOfNoCopy(pod) != nil && !adapter.Held(pod) && len(pod.Spec.SchedulingGates) == 0)
}

// unqueued returns a copy of a pod for the default scheduler.
func unqueued(pod *corev1.Pod) *corev1.Pod {
	twin := &corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: pod.Namespace, Name: pod.Name, Labels: pod.Labels, Annotations: pod.Annotations, OwnerReferences: pod.OwnerReferences, Finalizers: pod.Finalizers,
		},
		Spec: pod.Spec,
	}
	for _, marks := range []map[string]string{twin.Labels, twin.Annotations} {
		maps.DeleteFunc(marks, func(key, _ string) bool { return strings.HasPrefix(key, v1.GroupVersion.Group+"/") })
	}
	twin.Spec.SchedulerName = ""
	twin.Spec.SchedulingGates = slices.DeleteFunc(twin.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return gate.Name == v1.AdmissionGate })
	return twin
}
