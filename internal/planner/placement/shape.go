package placement

import (
	"fmt"
	"hash/maphash"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var tokenSeed = maphash.MakeSeed()

// Shape is one member of a pod set, ready for the filters.
type Shape struct {
	// Key is equal for shapes that differ at most in their labels, which only rules between pods read.
	Key       string
	podSet    string
	requests  corev1.ResourceList
	info      *framework.PodInfo
	preferred *nodeaffinity.PreferredSchedulingTerms
	// These are the requests in kube-scheduler's units.
	milliCPU, memory int64
	scalars          []scalar
}

type scalar struct {
	name   corev1.ResourceName
	amount int64
}

// NewShape returns the shape of a pod set's members.
func NewShape(namespace string, set v1.PodSet) (*Shape, error) {
	key := gangs.Digest(namespace, set.Requests, set.Constraints)
	// Assumed pods of one shape are interchangeable, so they share one pod.
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: set.Name, UID: types.UID(gangs.Digest(key, set.Labels)), Labels: set.Labels},
		Spec:       *set.Constraints.DeepCopy(),
	}
	if len(pod.Spec.Containers) == 0 {
		pod.Spec.Containers = []corev1.Container{{}}
	}
	pod.Spec.Containers[0].Resources.Requests = set.Requests

	shape := &Shape{Key: key, podSet: set.Name, requests: set.Requests}
	var err error
	if shape.info, err = framework.NewPodInfo(pod); err != nil {
		return nil, fmt.Errorf("pod set %s: %w", set.Name, err)
	}
	wants := shape.info.CalculateResource().Resource
	shape.milliCPU, shape.memory = wants.GetMilliCPU(), wants.GetMemory()
	for name, amount := range wants.GetScalarResources() {
		shape.scalars = append(shape.scalars, scalar{name, amount})
	}
	var preferred []corev1.PreferredSchedulingTerm
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil {
		preferred = affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	}
	if shape.preferred, err = nodeaffinity.NewPreferredSchedulingTerms(preferred); err != nil {
		return nil, fmt.Errorf("pod set %s: %w", set.Name, err)
	}
	return shape, nil
}

// On returns an assumed pod for one member on a node.
func (s *Shape) On(node string) Occupant {
	return Occupant{node: node, info: s.info, token: maphash.String(tokenSeed, s.Key)}
}

// DependsOnOtherPods reports whether pods on other nodes can affect where the shape can run.
func (s *Shape) DependsOnOtherPods() bool {
	return s.HasPodAffinity() || len(s.info.RequiredAntiAffinityTerms)+len(s.info.Pod.Spec.TopologySpreadConstraints)+len(s.info.Pod.Spec.Volumes) > 0
}

// HasPodAffinity reports whether the shape can run only beside certain other pods.
func (s *Shape) HasPodAffinity() bool {
	return len(s.info.RequiredAffinityTerms) > 0
}
