package admission

import (
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// SetResourceQuota adds or updates a ResourceQuota.
func (p *Planner) SetResourceQuota(quota *corev1.ResourceQuota) {
	if p.resourceQuotas.Set(quota) {
		p.staleQuotas.Insert(quota.Namespace)
		p.nextEpoch()
	}
}

// RemoveResourceQuota forgets a ResourceQuota.
func (p *Planner) RemoveResourceQuota(quota *corev1.ResourceQuota) {
	p.resourceQuotas.Remove(quota)
	p.staleQuotas.Insert(quota.Namespace)
	p.nextEpoch()
}

// refreshQuotas charges everything again in the namespaces whose ResourceQuotas have changed.
func (s *snapshot) refreshQuotas() {
	if len(s.staleQuotas) == 0 {
		return
	}
	for _, known := range s.pods {
		if s.staleQuotas.Has(known.pod.Namespace) {
			recharge(&known.quotaUse, s.resourceQuotas.OfPod(known.pod))
		}
	}
	for key, known := range s.claims {
		if s.staleQuotas.Has(key.Namespace) {
			recharge(&known.quotaUse, s.resourceQuotas.OfClaim(known.claim))
		}
	}
	for key, e := range s.entries {
		if s.staleQuotas.Has(key.Namespace) {
			s.needSync.Insert(e)
		}
	}
	clear(s.staleQuotas)
}

func recharge(charged *resourcequota.Use, use resourcequota.Use) {
	charged.Refund()
	*charged = use
	charged.Charge()
}

// quotaDemand returns what a whole gang needs of its namespace's ResourceQuotas.
func (s *snapshot) quotaDemand(e *entry) (demand resourcequota.Use) {
	for _, set := range e.gang.Spec.PodSets {
		if set.Quota != nil {
			pod, claims := s.resourceQuotas.OfMember(e.key.Namespace, set)
			demand = demand.Plus(pod.Plus(claims, 1), int(set.Count))
		}
		demand = demand.Plus(s.resourceQuotas.AddedByClass(e.gang, set), int(set.Count))
	}
	return demand
}

// setQuotaUse charges the namespace for the pods that a gang has been promised, and that don't exist yet. It also charges the gang's
// granted PriorityClass, which no pod shows.
func (s *snapshot) setQuotaUse(e *entry, sets []v1.PodSet) {
	var uncreated resourcequota.Use
	if e.quotaUse = nil; s.resourceQuotas.Any(e.key.Namespace) {
		live := map[string]int{}
		for _, index := range []podsByGang{s.members, s.unbound} {
			for known := range index[e.key] {
				live[known.pod.Labels[v1.PodSetLabel]]++
				e.quotaUse = e.quotaUse.Plus(known.quotaUse, 1)
			}
		}
		promised := e.active || e.posted.Action == gangs.Admit || e.reserved != nil || e.holdsKeptRoom()
		for _, set := range sets {
			if !promised && len(live) == 0 {
				break
			}
			pod, claims := s.resourceQuotas.OfMember(e.key.Namespace, set)
			if e.quotaUse = e.quotaUse.Plus(claims, live[set.Name]); promised && set.Quota != nil {
				uncreated = uncreated.Plus(pod.Plus(claims, 1), int(set.Count)-live[set.Name])
			}
			uncreated = uncreated.Plus(s.resourceQuotas.AddedByClass(e.gang, set), int(set.Count))
		}
	}
	e.quotaUse = e.quotaUse.Plus(uncreated, 1)
	recharge(&e.uncreated, uncreated)
}
