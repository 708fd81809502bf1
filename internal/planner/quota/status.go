package quota

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Status returns the status of a Queue that has the given gangs in and below it. unusable says why one of its flavors can't be used, or is empty.
func Status(queue *v1.Queue, policy *Policy, members []*v1.Gang, spendings []accounting.Spending, unusable string, now time.Time) v1.QueueStatus {
	status := v1.QueueStatus{
		Conditions: slices.Clone(queue.Status.Conditions), UsageHalfLifeSeconds: new(int32(policy.UsageHalfLife / time.Second)),
		MaxPriority: policy.MaxPriority, Capacity: policy.Capacity, Preemption: policy.Preemption, Backfill: policy.Backfill, Lifecycle: policy.Lifecycle,
	}
	used := Amounts{}
	for _, gang := range members {
		used.include(Recorded(gang))
		if gangs.HoldsRoom(gang) {
			status.Admitted++
		} else if gangs.Waiting(gang) {
			status.Waiting++
		}
	}
	status.Usage, status.Flavors = used.Of(AnyFlavor), used.byFlavor(policy.Flavors)
	if policy.Budget != nil {
		status.Budget = &v1.BudgetStatus{SpentPercent: spendings[0].Percent(), PeriodEnds: metav1.NewTime(spendings[0].PeriodEnds)}
	}

	condition := metav1.Condition{
		Type: v1.QueueAdmitting, Status: metav1.ConditionFalse,
		ObservedGeneration: queue.Generation, LastTransitionTime: metav1.NewTime(now),
	}
	switch spent := slices.IndexFunc(spendings, accounting.Spending.Spent); {
	case policy.Fault != nil:
		condition.Reason, condition.Message = "Invalid", phrase.Clip(policy.Fault.Error())
	case policy.PausedBy != "":
		condition.Reason, condition.Message = "Paused", "queue "+policy.PausedBy+" is paused"
	case spent >= 0:
		condition.Reason, condition.Message = string(v1.ReasonBudgetSpent), phrase.Clip(spendings[spent].Explain())
	default:
		condition.Status, condition.Reason = metav1.ConditionTrue, "Open"
	}
	meta.SetStatusCondition(&status.Conditions, condition)

	for _, warning := range []struct{ kind, reason, message string }{
		{v1.QueueOverpromised, "GuaranteesExceedParent", policy.Overpromise}, {v1.QueueFlavorUnusable, "MissingOrInvalid", unusable},
	} {
		if warning.message == "" {
			meta.RemoveStatusCondition(&status.Conditions, warning.kind)
			continue
		}
		condition.Type, condition.Status, condition.Reason, condition.Message = warning.kind, metav1.ConditionTrue, warning.reason, phrase.Clip(warning.message)
		meta.SetStatusCondition(&status.Conditions, condition)
	}
	return status
}

// include adds other amounts in place, and keeps an entry that is zero.
func (a Amounts) include(other Amounts) {
	for key, amount := range other {
		sum := a[key].DeepCopy()
		sum.Add(amount)
		a[key] = sum
	}
}

// byFlavor lists the amounts of the given flavors in their order, and then those of any others by name.
func (a Amounts) byFlavor(order []string) (usage []v1.FlavorUsage) {
	others := sets.New[string]()
	for key := range a {
		others.Insert(string(key.Flavor))
	}
	for _, name := range slices.Concat(order, sets.List(others.Delete(order...).Delete(string(AnyFlavor)))) {
		usage = append(usage, v1.FlavorUsage{Name: name, Usage: a.Of(Flavor(name))})
	}
	return usage
}

// FlavorRow is a Queue's bounds on one flavor, with its usage.
type FlavorRow struct {
	v1.FlavorQuota
	Usage corev1.ResourceList
}

// FlavorsOf joins the flavors of a Queue's spec with those of its status.
func FlavorsOf(queue *v1.Queue) (rows []FlavorRow) {
	for _, flavor := range queue.Spec.Flavors {
		rows = append(rows, FlavorRow{FlavorQuota: flavor})
	}
	for _, used := range queue.Status.Flavors {
		at := slices.IndexFunc(rows, func(row FlavorRow) bool { return row.Name == used.Name })
		if at < 0 {
			at, rows = len(rows), append(rows, FlavorRow{FlavorQuota: v1.FlavorQuota{Name: used.Name}})
		}
		rows[at].Usage = used.Usage
	}
	return rows
}
