package adapter

import (
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// disruption is the condition that a drain or a preemption puts on a pod.
var disruption = []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}

// ruleFor returns the action of the first of a podFailurePolicy's rules that matches the pod, or "".
func ruleFor(policy *batchv1.PodFailurePolicy, pod *corev1.Pod) batchv1.PodFailurePolicyAction {
	if policy == nil {
		return ""
	}
	for _, rule := range policy.Rules {
		if exitMatches(rule.OnExitCodes, pod) || conditionMatches(rule.OnPodConditions, pod) {
			return rule.Action
		}
	}
	return ""
}

func exitMatches(wanted *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *corev1.Pod) bool {
	return wanted != nil && slices.ContainsFunc(slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses),
		func(container corev1.ContainerStatus) bool {
			exit := container.State.Terminated
			if exit == nil || exit.ExitCode == 0 || (wanted.ContainerName != nil && *wanted.ContainerName != container.Name) {
				return false
			}
			return slices.Contains(wanted.Values, exit.ExitCode) == (wanted.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn)
		})
}

func conditionMatches(patterns []batchv1.PodFailurePolicyOnPodConditionsPattern, pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return slices.Contains(patterns, batchv1.PodFailurePolicyOnPodConditionsPattern{Type: condition.Type, Status: condition.Status})
	})
}

// countIndexes counts the indexes in a list such as "1,3-5", which the API server has validated.
func countIndexes(list string) int32 {
	var count int32
	for interval := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		count++
		if from, to, ranged := strings.Cut(interval, "-"); ranged {
			first, _ := strconv.ParseInt(from, 10, 32)
			last, _ := strconv.ParseInt(to, 10, 32)
			count += int32(last - first)
		}
	}
	return count
}
