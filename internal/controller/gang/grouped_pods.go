package gang

import (
	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

// groupIndex finds pods in the scheduler's informer by the PodGroup that they name. Such pods have no gang label until they are
// admitted.
const groupIndex = "podGroup"

func indexByGroup(pods toolscache.SharedIndexInformer) error {
	return pods.AddIndexers(toolscache.Indexers{groupIndex: func(pod any) ([]string, error) {
		if key, grouped := served.PodGroupOf(pod.(*corev1.Pod)); grouped {
			return []string{key.String()}, nil
		}
		return nil, nil
	}})
}

func (r *Reconciler) groupedPods(kind adapter.Kind, job client.Object) ([]*corev1.Pod, error) {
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
