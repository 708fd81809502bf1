package usage

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
)

// tidy deletes the records that have expired, rolls up the old ones, and mends the copies.
func (a *Accountant) tidy(ctx context.Context) error {
	a.History.Compact(a.Clock.Now())
	var copies v1.UsageRecordList
	all, err := a.list(ctx)
	if err := errors.Join(err, a.live.List(ctx, &copies)); err != nil {
		return err
	}
	copied := map[string]*v1.Usage{}
	for i := range copies.Items {
		copied[copies.Items[i].Name] = &copies.Items[i].Usage
	}
	var failures []error
	for namespace, records := range byNamespace(all) {
		kept, err := a.rollUp(ctx, records)
		for _, record := range kept {
			if !equality.Semantic.DeepEqual(copied[record.Name], &record.Usage) {
				err = errors.Join(err, a.copyToNamespace(ctx, record))
			}
		}
		if s := a.storeOf(namespace); s.newest != nil && s.newest.Usage.Until.Time.Before(accounting.RolledUpBefore(a.Clock.Now())) {
			s.newest, s.uncopied = nil, false // It may have changed, and no later use would go into it.
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// rollUp tidies one namespace's records, and returns those that are left. A rolled-up record is stored before those that it covers
// are deleted, and readers leave those out meanwhile.
func (a *Accountant) rollUp(ctx context.Context, records []*v1.ClusterUsageRecord) (kept []*v1.ClusterUsageRecord, _ error) {
	now := a.Clock.Now()
	current, obsolete := split(records)
	var old []*v1.Usage
	for _, record := range current {
		if until := record.Usage.Until.Time; until.Before(accounting.ExpiredBefore(now)) {
			obsolete, current = append(obsolete, record), current[1:]
		} else if until.Before(accounting.RolledUpBefore(now)) {
			old = append(old, &record.Usage)
		}
	}
	for len(old) > 0 {
		first := current[0]
		rolled, covered := accounting.RollUp(old)
		if !equality.Semantic.DeepEqual(rolled, first.Usage) {
			if slices.ContainsFunc(current[:covered], func(other *v1.ClusterUsageRecord) bool { return other.NamespaceUID != first.NamespaceUID }) {
				first.NamespaceUID = "" // The namespace changed hands in that month.
			}
			first.Usage = rolled
			if err := a.write(ctx, first); err != nil {
				return nil, err
			}
		}
		kept, obsolete = append(kept, first), append(obsolete, current[1:covered]...)
		old, current = old[covered:], current[covered:]
	}
	var failures []error
	for _, record := range obsolete {
		failures = append(failures, client.IgnoreNotFound(a.live.Delete(ctx, record, client.Preconditions{UID: &record.UID})))
	}
	return append(kept, current...), errors.Join(failures...)
}
