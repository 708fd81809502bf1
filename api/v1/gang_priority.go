package v1

import corev1 "k8s.io/api/core/v1"

// PriorityChange is the answer to a job's annotation batchlifecycle.dev/priority-class.
type PriorityChange struct {
	// className is the PriorityClass that the annotation names.
	ClassName string `json:"className"`
	// refusal says why the gang can't have that class. The gang then keeps the class that it had.
	// +optional
	Refusal string `json:"refusal,omitempty"`
	// own is the priority that the job has without the annotation.
	Own Priority `json:"own"`
}

// Priority is what a PriorityClass gives a gang.
type Priority struct {
	// className names the PriorityClass.
	// +optional
	ClassName string `json:"className,omitempty"`
	// value is the priority.
	// +optional
	Value int32 `json:"value"`
	// preemptionPolicy is Never if the gang evicts nobody.
	// +optional
	PreemptionPolicy corev1.PreemptionPolicy `json:"preemptionPolicy,omitempty"`
}
