package binding

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// picker chooses the pod for each assignment. Any pod of the pod set will do, unless the set is exclusive. Then the pods of one
// controller must all go to one domain, and no other pod may.
type picker struct {
	podSets map[string]*v1.PodSet
	unbound map[string][]*corev1.Pod
	labelOf func(node, key string) string
	// owners holds the controller that has each domain. housed are those controllers.
	owners map[domain]types.UID
	housed sets.Set[types.UID]
}

type domain struct{ podSet, value string }

func newPicker(podSets map[string]*v1.PodSet, members []*corev1.Pod, unbound map[string][]*corev1.Pod, labelOf func(node, key string) string) *picker {
	p := &picker{podSets: podSets, unbound: unbound, labelOf: labelOf, owners: map[domain]types.UID{}, housed: sets.New[types.UID]()}
	for _, pod := range members {
		if set := podSets[pod.Labels[v1.PodSetLabel]]; set != nil && set.Exclusive != nil && pod.Spec.NodeName != "" && !podutil.IsPodTerminal(pod) {
			p.house(pod, domain{set.Name, labelOf(pod.Spec.NodeName, set.Exclusive.Key)})
		}
	}
	return p
}

func (p *picker) house(pod *corev1.Pod, in domain) {
	p.owners[in] = controllerOf(pod)
	p.housed.Insert(controllerOf(pod))
}

// take returns the first pod that may have an assignment, or nil.
func (p *picker) take(assignment gangs.Assignment) *corev1.Pod {
	pods, exclusive := p.unbound[assignment.PodSet], p.podSets[assignment.PodSet].Exclusive
	if len(pods) == 0 {
		return nil
	}
	if exclusive == nil {
		p.unbound[assignment.PodSet] = pods[1:]
		return pods[0]
	}
	in := domain{assignment.PodSet, p.labelOf(assignment.Node, exclusive.Key)}
	owner, taken := p.owners[in]
	at := slices.IndexFunc(pods, func(pod *corev1.Pod) bool {
		return (taken && controllerOf(pod) == owner) || (!taken && !p.housed.Has(controllerOf(pod)))
	})
	if at < 0 {
		return nil
	}
	pod := pods[at]
	p.house(pod, in)
	p.unbound[assignment.PodSet] = slices.Delete(pods, at, at+1)
	return pod
}

func controllerOf(pod *corev1.Pod) types.UID {
	return ptr.Deref(metav1.GetControllerOfNoCopy(pod), metav1.OwnerReference{}).UID
}
