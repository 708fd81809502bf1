package podset

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// maxRequest is about a petabyte. Not far above that, kube-scheduler's sums of milli-units overflow.
	maxRequest   = 1 << 50
	maxResources = 64
	// These limits bound the cost of planning: each rule between pods is applied to every pod, and each node selector term to every
	// node.
	maxPodRules, maxNodeTerms = 64, 1000
	// maxSelectorBytes bounds the CEL of a pod's claims, whose compilation can't be interrupted.
	maxClaims, maxSelectorBytes = 32, 32 << 10
)

// Check returns why a pod set's pods can't be planned for, or nil. Call it before summing requests, because adding an absurdly large
// quantity would stall.
func Check(podSet string, spec *corev1.PodSpec) error {
	own := ptr.Deref(spec.Resources, corev1.ResourceRequirements{})
	lists := []corev1.ResourceList{spec.Overhead, own.Requests, own.Limits}
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			lists = append(lists, containers[i].Resources.Requests, containers[i].Resources.Limits)
		}
	}
	if err := checkAmounts(podSet, lists...); err != nil {
		return err
	}
	podRules, nodeTerms := countRules(spec)
	switch {
	case spec.SchedulingGroup != nil:
		return fmt.Errorf("a %s pod sets spec.schedulingGroup, whose PodGroup can't be honoured; the job's own gang is bound whole", podSet)
	case len(spec.ResourceClaims) > maxClaims:
		return fmt.Errorf("a %s pod has %d resource claims, and the most is %d", podSet, len(spec.ResourceClaims), maxClaims)
	case podRules > maxPodRules:
		return fmt.Errorf("a %s pod has %d affinity terms and spread constraints between pods, and the most is %d", podSet, podRules, maxPodRules)
	case nodeTerms > maxNodeTerms:
		return fmt.Errorf("a %s pod has %d node affinity terms, and the most is %d", podSet, nodeTerms, maxNodeTerms)
	}
	return nil
}

// CheckClaims returns why a pod set's claims can't be planned for, or nil.
func CheckClaims(set v1.PodSet) error {
	var size int
	add := func(selectors []resourcev1.DeviceSelector) {
		for _, selector := range selectors {
			size += len(ptr.Deref(selector.CEL, resourcev1.CELDeviceSelector{}).Expression)
		}
	}
	for _, claim := range set.Claims {
		for _, request := range claim.Devices.Requests {
			add(ptr.Deref(request.Exactly, resourcev1.ExactDeviceRequest{}).Selectors)
			for _, alternative := range request.FirstAvailable {
				add(alternative.Selectors)
			}
		}
	}
	if size > maxSelectorBytes {
		return fmt.Errorf("the claims of a %s pod have %d KiB of selectors, and the most is %d", set.Name, size>>10, maxSelectorBytes>>10)
	}
	return nil
}

func checkAmounts(podSet string, lists ...corev1.ResourceList) error {
	for _, list := range lists {
		if len(list) > maxResources {
			return fmt.Errorf("a %s pod requests %d resources, and the most is %d", podSet, len(list), maxResources)
		}
		for _, name := range slices.Sorted(maps.Keys(list)) {
			switch amount := list[name]; {
			case amount.Sign() < 0:
				return fmt.Errorf("a %s pod requests %s %s, which is less than nothing", podSet, &amount, name)
			case amount.AsApproximateFloat64() > maxRequest:
				return fmt.Errorf("a %s pod requests %s %s, and the most that can be planned for is 1Pi", podSet, &amount, name)
			}
		}
	}
	return nil
}

func countRules(spec *corev1.PodSpec) (podRules, nodeTerms int) {
	affinity := ptr.Deref(spec.Affinity, corev1.Affinity{})
	near, apart := ptr.Deref(affinity.PodAffinity, corev1.PodAffinity{}), ptr.Deref(affinity.PodAntiAffinity, corev1.PodAntiAffinity{})
	podRules = len(spec.TopologySpreadConstraints) +
		len(near.RequiredDuringSchedulingIgnoredDuringExecution) + len(near.PreferredDuringSchedulingIgnoredDuringExecution) +
		len(apart.RequiredDuringSchedulingIgnoredDuringExecution) + len(apart.PreferredDuringSchedulingIgnoredDuringExecution)
	nodes := ptr.Deref(affinity.NodeAffinity, corev1.NodeAffinity{})
	required := ptr.Deref(nodes.RequiredDuringSchedulingIgnoredDuringExecution, corev1.NodeSelector{})
	return podRules, len(required.NodeSelectorTerms) + len(nodes.PreferredDuringSchedulingIgnoredDuringExecution)
}
