package gang

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// readReservations finds the NodeReservation that will stop a gang's members first.
func (r *Reconciler) readReservations(ctx context.Context, v *view) error {
	var list v1.NodeReservationList
	if err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	if v.windows = nodereservation.Upcoming(list.Items, v.seen.Now); len(v.windows) > 0 {
		v.seen.Reservation = r.firstReservation(v, nodereservation.NodesOf(v.seen.Members))
	}
	return nil
}

func (r *Reconciler) firstReservation(v *view, nodes sets.Set[string]) *lifecycle.Reservation {
	return nodereservation.First(v.windows, v.gang, nodes, func(name string) (labels.Set, bool) {
		node, err := r.nodes.Get(name)
		if err != nil {
			return nil, false
		}
		return node.Labels, true
	})
}

// reservedNow returns the name of a NodeReservation that would stop a member on a node at once, or "".
func (r *Reconciler) reservedNow(v *view, node string) string {
	if len(v.windows) == 0 {
		return ""
	}
	if first := r.firstReservation(v, sets.New(node)); first != nil && first.Start.Sub(v.seen.Now) <= gangs.TimeToStop(v.gang) {
		return first.Name
	}
	return ""
}
