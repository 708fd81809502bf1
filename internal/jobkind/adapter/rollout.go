package adapter

import (
	"context"
	"errors"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var _ Replica = (*singlePod)(nil)

// maxSurgeSeconds caps a Deployment's progressDeadlineSeconds, as the time for which a rollout may keep a queue over its limit.
const maxSurgeSeconds = 3600

// DeploymentOf returns the name of a pod's Deployment, or "". A Deployment names each ReplicaSet after itself and the template's hash.
func DeploymentOf(pod metav1.Object) string {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil || owner.Kind != "ReplicaSet" {
		return ""
	}
	if name, hashed := strings.CutSuffix(owner.Name, "-"+templateHash(pod)); hashed {
		return name
	}
	return ""
}

func templateHash(pod metav1.Object) string {
	return pod.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey]
}

// oldPods returns the running pods of the pod's Deployment that have another template, by name.
func (j *singlePod) oldPods(ctx context.Context) ([]corev1.Pod, error) {
	if DeploymentOf(j.pod) == "" || j.related.Replicas == nil {
		return nil, nil
	}
	pods, err := j.related.Replicas(ctx, DeploymentOf(j.pod))
	pods = slices.DeleteFunc(pods, func(other corev1.Pod) bool {
		return templateHash(&other) == templateHash(j.pod) || other.Spec.NodeName == "" || other.DeletionTimestamp != nil || !PodLives(&other)
	})
	slices.SortFunc(pods, func(a, b corev1.Pod) int { return gangs.ByRank(a.Name, b.Name) })
	return pods, err
}

func (j *singlePod) Surge(ctx context.Context) (_ *v1.Surge, rollsOut bool, _ error) {
	old, err := j.oldPods(ctx)
	expired := func(pod corev1.Pod) bool { return pod.Annotations[v1.SurgeExpiredAnnotation] == templateHash(j.pod) }
	if err != nil || len(old) == 0 || slices.ContainsFunc(old, expired) {
		return nil, false, err
	}
	replaces := old[0].Labels[v1.GangLabel]
	if gang := j.related.Gang; gang != nil && gang.Spec.Surge != nil {
		return &v1.Surge{Replaces: replaces, Seconds: gang.Spec.Surge.Seconds}, true, nil
	}
	deployment := &appsv1.Deployment{}
	if err := j.related.Live.Get(ctx, client.ObjectKey{Namespace: j.pod.Namespace, Name: DeploymentOf(j.pod)}, deployment); err != nil {
		return nil, false, client.IgnoreNotFound(err)
	}
	return &v1.Surge{Replaces: replaces, Seconds: min(ptr.Deref(deployment.Spec.ProgressDeadlineSeconds, maxSurgeSeconds), maxSurgeSeconds)}, true, nil
}

// noteExpiredSurge keeps the successor of a pod that has used up its rollout's time from getting that time again. The note goes on the
// old pods, which outlast both.
func (j *singlePod) noteExpiredSurge(ctx context.Context, c client.Client) error {
	gang := j.related.Gang
	if gang == nil || gang.Status.Memory.Stop == nil || gang.Status.Memory.Stop.Reason != v1.ReasonSurgeExpired {
		return nil
	}
	old, err := j.oldPods(ctx)
	for i := range old {
		err = errors.Join(err, client.IgnoreNotFound(annotate(ctx, c, &old[i], v1.SurgeExpiredAnnotation, new(templateHash(j.pod)))))
	}
	return err
}
