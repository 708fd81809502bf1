package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Flavor is one type of hardware, such as the nodes with one model of GPU. A Queue sets guarantees and limits for each flavor.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster,categories=batch-lifecycle
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="a Flavor's name has at most 63 characters"
// +kubebuilder:printcolumn:name="Nodes",type=string,JSONPath=`.spec.nodeSelector`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Flavor struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which nodes have the hardware.
	// +optional
	Spec FlavorSpec `json:"spec,omitzero"`
}

// FlavorSpec says which nodes belong to a flavor, and how a pod gets onto them.
type FlavorSpec struct {
	// nodeSelector picks the flavor's nodes. A node that two Flavors pick belongs to the first by name. A member that is given this
	// flavor gets the selector. Default: all nodes.
	// +optional
	NodeSelector *metav1.LabelSelector `json:"nodeSelector,omitempty"`

	// tolerations are added to each member that is given this flavor.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// FlavorList is a list of Flavors.
// +kubebuilder:object:root=true
type FlavorList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Flavor `json:"items"`
}

// FlavorQuota is a queue's guarantee and limit on one flavor.
type FlavorQuota struct {
	// name names a Flavor.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// guaranteed is the resources of this flavor that the queue, together with the queues below it, can always reclaim from borrowers.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=16
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Guaranteed corev1.ResourceList `json:"guaranteed,omitempty"`

	// limit caps what the queue, together with the queues below it, uses of this flavor. The queue's own limit applies too.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=16
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Limit corev1.ResourceList `json:"limit,omitempty"`
}

// FlavorUsage is what a queue uses of one flavor.
type FlavorUsage struct {
	// name names a Flavor.
	Name string `json:"name"`

	// usage is the part of the queue's usage that is charged to this flavor.
	// +optional
	Usage corev1.ResourceList `json:"usage,omitempty"`
}
