package admission

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	resourcehelper "k8s.io/component-helpers/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// knownPods are the pods that have not finished.
type knownPods struct {
	pods map[types.UID]*knownPod
	// members are the bound pods that carry each gang's label. All of them go when the gang stops. unbound are the others with that label.
	members, unbound podsByGang
	// nominated counts, by node, the pods for which another scheduler is making room.
	nominated map[string]int
}

type podsByGang map[types.NamespacedName]sets.Set[*knownPod]

type knownPod struct {
	pod *corev1.Pod
	// node is where the pod takes room as an occupant, or empty.
	node     string
	occupant placement.Occupant
	// nominee says that the pod has only been nominated for that node.
	nominee  bool
	quotaUse resourcequota.Use
	// covered says that an assumed pod stands for this pod, so that its claims must not count as well.
	covered bool
}

func newKnownPods() knownPods {
	return knownPods{pods: map[types.UID]*knownPod{}, members: podsByGang{}, unbound: podsByGang{}, nominated: map[string]int{}}
}

// SetPod adds or updates a pod that has not finished.
func (p *Planner) SetPod(pod *corev1.Pod) { p.setPod(pod) }

// RemovePod forgets a pod that has finished or is gone.
func (p *Planner) RemovePod(pod *corev1.Pod) {
	if known := p.pods[pod.UID]; known != nil {
		p.changed = p.changed || known.quotaUse != nil
		p.dropPod(known)
		p.noteDeparture(pod.UID)
	}
}

func (s *snapshot) setPod(pod *corev1.Pod) {
	node, nominee := s.roomOf(pod)
	known := s.pods[pod.UID]
	if known == nil || known.node != node || known.nominee != nominee || !occupiesAlike(known.pod, pod, node) {
		if known != nil {
			s.dropPod(known)
		}
		known = &knownPod{pod: pod, node: node, nominee: nominee, quotaUse: s.resourceQuotas.OfPod(pod)}
		s.addPod(known)
		s.noteDeparture(pod.UID)
	}
	known.pod = pod
	s.cover(known, node == "" && s.hasAssumedPod(pod) && s.cluster.Devices().ClaimsOf(pod.UID) > 0)
}

// roomOf returns the node on which a pod takes room, if any.
func (s *snapshot) roomOf(pod *corev1.Pod) (node string, nominee bool) {
	switch {
	case pod.Spec.NodeName == "" && pod.Spec.SchedulerName != v1.SchedulerName && pod.DeletionTimestamp == nil:
		return pod.Status.NominatedNodeName, pod.Status.NominatedNodeName != ""
	// The watch of claims may lag. Until it shows the member's devices, the assumed pod goes on holding them.
	case s.cluster.Devices().ClaimsOf(pod.UID) < claimsNamedBy(pod) && s.hasAssumedPod(pod):
		return "", false
	default:
		return pod.Spec.NodeName, false
	}
}

func (s *snapshot) hasAssumedPod(pod *corev1.Pod) bool {
	key, _ := gangs.KeyOfPod(pod)
	e := s.entries[key]
	return e != nil && e.active && e.hasDevices && gangs.AttemptOf(pod) == e.gang.Status.Attempts
}

func (s *snapshot) addPod(known *knownPod) {
	s.pods[known.pod.UID] = known
	known.quotaUse.Charge()
	if known.node != "" {
		known.occupant = placement.PodOn(known.pod, known.node)
		s.cluster.Add(known.occupant)
		s.roomLog.add(roomChange{node: known.node, kind: roomTaken})
	}
	if known.nominee {
		s.nominated[known.node]++
	}
	key, labelled := gangs.KeyOfPod(known.pod)
	if index := s.indexOf(known); labelled && index[key] == nil {
		index[key] = sets.New(known)
	} else if labelled {
		index[key].Insert(known)
	}
	// A member only replaces its assumed pod. Any other pod may take reserved room, or meet a gang's pod affinity.
	if e := s.entries[key]; e == nil || known.nominee {
		s.changed = s.changed || known.node != ""
	} else if known.node != "" || known.quotaUse != nil {
		s.needSync.Insert(e)
	}
}

func (s *snapshot) dropPod(known *knownPod) {
	delete(s.pods, known.pod.UID)
	known.quotaUse.Refund()
	s.cover(known, false)
	if known.node != "" {
		s.cluster.Remove(known.occupant)
		s.roomLog.add(roomChange{node: known.node, kind: occupantLeft, left: known.occupant})
		s.changed = true
	}
	if known.nominee {
		if s.nominated[known.node]--; s.nominated[known.node] == 0 {
			delete(s.nominated, known.node)
		}
	}
	key, _ := gangs.KeyOfPod(known.pod)
	if index := s.indexOf(known); index[key].Delete(known).Len() == 0 {
		delete(index, key)
	}
	if e := s.entries[key]; e != nil && (known.node != "" || known.quotaUse != nil) {
		s.needSync.Insert(e)
	}
}

func (s *snapshot) indexOf(known *knownPod) podsByGang {
	if known.node == "" || known.nominee {
		return s.unbound
	}
	return s.members
}

// occupiesAlike reports whether two versions of a pod are the same to the planner. Only a pod with a node can be resized.
func occupiesAlike(a, b *corev1.Pod, node string) bool {
	requests := func(pod *corev1.Pod) corev1.ResourceList {
		return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{UseStatusResources: true})
	}
	return a == b || ((a.DeletionTimestamp == nil) == (b.DeletionTimestamp == nil) && maps.Equal(a.Labels, b.Labels) &&
		(node == "" || equality.Semantic.DeepEqual(requests(a), requests(b))))
}
