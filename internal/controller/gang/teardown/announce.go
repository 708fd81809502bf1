package teardown

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// earlyEnough is how far before the real stop a member's deadline annotation may be. A pod is created with a time that counts from
// the admission, and a gang that starts quickly then needs no write for each pod.
const earlyEnough = 5 * time.Second

// Announce keeps the deadline annotation of a running gang's members true.
func Announce(ctx context.Context, c client.Client, gang *v1.Gang, members []*corev1.Pod) error {
	if !gangs.Active(gang) {
		return nil
	}
	stop, text := gangs.StopsAt(gang), adapter.DeadlineOf(gang)
	_, err := each(slices.DeleteFunc(slices.Clone(members), func(pod *corev1.Pod) bool {
		told := pod.Annotations[v1.DeadlineAnnotation]
		if told == text || pod.DeletionTimestamp != nil || podutil.IsPodTerminal(pod) {
			return true
		}
		at, err := time.Parse(time.RFC3339, told)
		return err == nil && !at.After(stop) && stop.Sub(at) <= earlyEnough
	}), func(pod *corev1.Pod) error {
		// Only the annotations are compared, as a whole pod takes long to encode.
		before := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, Annotations: pod.Annotations}}
		after := before.DeepCopy()
		if metav1.SetMetaDataAnnotation(&after.ObjectMeta, v1.DeadlineAnnotation, text); text == "" {
			delete(after.Annotations, v1.DeadlineAnnotation)
		}
		return c.Patch(ctx, after, client.MergeFrom(before))
	})
	return err
}
