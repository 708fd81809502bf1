// Package admission decides which waiting gangs start, on which nodes, and which running gangs make room for them.
//
// A Planner keeps a snapshot of the cluster and runs cycles over it. A Loop feeds the Planner from watches.
// Read cycle.go first, and then decide.go.
package admission

import (
	"context"
	"errors"
	"time"

	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
)

// Planner is told of each change to the cluster, and decides when it is asked to. It is not safe for concurrent use.
type Planner struct {
	*snapshot
	outlooks outlooks
	rounds   rounds
	workers  workers
	// waiters is the last cycle's list of waiting gangs. The next cycle writes over it, as a long one takes megabytes.
	waiters []waiter
	// drafted says that a Task has finished since the last cycle. That changes nothing in the cluster.
	drafted bool
}

// NewPlanner returns a planner that knows of nothing but past use. The options give the filter plugins their listers.
func NewPlanner(ctx context.Context, decisions *Decisions, history *accounting.History, options ...frameworkruntime.Option) (*Planner, error) {
	newClusters := func() (clusters, error) {
		cluster, clusterErr := placement.NewCluster(ctx, options...)
		empty, emptyErr := placement.NewCluster(ctx, options...)
		return clusters{cluster, empty}, errors.Join(clusterErr, emptyErr)
	}
	own, err := newClusters()
	if err != nil {
		return nil, err
	}
	p := newPlanner(own, decisions)
	p.workers.newClusters, p.history = newClusters, history
	return p, nil
}

func newPlanner(on clusters, decisions *Decisions) *Planner {
	return &Planner{snapshot: newSnapshot(on, decisions), outlooks: newLiveOutlooks(), rounds: rounds{}, workers: workers{busy: map[string]*Task{}}}
}

// Changed reports whether the cluster has changed in a way that could alter a decision.
func (p *Planner) Changed() bool { return p.changed || p.drafted }

// Decide posts a decision for every gang that needs one. It returns when to decide again if nothing changes, or zero for never.
// Call Tasks afterwards.
func (p *Planner) Decide(ctx context.Context, now time.Time) (wake time.Time) {
	return p.runCycle(ctx, now).clock.Wake
}
