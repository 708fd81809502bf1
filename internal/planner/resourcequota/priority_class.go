package resourcequota

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// ExcessWithClass returns the limit that a gang would pass if its pods had the PriorityClass of its status.priorityChange, or nil.
// granted are the other gangs of the namespace whose classes were changed. No quota's status counts those, as their pods keep their
// own classes.
func ExcessWithClass(objects []corev1.ResourceQuota, gang *v1.Gang, granted []*v1.Gang) *quota.Excess {
	q := New(nil)
	for i := range objects {
		q.Set(&objects[i])
		q.byNamespace[objects[i].Namespace][objects[i].Name].used = objects[i].Status.Used
	}
	for _, other := range granted {
		q.addedByClass(other).Charge()
	}
	return q.addedByClass(gang).Excess()
}

// addedByClass returns a gang's use of the quotas that only its new class matches.
func (q *Quotas) addedByClass(gang *v1.Gang) (added Use) {
	change := gang.Status.PriorityChange
	for _, set := range gang.Spec.PodSets {
		traits := ptr.Deref(set.Quota, v1.QuotaTraits{PriorityClassName: change.Own.ClassName})
		set.Quota, set.Claims = &traits, nil
		before, _ := q.OfMember(gang.Namespace, set)
		traits.PriorityClassName = change.ClassName
		after, _ := q.OfMember(gang.Namespace, set)
		for t := range before {
			delete(after, t)
		}
		if set.Elastic != nil {
			set.Count = set.Elastic.Max
		}
		added = added.Plus(after, int(set.Count))
	}
	return added
}
