package usage

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
)

// copyInterval is the least time between two writes of a copy, on which nothing depends.
const copyInterval = 10 * time.Second

// store is what the accountant knows of one namespace's stored records.
type store struct {
	// newest is nil if there is none. uncopied says that its copy is behind.
	newest   *v1.ClusterUsageRecord
	uncopied bool
	copiedAt time.Time
	// doubtful is a batch whose write has failed, and so may or may not be stored.
	doubtful *batch
}

func (a *Accountant) storeOf(namespace string) *store {
	if a.stores[namespace] == nil {
		a.stores[namespace] = &store{}
	}
	return a.stores[namespace]
}

// record stores a namespace's use up to a moment ago.
func (a *Accountant) record(ctx context.Context, namespace string) error {
	s := a.storeOf(namespace)
	if err := a.resolveDoubt(ctx, s); err != nil {
		return err
	}
	next := a.books.batchUntil(namespace, a.Clock.Now().Add(-settling).Truncate(time.Second))
	switch {
	case !next.until.After(next.from):
		a.work.AddAfter(namespace, afterEnd)
	case len(next.ledger) == 0:
		a.books.settle(next, false)
	default:
		record := a.extend(s.newest, next)
		if err := a.write(ctx, record); err != nil {
			s.doubtful = next
			return err
		}
		last, uncopied := s.newest, s.uncopied
		s.newest, s.uncopied = record, true
		if a.books.settle(next, true); uncopied && last.Name != record.Name {
			if err := a.copyToNamespace(ctx, last); err != nil {
				a.work.AddRateLimited(everyNamespace)
				return err
			}
		}
	}
	return a.updateCopy(ctx, s)
}

func (a *Accountant) updateCopy(ctx context.Context, s *store) error {
	if !s.uncopied {
		return nil
	}
	if wait := copyInterval - a.Clock.Since(s.copiedAt); wait > 0 {
		a.work.AddAfter(s.newest.Usage.Namespace, wait)
		return nil
	}
	if err := a.copyToNamespace(ctx, s.newest); err != nil {
		return err
	}
	s.uncopied, s.copiedAt = false, a.Clock.Now()
	return nil
}

// resolveDoubt finds out how far the records reach after a failed write.
func (a *Accountant) resolveDoubt(ctx context.Context, s *store) error {
	sent := s.doubtful
	if sent == nil {
		return nil
	}
	records, err := a.list(ctx, client.MatchingFields{"usage.namespace": sent.namespace})
	if err != nil {
		return err
	}
	*s = store{}
	if current, _ := split(records); len(current) > 0 {
		s.newest, s.uncopied = current[len(current)-1], true
		switch until := s.newest.Usage.Until.Time; {
		case until.Equal(sent.until):
			a.books.settle(sent, true)
		case until.After(sent.from): // An earlier write has arrived late.
			a.books.settle(a.books.batchUntil(sent.namespace, until), true)
		}
	}
	return nil
}

// extend returns the record that adds a batch to a namespace's newest record, or that follows it.
func (a *Accountant) extend(newest *v1.ClusterUsageRecord, next *batch) *v1.ClusterUsageRecord {
	// Two writers that begin a record at the same point give it the same name, so only one succeeds.
	record := &v1.ClusterUsageRecord{
		ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("%s.%d", next.namespace, next.from.Unix())},
		Usage:      v1.Usage{Namespace: next.namespace, From: metav1.NewTime(next.from)},
	}
	record.NamespaceUID = a.uidOf(next.namespace)
	sums := accounting.Ledger{}
	sums.AddRecord(&v1.Usage{Namespace: next.namespace, Rows: next.ledger.Rows()})
	if newest != nil && (record.NamespaceUID == "" || record.NamespaceUID == newest.NamespaceUID) && accounting.Continues(&newest.Usage, next.until) {
		record = newest.DeepCopy()
		sums.AddRecord(&newest.Usage)
	}
	record.Usage.Until, record.Usage.Rows = metav1.NewTime(next.until), sums.Rows()
	return record
}

// uidOf returns a namespace's UID, or "" if it is gone.
func (a *Accountant) uidOf(name string) types.UID {
	if namespace, err := a.Namespaces.Get(name); err == nil {
		return namespace.UID
	}
	return ""
}

func (a *Accountant) write(ctx context.Context, record *v1.ClusterUsageRecord) error {
	if record.ResourceVersion == "" {
		return a.live.Create(ctx, record)
	}
	return a.live.Update(ctx, record)
}

// copyToNamespace lets those who may view a namespace read its record. The garbage collector deletes the copy with the record.
func (a *Accountant) copyToNamespace(ctx context.Context, record *v1.ClusterUsageRecord) error {
	if record.NamespaceUID == "" || record.NamespaceUID != a.uidOf(record.Usage.Namespace) {
		return nil
	}
	copied := &v1.UsageRecord{
		TypeMeta: metav1.TypeMeta{APIVersion: v1.GroupVersion.String(), Kind: "UsageRecord"},
		ObjectMeta: metav1.ObjectMeta{Namespace: record.Usage.Namespace, Name: record.Name, OwnerReferences: []metav1.OwnerReference{
			{APIVersion: v1.GroupVersion.String(), Kind: "ClusterUsageRecord", Name: record.Name, UID: record.UID},
		}},
		Usage: record.Usage,
	}
	applied, err := json.Marshal(copied)
	if err == nil {
		err = a.live.Patch(ctx, copied, client.RawPatch(types.ApplyPatchType, applied), client.ForceOwnership)
	}
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// list returns records in the order of accounting.ByTime.
func (a *Accountant) list(ctx context.Context, options ...client.ListOption) (records []*v1.ClusterUsageRecord, _ error) {
	var list v1.ClusterUsageRecordList
	err := a.live.List(ctx, &list, options...)
	for i := range list.Items {
		records = append(records, list.Items[i].DeepCopy()) // A record that is kept must not keep the whole list.
	}
	slices.SortFunc(records, func(a, b *v1.ClusterUsageRecord) int { return accounting.ByTime(&a.Usage, &b.Usage) })
	return records, err
}

func byNamespace(records []*v1.ClusterUsageRecord) map[string][]*v1.ClusterUsageRecord {
	grouped := map[string][]*v1.ClusterUsageRecord{}
	for _, record := range records {
		grouped[record.Usage.Namespace] = append(grouped[record.Usage.Namespace], record)
	}
	return grouped
}

// split tells the current records of a sorted list from those that have been rolled up into another.
func split(records []*v1.ClusterUsageRecord) (current, covered []*v1.ClusterUsageRecord) {
	for _, record := range records {
		if last := len(current) - 1; last >= 0 && accounting.Covers(&current[last].Usage, &record.Usage) {
			covered = append(covered, record)
		} else {
			current = append(current, record)
		}
	}
	return current, covered
}
