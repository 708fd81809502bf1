// Package noderules holds the node selectors and tolerations that a member gets from its Queue and its Flavor.
//
// Few kinds of job let their templates' specs be edited, and none lets such an edit be taken back. So the rules travel in one of an
// attempt's annotations, and the admission policy route-members moves them into each pod.
package noderules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Rules are selectors that a node must all match, and tolerations.
type Rules struct {
	requirements []corev1.NodeSelectorRequirement
	Tolerations  []corev1.Toleration
}

// Add adds a selector and tolerations. It adds nothing, and returns an error, if the API server would refuse them in a pod.
func (r *Rules) Add(selector *metav1.LabelSelector, tolerations []corev1.Toleration) error {
	selector = cmp.Or(selector, &metav1.LabelSelector{})
	if _, err := metav1.LabelSelectorAsSelector(selector); err != nil {
		return fmt.Errorf("nodeSelector: %w", err)
	}
	for _, toleration := range tolerations {
		if problem := check(toleration); problem != "" {
			return fmt.Errorf("toleration of %.100q: %s", toleration.Key, problem)
		}
	}
	r.requirements, r.Tolerations = slices.Clip(r.requirements), slices.Concat(r.Tolerations, tolerations)
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		r.requirements = append(r.requirements, corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{selector.MatchLabels[key]}})
	}
	for _, expression := range selector.MatchExpressions {
		r.requirements = append(r.requirements, corev1.NodeSelectorRequirement{Key: expression.Key, Operator: corev1.NodeSelectorOperator(expression.Operator), Values: expression.Values})
	}
	return nil
}

func check(t corev1.Toleration) (problem string) {
	exists := t.Operator == corev1.TolerationOpExists
	switch {
	case !exists && t.Operator != "" && t.Operator != corev1.TolerationOpEqual:
		return "the operator must be Equal or Exists"
	case exists && t.Value != "":
		return "the operator Exists takes no value"
	case len(validation.IsQualifiedName(t.Key)) > 0 && (t.Key != "" || !exists), len(validation.IsValidLabelValue(t.Value)) > 0:
		return "the key and the value must be as in a label"
	case !slices.Contains([]corev1.TaintEffect{"", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}, t.Effect):
		return "the effect must be NoSchedule, PreferNoSchedule or NoExecute"
	case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
		return "tolerationSeconds needs the effect NoExecute"
	default:
		return ""
	}
}

// Nodes returns the selector of a Flavor's nodes, or why the Flavor can't be used. A nil Flavor is one that doesn't exist.
func Nodes(name string, flavor *v1.Flavor) (labels.Selector, error) {
	if flavor == nil {
		return nil, fmt.Errorf("there is no Flavor named %s", name)
	}
	if err := new(Rules).Add(flavor.Spec.NodeSelector, flavor.Spec.Tolerations); err != nil {
		return nil, fmt.Errorf("the Flavor %s has a bad %w", name, err)
	}
	return metav1.LabelSelectorAsSelector(cmp.Or(flavor.Spec.NodeSelector, &metav1.LabelSelector{}))
}

// split returns the requirements that can be entries of a pod's nodeSelector, and the others. An entry never replaces the pod's own.
func (r Rules) split(own map[string]string) (selector map[string]string, affinity []corev1.NodeSelectorRequirement) {
	selector = map[string]string{}
	for _, requirement := range r.requirements {
		_, taken := labels.Merge(own, selector)[requirement.Key]
		if requirement.Operator == corev1.NodeSelectorOpIn && len(requirement.Values) == 1 && !taken {
			selector[requirement.Key] = requirement.Values[0]
		} else {
			affinity = append(affinity, requirement)
		}
	}
	return selector, affinity
}

// Encode returns the annotation for pods that have the given nodeSelector, or "" if there are no rules:
//
//	selector KEY VALUE;affinity KEY OPERATOR VALUE...;toleration KEY OPERATOR VALUE EFFECT SECONDS
//
// No field can hold a space or a semicolon, and a field may be empty.
func (r Rules) Encode(own map[string]string) string {
	var entries []string
	add := func(fields ...string) { entries = append(entries, strings.Join(fields, " ")) }
	selector, affinity := r.split(own)
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		add("selector", key, selector[key])
	}
	for _, requirement := range affinity {
		add(append([]string{"affinity", requirement.Key, string(requirement.Operator)}, requirement.Values...)...)
	}
	for _, t := range r.Tolerations {
		var seconds string
		if t.TolerationSeconds != nil {
			seconds = strconv.FormatInt(*t.TolerationSeconds, 10)
		}
		add("toleration", t.Key, string(t.Operator), t.Value, string(t.Effect), seconds)
	}
	return strings.Join(entries, ";")
}

// Apply adds the rules to a pod that exists. The API server lets its selectors be narrowed only while it has a scheduling gate.
func (r Rules) Apply(pod *corev1.PodSpec) {
	for _, toleration := range r.Tolerations {
		if !slices.ContainsFunc(pod.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&toleration) }) {
			pod.Tolerations = append(pod.Tolerations, toleration)
		}
	}
	if len(pod.SchedulingGates) == 0 || len(r.requirements) == 0 {
		return
	}
	selector, affinity := r.split(pod.NodeSelector)
	if pod.NodeSelector = labels.Merge(pod.NodeSelector, selector); affinity == nil {
		return
	}
	pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{})
	pod.Affinity.NodeAffinity = cmp.Or(pod.Affinity.NodeAffinity, &corev1.NodeAffinity{})
	required := &pod.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	*required = cmp.Or(*required, &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{}}})
	for i := range (*required).NodeSelectorTerms {
		term := &(*required).NodeSelectorTerms[i]
		term.MatchExpressions = append(term.MatchExpressions, affinity...)
	}
}
