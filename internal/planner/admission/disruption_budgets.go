package admission

import (
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// disruptionBudget is a PodDisruptionBudget that selects some pods.
type disruptionBudget struct {
	*policyv1.PodDisruptionBudget
	pods labels.Selector
}

// SetDisruptionBudget adds or updates a PodDisruptionBudget. A budget only orders the victims, so it starts no cycle.
func (p *Planner) SetDisruptionBudget(budget *policyv1.PodDisruptionBudget) {
	// As in kube-scheduler, a selector that is empty or doesn't parse selects no pod.
	pods, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	if err != nil || pods.Empty() {
		p.RemoveDisruptionBudget(budget)
		return
	}
	if p.disruptionBudgets[budget.Namespace] == nil {
		p.disruptionBudgets[budget.Namespace] = map[string]disruptionBudget{}
	}
	p.disruptionBudgets[budget.Namespace][budget.Name] = disruptionBudget{budget, pods}
}

// RemoveDisruptionBudget forgets a PodDisruptionBudget.
func (p *Planner) RemoveDisruptionBudget(budget *policyv1.PodDisruptionBudget) {
	if delete(p.disruptionBudgets[budget.Namespace], budget.Name); len(p.disruptionBudgets[budget.Namespace]) == 0 {
		delete(p.disruptionBudgets, budget.Namespace)
	}
}

// disruptions counts the pods that some evictions would take from each budget.
type disruptions map[*policyv1.PodDisruptionBudget]int32

// violates adds a gang's pods to the disruptions, and reports whether that takes a budget past what it allows.
func (s *snapshot) violates(e *entry, taken disruptions) (violated bool) {
	for _, budget := range s.disruptionBudgets[e.key.Namespace] {
		for member := range s.membersOf(e) {
			// The budget has counted the pods that it lists as disrupted.
			if _, counted := budget.Status.DisruptedPods[member.pod.Name]; !counted && budget.pods.Matches(labels.Set(member.pod.Labels)) {
				taken[budget.PodDisruptionBudget]++
				violated = violated || taken[budget.PodDisruptionBudget] > budget.Status.DisruptionsAllowed
			}
		}
	}
	return violated
}
