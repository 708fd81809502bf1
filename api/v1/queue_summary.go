package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// QueueSummary is what those who submit to a Queue need to know of it. Its numbers include the queues below it.
type QueueSummary struct {
	// name names the Queue.
	Name string `json:"name"`
	// parent names its parent.
	// +optional
	Parent string `json:"parent,omitempty"`
	// state is Open, or else says in one word what keeps jobs out or is wrong.
	State string `json:"state"`
	// problem explains the state.
	// +optional
	Problem string `json:"problem,omitempty"`
	// admitted counts the gangs that hold nodes or quota.
	Admitted int32 `json:"admitted"`
	// waiting counts the gangs that are queued, backing off or paused.
	Waiting int32 `json:"waiting"`
	// uses has each resource that the queue guarantees or limits, and the scarcest that it uses.
	// +optional
	// +listType=atomic
	Uses []QueueUse `json:"uses,omitempty"`
}

// QueueUse is a queue's use of one resource.
type QueueUse struct {
	// resource names the resource.
	Resource corev1.ResourceName `json:"resource"`
	// flavor is unset for the use on all hardware together.
	// +optional
	Flavor string `json:"flavor,omitempty"`
	// used is the amount in use.
	Used resource.Quantity `json:"used"`
	// guaranteed is the queue's guarantee.
	// +optional
	Guaranteed *resource.Quantity `json:"guaranteed,omitempty"`
	// limit is the queue's limit.
	// +optional
	Limit *resource.Quantity `json:"limit,omitempty"`
}
