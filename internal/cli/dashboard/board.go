package dashboard

import (
	"context"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Feed holds the objects of one kind, and is kept up to date.
type Feed interface {
	List() []any
	// Trouble returns the error that keeps the feed from being up to date, or nil.
	Trouble() error
}

// Board is what the page shows.
type Board struct {
	// Namespace is the namespace whose jobs are shown. It is empty for all namespaces.
	Namespace string
	// Gangs has the Gangs of that namespace or, if SeesAllGangs is set, of the whole cluster.
	Gangs        Feed
	SeesAllGangs bool
	// Each of these is nil if the user may not read its kind. Pods has the pods that have a node and have not ended.
	Queues, Flavors, Nodes, Slices, Claims, Pods, Records, Reservations Feed

	// Leases reads the manager's lease from the API server. It returns none if that can't be known.
	Leases func(context.Context) ([]coordinationv1.Lease, error)
	Usage  func(context.Context) ([]*v1.Usage, error)
	Now    func() time.Time

	pulse pulse
}

func listOf(feed Feed) []any {
	if feed == nil {
		return nil
	}
	return feed.List()
}

// items returns shallow copies of a feed's objects.
func items[T any](feed Feed) []T {
	all := listOf(feed)
	typed := make([]T, len(all))
	for i, item := range all {
		typed[i] = *item.(*T)
	}
	return typed
}
