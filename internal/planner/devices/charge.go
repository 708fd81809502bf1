package devices

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/ptr"
)

// Class is what a charge depends on, of one DeviceClass.
type Class struct {
	// Resource is what one device counts as.
	Resource corev1.ResourceName
	// MostOnANode is the most devices of the class that any node can reach.
	MostOnANode int
}

// Charge returns what a claim counts as in a Queue.
//
// The devices are not chosen yet, so the charge is the most that the claim could take. As in a ResourceQuota, a prioritized list is
// charged its largest alternative in each resource. Admin access takes no device, and is free.
func Charge(claim resourcev1.DeviceClaim, classOf func(name string) Class) corev1.ResourceList {
	charge := func(name string, mode resourcev1.DeviceAllocationMode, devices int64) corev1.ResourceList {
		class := classOf(name)
		if mode == resourcev1.DeviceAllocationModeAll {
			devices = int64(min(class.MostOnANode, resourcev1.AllocationResultsMaxSize))
		}
		return corev1.ResourceList{class.Resource: *resource.NewQuantity(max(1, devices), resource.DecimalSI)}
	}
	var total corev1.ResourceList
	for _, request := range claim.Requests {
		var most corev1.ResourceList
		if exactly := request.Exactly; exactly != nil && !ptr.Deref(exactly.AdminAccess, false) {
			most = charge(exactly.DeviceClassName, exactly.AllocationMode, exactly.Count)
		}
		for _, alternative := range request.FirstAvailable {
			most = resources.Max(most, charge(alternative.DeviceClassName, alternative.AllocationMode, alternative.Count))
		}
		if most != nil {
			total = resources.Add(total, most)
		}
	}
	return total
}
