package v1

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
)

// PodSet is a group of identical members.
type PodSet struct {
	// name is the pod set's name, which is unique within the gang.
	Name string `json:"name"`
	// count is the number of members that run at the same time and have yet to finish. After the gang has ended, it is the most
	// members that the set had in any attempt.
	// +kubebuilder:validation:Minimum=0
	Count int32 `json:"count"`
	// elastic is set if the job can run with fewer or more of these members. The count is then the minimum while the gang waits, and
	// the number that has room while it runs. A gang has at most one such pod set.
	// +optional
	Elastic *Elasticity `json:"elastic,omitempty"`
	// wave sets the order of binding. A pod set is bound once every pod set with a lower wave is ready.
	// +optional
	Wave int32 `json:"wave,omitempty"`
	// arrival says how the job's operator creates the members. Later means together, after other pod sets have
	// made progress. OneByOne means that each member may wait for the previous member to run. If unset, the
	// members are created with the rest of their wave.
	// +optional
	Arrival Arrival `json:"arrival,omitempty"`
	// requests is the resources that one member requests, as the API server would admit the pod.
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`
	// labels are a member's labels. Rules between pods, such as pod affinity, match against them.
	// +optional
	// +mapType=atomic
	Labels map[string]string `json:"labels,omitempty"`
	// constraints holds the other parts of a member's pod spec that decide where it can run.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Constraints corev1.PodSpec `json:"constraints,omitzero"`

	// claims are the devices that a member claims through dynamic resource allocation (DRA).
	// +optional
	// +listType=atomic
	Claims []DeviceClaim `json:"claims,omitempty"`

	// chargedAs maps a requested resource to the name under which a Queue counts it, where the two differ. That is so for a request
	// for deviceclass.resource.kubernetes.io/CLASS, if the class has an extendedResourceName.
	// +optional
	// +mapType=atomic
	ChargedAs map[corev1.ResourceName]corev1.ResourceName `json:"chargedAs,omitempty"`

	// quota is set if the members must fit in the namespace's ResourceQuotas before the gang is admitted. It is unset if the pods exist
	// already, or are created only after other pods have finished.
	// +optional
	Quota *QuotaTraits `json:"quota,omitempty"`

	// exclusive is set for a JobSet's replicated job that asks for exclusive placement.
	// +optional
	Exclusive *ExclusiveTopology `json:"exclusive,omitempty"`
}

// Elasticity is the range of sizes that a pod set can run with.
type Elasticity struct {
	// min is the fewest members that the set can run with.
	Min int32 `json:"min"`
	// max is the most members that the set has work for.
	Max int32 `json:"max"`
	// ranked is true if the members work together, and the first of them coordinates the others. The set never shrinks by that member.
	// +optional
	Ranked bool `json:"ranked,omitempty"`
}

// Arrival says how an operator creates the members of a pod set, and so which of them are bound together.
// +kubebuilder:validation:Enum=Later;OneByOne
type Arrival string

const (
	// ArriveLater means that the members are created together, after other pod sets have made enough progress.
	ArriveLater Arrival = "Later"
	// ArriveOneByOne means that each member may be created only after the previous member runs.
	ArriveOneByOne Arrival = "OneByOne"
)

// DeviceClaim is one entry of a member's spec.resourceClaims.
type DeviceClaim struct {
	// name names the ResourceClaimTemplate or, if shared is true, the ResourceClaim.
	Name string `json:"name"`

	// shared is true if the members use one ResourceClaim together. Otherwise each member gets a claim of its own.
	// +optional
	Shared bool `json:"shared,omitempty"`

	// devices holds the claim's requests and constraints.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Devices resourcev1.DeviceClaim `json:"devices,omitzero"`

	// charge is what the claim counts as in a Queue. A shared claim is charged once for the whole gang.
	// +optional
	Charge corev1.ResourceList `json:"charge,omitempty"`
}

// QuotaTraits are the parts of a member's pod spec that a ResourceQuota reads, beside its requests and its affinity.
type QuotaTraits struct {
	// limits are the member's resource limits, for the resources of which a ResourceQuota can cap the limits.
	// +optional
	Limits corev1.ResourceList `json:"limits,omitempty"`

	// priorityClassName names the member's PriorityClass.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`

	// terminating is true if the member's pod has its own activeDeadlineSeconds.
	// +optional
	Terminating bool `json:"terminating,omitempty"`
}

// ExclusiveTopology divides a pod set into groups, each of which has a domain to itself.
type ExclusiveTopology struct {
	// key is the key of the node label whose values are the domains.
	Key string `json:"key"`

	// pods is the number of members in each domain.
	Pods int32 `json:"pods"`
}
