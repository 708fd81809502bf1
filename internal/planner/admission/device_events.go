package admission

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/dynamic-resource-allocation/resourceclaim"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
)

// knownClaims are the ResourceClaims, with what the planner has worked out about their consumers.
type knownClaims struct {
	claims map[types.NamespacedName]*knownClaim
	// departed are the pods that have ended, and for which claims are still allocated. Kubernetes is about to free those devices.
	// deallocation is that room, as a holding that is leaving.
	departed     sets.Set[types.UID]
	deallocation *holding
	// classesChanged says that the gangs' shapes are out of date.
	classesChanged bool
}

type knownClaim struct {
	claim    *resourcev1.ResourceClaim
	quotaUse resourcequota.Use
}

func newKnownClaims() knownClaims {
	nobody := newEntry(types.NamespacedName{})
	nobody.gang = &v1.Gang{}
	return knownClaims{claims: map[types.NamespacedName]*knownClaim{}, departed: sets.New[types.UID](), deallocation: &nobody.current}
}

// SetDeviceClass adds or updates a DeviceClass.
func (p *Planner) SetDeviceClass(class *resourcev1.DeviceClass) {
	p.editClasses(func(inventory *devices.Inventory) { inventory.SetClass(class) })
}

// RemoveDeviceClass forgets a DeviceClass.
func (p *Planner) RemoveDeviceClass(class *resourcev1.DeviceClass) {
	p.editClasses(func(inventory *devices.Inventory) { inventory.RemoveClass(class) })
}

func (p *Planner) editClasses(edit func(*devices.Inventory)) {
	p.cluster.EditDevices(edit)
	p.empty.EditDevices(edit)
	p.classesChanged = true
	p.nextEpoch()
}

// refreshShapes makes every gang's shapes again after a DeviceClass has changed. The class may map a resource that they request.
func (s *snapshot) refreshShapes() {
	if !s.classesChanged {
		return
	}
	s.classesChanged = false
	for _, e := range s.entries {
		e.fromSpec = s.readSpec(e.gang)
		s.needSync.Insert(e)
	}
}

// SetResourceSlice adds or updates a ResourceSlice, which must have the taints of the DeviceTaintRules.
func (p *Planner) SetResourceSlice(slice *resourcev1.ResourceSlice) {
	p.editSlices(func(inventory *devices.Inventory) { inventory.SetSlice(slice) })
}

// RemoveResourceSlice forgets a ResourceSlice.
func (p *Planner) RemoveResourceSlice(slice *resourcev1.ResourceSlice) {
	p.editSlices(func(inventory *devices.Inventory) { inventory.RemoveSlice(slice) })
}

func (p *Planner) editSlices(edit func(*devices.Inventory)) {
	p.cluster.EditDevices(edit)
	p.empty.EditDevices(edit)
	p.epochs.slices++
	p.changed = true
}

// SetResourceClaim adds or updates a ResourceClaim.
func (p *Planner) SetResourceClaim(claim *resourcev1.ResourceClaim) {
	key := types.NamespacedName{Namespace: claim.Namespace, Name: claim.Name}
	known, before := p.claims[key], &resourcev1.ResourceClaimStatus{}
	if known == nil {
		known = &knownClaim{quotaUse: p.resourceQuotas.OfClaim(claim)}
		known.quotaUse.Charge()
		p.claims[key] = known
	} else {
		before = &known.claim.Status
	}
	known.claim = claim
	if !slices.Equal(before.ReservedFor, claim.Status.ReservedFor) || !equality.Semantic.DeepEqual(before.Allocation, claim.Status.Allocation) {
		p.followClaims(p.cluster.Devices().SetClaim(claim))
	}
}

// RemoveResourceClaim forgets a ResourceClaim.
func (p *Planner) RemoveResourceClaim(claim *resourcev1.ResourceClaim) {
	key := types.NamespacedName{Namespace: claim.Namespace, Name: claim.Name}
	if known := p.claims[key]; known != nil {
		delete(p.claims, key)
		known.quotaUse.Refund()
		p.changed = p.changed || known.quotaUse != nil
		p.followClaims(p.cluster.Devices().RemoveClaim(claim))
	}
}

func (s *snapshot) followClaims(change devices.Change) {
	expected := len(change.Consumers) > 0
	for _, uid := range change.Consumers {
		known := s.pods[uid]
		if known != nil {
			s.setPod(known.pod)
		}
		s.noteDeparture(uid)
		expected = expected && known != nil && s.hasAssumedPod(known.pod) && s.cluster.Devices().ClaimsOf(uid) > 0
	}
	s.logDevices(change.Nodes)
	// A starting member only takes the devices that were planned for it.
	s.changed = s.changed || !expected
}

func (s *snapshot) logDevices(nodes []string) {
	for _, node := range nodes {
		s.roomLog.add(roomChange{node: node, kind: devicesChanged})
	}
}

func (s *snapshot) noteDeparture(pod types.UID) {
	if s.pods[pod] == nil && s.cluster.Devices().ClaimsOf(pod) > 0 {
		s.departed.Insert(pod)
	} else {
		s.departed.Delete(pod)
	}
}

// cover keeps a member's claims from counting while its assumed pod holds the same devices. The scheduler allocates a member's
// claims before the rest of its gang is ready to be bound.
func (s *snapshot) cover(known *knownPod, covered bool) {
	switch {
	case covered == known.covered:
	case covered:
		s.logDevices(s.cluster.Devices().Release(known.pod.UID))
	default:
		s.logDevices(s.cluster.Devices().Retake(known.pod.UID))
	}
	known.covered = covered
}

// reviewUnbound looks again at a gang's pods that wait for their claims, or have them, once the gang has started or stopped.
func (s *snapshot) reviewUnbound(key types.NamespacedName) {
	for _, known := range s.unbound[key].UnsortedList() {
		s.setPod(known.pod)
	}
}

// claimsNamedBy counts the claims that a pod has.
func claimsNamedBy(pod *corev1.Pod) int {
	if len(pod.Spec.ResourceClaims) == 0 && pod.Status.ExtendedResourceClaimStatus == nil {
		return 0
	}
	names := sets.New[string]()
	for i := range pod.Spec.ResourceClaims {
		if name, _, err := resourceclaim.Name(pod, &pod.Spec.ResourceClaims[i]); err == nil && name != nil {
			names.Insert(*name)
		}
	}
	if mapped := pod.Status.ExtendedResourceClaimStatus; mapped != nil {
		names.Insert(mapped.ResourceClaimName)
	}
	return len(names)
}
