package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
)

// groupIndex finds pods, in the scheduler's watch, by the PodGroup that they name. Until they are admitted they have no gang label.
const groupIndex = "podGroup"

func groupOf(pod client.Object) (key types.NamespacedName, grouped bool) {
	name, grouped := pod.GetLabels()[coscheduling.PodGroupLabel]
	return types.NamespacedName{Namespace: pod.GetNamespace(), Name: name}, grouped
}

func indexByGroup(pods toolscache.SharedIndexInformer) error {
	return pods.AddIndexers(toolscache.Indexers{groupIndex: func(pod any) ([]string, error) {
		if key, grouped := groupOf(pod.(*corev1.Pod)); grouped {
			return []string{key.String()}, nil
		}
		return nil, nil
	}})
}

func (r *GangReconciler) groupedPods(kind jobs.Kind, job client.Object) ([]*corev1.Pod, error) {
	if !kind.IsPodGroup() {
		return nil, nil
	}
	found, err := r.allPods.ByIndex(groupIndex, client.ObjectKeyFromObject(job).String())
	pods := make([]*corev1.Pod, len(found))
	for i, pod := range found {
		pods[i] = pod.(*corev1.Pod)
	}
	return pods, err
}

// groupGang maps a pod to the Gang of its PodGroup.
func (r *GangReconciler) groupGang(ctx context.Context, pod client.Object) []reconcile.Request {
	key, grouped := groupOf(pod)
	if !grouped {
		return nil
	}
	for _, kind := range r.kinds.list() {
		if group := kind.NewObject(); kind.IsPodGroup() && r.Client.Get(ctx, key, group) == nil {
			return gangOf(kind, group)
		}
	}
	return nil
}
