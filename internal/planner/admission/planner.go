// Package admission decides which waiting gangs start, on which nodes, and which running gangs make room for them.
//
// A Planner keeps a snapshot of the cluster and runs cycles over it. A Loop feeds the Planner from watches.
// Read cycle.go first, and then decide.go.
package admission

import (
	"context"
	"time"

	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
)

// Planner is told of each change to the cluster, and decides when it is asked to. It is not safe for concurrent use.
type Planner struct {
	*snapshot
	forecaster forecaster
	reporter   reporter
}

// NewPlanner returns a planner that knows of nothing. The options give the filter plugins their listers.
func NewPlanner(ctx context.Context, decisions *Decisions, options ...frameworkruntime.Option) (*Planner, error) {
	snapshot, err := newSnapshot(ctx, decisions, options)
	return &Planner{snapshot: snapshot, reporter: newReporter()}, err
}

// Changed reports whether the cluster has changed in a way that could alter a decision.
func (p *Planner) Changed() bool { return p.changed }

// Decide posts a decision for every gang that needs one. It returns when to decide again if nothing changes, or zero for never.
func (p *Planner) Decide(ctx context.Context, now time.Time) (wake time.Time) {
	return p.runCycle(ctx, now).clock.Wake
}
