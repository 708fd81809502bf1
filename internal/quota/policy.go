// Package quota resolves a Queue's policy and weighs gangs against its limit.
// It makes no API call and reads no clock.
package quota

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Policy is a Queue's spec, checked and with its defaults filled in.
type Policy struct {
	Namespaces labels.Selector
	Nodes      labels.Selector
	Limit      corev1.ResourceList
	Paused     bool
	Preemption v1.PreemptionPolicy
	Lifecycle  v1.LifecyclePolicy
	// Fault says why the queue can admit nothing as it is written.
	Fault error
}

// Resolve returns the policy that a Queue's spec stands for.
func Resolve(spec v1.QueueSpec) Policy {
	policy := Policy{
		Limit:  spec.Limit,
		Paused: spec.Paused,
		Preemption: v1.PreemptionPolicy{
			WithinQueue:       cmp.Or(spec.Preemption.WithinQueue, v1.PreemptLowerPriority),
			MinRuntimeSeconds: orDefault(spec.Preemption.MinRuntimeSeconds, 60),
		},
		Lifecycle: v1.LifecyclePolicy{
			BackoffLimit:             orDefault(spec.Lifecycle.BackoffLimit, 6),
			ActiveDeadlineSeconds:    spec.Lifecycle.ActiveDeadlineSeconds,
			MaxActiveDeadlineSeconds: spec.Lifecycle.MaxActiveDeadlineSeconds,
			StartTimeoutSeconds:      orDefault(spec.Lifecycle.StartTimeoutSeconds, 600),
			RecoveryTimeoutSeconds:   orDefault(spec.Lifecycle.RecoveryTimeoutSeconds, 60),
			ForceDeleteAfterSeconds:  orDefault(spec.Lifecycle.ForceDeleteAfterSeconds, 600),
			RetryDelaySeconds:        orDefault(spec.Lifecycle.RetryDelaySeconds, 10),
			MaxRetryDelaySeconds:     orDefault(spec.Lifecycle.MaxRetryDelaySeconds, 600),
		},
	}
	var namespacesFault, nodesFault error
	policy.Namespaces, namespacesFault = selector("namespaceSelector", spec.NamespaceSelector)
	policy.Nodes, nodesFault = selector("nodeSelector", spec.NodeSelector)
	policy.Fault = cmp.Or(namespacesFault, nodesFault, checkLimit(spec.Limit))
	return policy
}

func orDefault(value *int32, fallback int32) *int32 {
	return new(ptr.Deref(value, fallback))
}

func selector(field string, written *metav1.LabelSelector) (labels.Selector, error) {
	if written == nil {
		return labels.Everything(), nil
	}
	parsed, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return labels.Nothing(), fmt.Errorf("%s: %w", field, err)
	}
	return parsed, nil
}
