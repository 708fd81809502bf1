package gang

import (
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Action is what the planner has decided to do with a gang.
type Action int

// The planner's actions.
const (
	// Undecided is the action of the zero Decision.
	Undecided Action = iota
	// Wait keeps a gang in line, and gives the reason.
	Wait
	// Admit gives a waiting gang its placement.
	Admit
	// Evict stops a gang to make room for another.
	Evict
	// Replan gives an admitted gang a new placement.
	Replan
	// Unplaceable says that an admitted gang needs a new placement, and that the planner found none.
	Unplaceable
	// Resize gives an elastic gang that is admitted more assignments, or fewer.
	Resize
)

// Decision is what the planner has decided about one gang. The state machine writes it into the Gang.
type Decision struct {
	Action  Action
	Reason  v1.Reason
	Message string
	// Placement is where the gang's members are to run. With Wait, it is the room that is reserved while the gang's victims stop.
	Placement *v1.Placement
	// Flavors maps each pod set that has a flavor to that flavor. It is set with an attempt's first placement, and with a reservation.
	Flavors map[string]string
	// Unplaced is set with Replan. It names the pod sets that keep their quota, and get nodes only once their pods exist.
	Unplaced []string
	// Outlook is set with Wait.
	Outlook v1.Outlook
	// Passed is set with an attempt's first placement. It lists the blocked gangs that this gang is backfilled ahead of.
	Passed []v1.Passing
	// Compulsory is set with Evict. It says that the planner chose the gang while knowing that the gang can't resume.
	Compulsory bool
	// Shed is set with Resize. It holds the member key of each pod that is to be deleted.
	Shed []string
	// Awaited is set with Admit and Resize. It is how many more pods an elastic gang is to create for an autoscaler to see.
	Awaited int32
	// RefusedBy is set with Unplaceable. It names the nodes that refused members although the plan had room on those nodes.
	RefusedBy []string

	// These fields identify the version of the Gang that the decision was made for.
	uid               types.UID
	generation        int64
	attempt, revision int32
}

// On returns a copy of the decision that is tied to this version of the Gang. See [Decision.AppliesTo].
func (d Decision) On(gang *v1.Gang) Decision {
	d.uid, d.generation, d.attempt = gang.UID, gang.Generation, gang.Status.Attempts
	if gang.Status.Placement != nil {
		d.revision = gang.Status.Placement.Revision
	}
	return d
}

// Attempts returns the gang's number of attempts at the time of the decision.
func (d Decision) Attempts() int32 { return d.attempt }

// AppliesTo reports whether the decision holds for a version of the Gang.
//
// Any change to a waiting gang voids the decision. So the planner can take back the room that it has offered as soon as it sees a
// change, without waiting for the state machine to confirm.
func (d Decision) AppliesTo(gang *v1.Gang) bool {
	current := Decision{}.On(gang)
	switch d.Action {
	case Wait, Admit:
		return d.uid == current.uid && d.generation == current.generation
	case Evict:
		return d.uid == current.uid && d.attempt == current.attempt
	case Resize: // It may build on a decision that has been stored since, and then overtakes it.
		return d.uid == current.uid && d.attempt == current.attempt && d.Placement.Revision > current.revision
	case Replan, Unplaceable:
		return d.uid == current.uid && d.attempt == current.attempt && d.revision == current.revision
	default:
		return false
	}
}
