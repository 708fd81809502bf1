package gang

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// podIndex holds pods by the Gang that their label names. Unlike a cache, it keeps the last state of a deleted pod until a reconcile
// has seen that state. The last state may be the only sign of whether the pod failed or was drained.
type podIndex struct {
	mu     sync.Mutex
	byGang map[types.NamespacedName]map[types.UID]observedPod
}

type observedPod struct {
	pod  *corev1.Pod
	gone bool
	// deletedAt is when the pod's deletion was first requested. Later requests overwrite that time in the pod itself.
	deletedAt time.Time
	// ended is the pod as it was seen to have succeeded or failed, before its deletion was requested. Otherwise it is nil.
	ended *corev1.Pod
	// untracked says that the pod was seen to lose the Job controller's finalizer while it was alive, and not being deleted.
	untracked bool
}

// put adds or updates a pod, and returns the number of pods that the gang now has.
func (x *podIndex) put(gang types.NamespacedName, s observedPod) int {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byGang == nil {
		x.byGang = map[types.NamespacedName]map[types.UID]observedPod{}
	}
	if x.byGang[gang] == nil {
		x.byGang[gang] = map[types.UID]observedPod{}
	}
	before := x.byGang[gang][s.pod.UID]
	if s.deletedAt = before.deletedAt; s.deletedAt.IsZero() {
		s.deletedAt = lifecycle.DeletedAt(s.pod)
	}
	if s.ended = before.ended; s.deletedAt.IsZero() && podutil.IsPodTerminal(s.pod) {
		s.ended = s.pod
	}
	s.untracked = before.untracked || (before.pod != nil && tracked(before.pod) && !tracked(s.pod) && s.deletedAt.IsZero() && !podutil.IsPodTerminal(s.pod))
	x.byGang[gang][s.pod.UID] = s
	return len(x.byGang[gang])
}

func tracked(pod *corev1.Pod) bool {
	return controllerutil.ContainsFinalizer(pod, batchv1.JobTrackingFinalizer)
}

// list returns a gang's pods, sorted by name. The caller must not change them.
func (x *podIndex) list(gang types.NamespacedName) []observedPod {
	x.mu.Lock()
	observed := slices.Collect(maps.Values(x.byGang[gang]))
	x.mu.Unlock()
	slices.SortFunc(observed, func(a, b observedPod) int {
		return cmp.Or(cmp.Compare(a.pod.Name, b.pod.Name), cmp.Compare(a.pod.UID, b.pod.UID))
	})
	return observed
}

// forget drops the deleted pods that a reconcile has seen and dealt with.
func (x *podIndex) forget(gang types.NamespacedName, seen []observedPod) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, s := range seen {
		if s.gone {
			delete(x.byGang[gang], s.pod.UID)
		}
	}
	if len(x.byGang[gang]) == 0 {
		delete(x.byGang, gang)
	}
}
