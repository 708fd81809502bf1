package placement

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var tokenSeed = maphash.MakeSeed()

// Shape is one member of a pod set, ready for the filters.
type Shape struct {
	// rules is equal for shapes that the filters of a single node can't tell apart. token is equal for those that also request the same.
	rules  string
	token  uint64
	podSet string
	// needs is what the member counts as, with its claims.
	needs corev1.ResourceList
	info  *framework.PodInfo
	// demand is nil if the member needs no device of DRA.
	demand    *devices.Demand
	preferred *nodeaffinity.PreferredSchedulingTerms
	ports     []corev1.ContainerPort
	// nodeTerms counts its terms of node affinity, each of which is tried on every node.
	nodeTerms int

	// exclusive is the pod set's. follower is then the shape of a member in a domain that its group has already.
	exclusive *v1.ExclusiveTopology
	follower  *Shape

	// wants are the requests, and one of the node's pods.
	wants []want
}

// NewShape returns the shape of a pod set's members. It holds until a DeviceClass changes, and for any cluster with the same classes.
func (c *Cluster) NewShape(namespace string, set v1.PodSet) (*Shape, error) {
	rules := gangs.Digest(namespace, set.Constraints)
	key := gangs.Digest(rules, set.Requests)
	// Assumed pods of one shape are interchangeable, so they share one pod.
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: set.Name, UID: types.UID(gangs.Digest(key, set.Labels)), Labels: set.Labels},
		Spec:       *set.Constraints.DeepCopy(),
	}
	if len(pod.Spec.Containers) == 0 {
		pod.Spec.Containers = []corev1.Container{{}}
	}
	pod.Spec.Containers[0].Resources.Requests = set.Requests

	shape := &Shape{
		rules: rules, token: maphash.String(tokenSeed, key), podSet: set.Name, needs: quota.OfOneMember(set), demand: c.snapshot.devices.DemandOf(namespace, set),
		ports: schedulerutil.GetHostPorts(pod), exclusive: set.Exclusive,
	}
	var err error
	if shape.info, err = framework.NewPodInfo(pod); err != nil {
		return nil, fmt.Errorf("pod set %s: %w", set.Name, err)
	}
	var requests framework.Resource
	addRequests(&requests, shape.info)
	for _, name := range namesIn(&requests, 1) {
		shape.wants = append(shape.wants, want{name, amountOf(name, &requests, 1), shape.demand.Maps(name.Value())})
	}
	affinity := ptr.Deref(ptr.Deref(pod.Spec.Affinity, corev1.Affinity{}).NodeAffinity, corev1.NodeAffinity{})
	preferred := affinity.PreferredDuringSchedulingIgnoredDuringExecution
	shape.nodeTerms = len(preferred) + len(ptr.Deref(affinity.RequiredDuringSchedulingIgnoredDuringExecution, corev1.NodeSelector{}).NodeSelectorTerms)
	if shape.preferred, err = nodeaffinity.NewPreferredSchedulingTerms(preferred); err != nil {
		return nil, fmt.Errorf("pod set %s: %w", set.Name, err)
	}
	if set.Exclusive != nil {
		shape.follower, err = c.NewShape(namespace, asFollower(set))
	}
	return shape, err
}

// asFollower drops what would keep a member out of its own group's domain: the rule against other groups, and the labels that their
// rules match.
func asFollower(set v1.PodSet) v1.PodSet {
	key := set.Exclusive.Key
	set = *set.DeepCopy()
	set.Exclusive, set.Labels = nil, nil
	if affinity := set.Constraints.Affinity; affinity != nil && affinity.PodAntiAffinity != nil {
		terms := &affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
		*terms = slices.DeleteFunc(*terms, func(term corev1.PodAffinityTerm) bool { return term.TopologyKey == key })
	}
	return set
}

// Last is the order of an assumed pod that is bound after every other.
const Last = math.MaxUint64

// On returns an assumed pod for one member on a node. Assumed pods get their devices by their order, the lowest first.
func (s *Shape) On(node string, order uint64) Occupant {
	occupant := Occupant{node: node, info: s.info, token: s.token}
	if s.demand != nil {
		occupant.demand, occupant.order = s.demand, order
	}
	return occupant
}

// DependsOnOtherPods reports whether pods on other nodes can affect where the shape can run.
func (s *Shape) DependsOnOtherPods() bool {
	return len(s.info.RequiredAffinityTerms)+len(s.info.RequiredAntiAffinityTerms)+len(s.info.Pod.Spec.TopologySpreadConstraints) > 0 || s.HasVolumes() ||
		(s.demand != nil && len(s.demand.Shared) > 0)
}

// NeedsOtherPods reports whether the shape can run only beside pods that are not of its own shape.
func (s *Shape) NeedsOtherPods() bool {
	for i := range s.info.RequiredAffinityTerms {
		if !s.info.RequiredAffinityTerms[i].Matches(s.info.Pod, nil) {
			return true
		}
	}
	return false
}

// HasVolumes reports whether storage can affect where the shape can run.
func (s *Shape) HasVolumes() bool { return len(s.info.Pod.Spec.Volumes) > 0 }

// HasDevices reports whether the shape needs a device of DRA, on some nodes at least.
func (s *Shape) HasDevices() bool { return s.demand != nil }
