package resourcequota

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// GrantedClass returns the PriorityClass that a gang has in place of its pods' own, or "".
func GrantedClass(gang *v1.Gang) string {
	switch change := gang.Status.PriorityChange; {
	case change == nil:
		return ""
	case change.Refusal == "":
		return change.ClassName
	case gang.Spec.PriorityClassName != change.Own.ClassName: // It has kept the class that it was given before.
		return gang.Spec.PriorityClassName
	default:
		return ""
	}
}

// ExcessWithClass returns the limit that a gang would pass if its pods had its granted class, or nil. others are the other gangs of the
// namespace. No quota's status counts their granted classes, as their pods keep their own.
func ExcessWithClass(objects []corev1.ResourceQuota, gang *v1.Gang, others []*v1.Gang) *quota.Excess {
	q := New(nil)
	for i := range objects {
		q.Set(&objects[i])
		q.byNamespace[objects[i].Namespace][objects[i].Name].used = objects[i].Status.Used
	}
	atFullSize := func(gang *v1.Gang) (added Use) {
		for _, set := range gang.Spec.PodSets {
			if set.Elastic != nil {
				set.Count = set.Elastic.Max
			}
			added = added.Plus(q.AddedByClass(gang, set), int(set.Count))
		}
		return added
	}
	for _, other := range others {
		atFullSize(other).Charge()
	}
	return atFullSize(gang).Excess()
}

// AddedByClass returns one member's use of the quotas that only its gang's granted class matches.
func (q *Quotas) AddedByClass(gang *v1.Gang, set v1.PodSet) Use {
	class := GrantedClass(gang)
	if class == "" {
		return nil
	}
	traits := ptr.Deref(set.Quota, v1.QuotaTraits{PriorityClassName: gang.Status.PriorityChange.Own.ClassName})
	set.Quota, set.Claims = &traits, nil
	before, _ := q.OfMember(gang.Namespace, set)
	traits.PriorityClassName = class
	added, _ := q.OfMember(gang.Namespace, set)
	for t := range before {
		delete(added, t)
	}
	return added
}
