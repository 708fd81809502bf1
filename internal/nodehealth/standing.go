package nodehealth

import (
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// State is what a node's record means for the gangs that might run there.
type State string

// The states, from the best to the worst.
const (
	// Trusted is for a node whose record only orders it among others.
	Trusted State = ""
	// OnTrial is for a node that was set aside. Small gangs try it, and the others use it last.
	OnTrial State = "OnTrial"
	// Suspect is for a node that every gang uses last, until it is set aside or a job succeeds on it.
	Suspect  State = "Suspect"
	SetAside State = "SetAside"
)

// StateOf returns a node's state.
func StateOf(record *v1.NodeRecordStatus, now time.Time) State {
	open := slices.DeleteFunc(slices.Clone(record.Incidents), func(incident v1.NodeIncident) bool {
		return incident.Job == nil || incident.Job.OutweighedBy != "" || !isRecent(record, &incident, now)
	})
	switch aside := record.SetAside; {
	case IsSetAside(record, now):
		return SetAside
	case aside != nil && (len(open) == 0 || open[len(open)-1].At.Before(&aside.Until)):
		return OnTrial
	// The last job need not have run elsewhere yet. The next one should not walk onto the node meanwhile.
	case aside != nil, len(open) >= minStrikes && len(strikesOf(record, now)) >= minStrikes-1:
		return Suspect
	default:
		return Trusted
	}
}

// Scope words for whom a node is set aside, as in "set aside for alice". It is empty if that is for everybody.
func Scope(aside *v1.SetAside) string {
	switch owner := aside.OnlyFor; {
	case owner == nil:
		return ""
	case isPerson(*owner):
		return " for " + owner.Submitter
	default:
		return " for namespace " + owner.Namespace
	}
}
