// Package nodehealth keeps what has gone wrong on each node, and judges from that which nodes to prefer and which to set aside.
// It makes no API call and reads no clock.
//
// What a node itself shows, such as a lost heartbeat, only makes large gangs prefer other nodes. To be set aside, a node must fail
// jobs that run well elsewhere. Read node_signs.go and job_signs.go for the evidence, and then verdict.go.
package nodehealth

import (
	"math"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	day = 24 * time.Hour
	// An incident's weight has two parts. Most of it halves in days, as a node that has just been mended often fails again. The rest
	// halves in a month, as some nodes always fail more than others.
	shortHalfLife, longHalfLife, longWeight = 3 * day, 30 * day, 0.2
	forgottenAfter                          = 90 * day
	// sameFault is the time within which the signs that a node shows are taken for one fault.
	sameFault = 10 * time.Minute
	// maxIncidents bounds a record. No user's jobs get more than maxOfOneOwner of them.
	maxIncidents, maxOfOneOwner = 64, 16
)

// Note is an edit of one node's record. It may be applied twice without harm.
type Note struct {
	Node string
	// Apply is nil if the record only needs another look.
	Apply func(*v1.NodeRecordStatus)
}

// Risk sums the faded weights of the incidents that count against a node. A fresh incident weighs 1.
func Risk(record *v1.NodeRecordStatus, now time.Time) (risk float64) {
	var last time.Time
	for i := range record.Incidents {
		incident := &record.Incidents[i]
		if !Counts(incident) || (incident.Job == nil && incident.At.Sub(last) < sameFault) {
			continue
		}
		age := max(0, now.Sub(fadesFrom(incident)))
		risk += (1-longWeight)*math.Exp2(-float64(age)/float64(shortHalfLife)) + longWeight*math.Exp2(-float64(age)/float64(longHalfLife))
		last = incident.At.Time
	}
	return risk
}

// Counts reports whether an incident counts against its node. A job's failure counts only once the job has run well elsewhere.
func Counts(incident *v1.NodeIncident) bool {
	return incident.Job == nil || (incident.Job.RanElsewhere && incident.Job.OutweighedBy == "")
}

func fadesFrom(incident *v1.NodeIncident) time.Time {
	if incident.EndedAt != nil {
		return incident.EndedAt.Time
	}
	return incident.At.Time
}

// prune drops what has faded, what an admin has cleared, and the oldest of what is too much.
func prune(record *v1.NodeRecord, now time.Time) {
	status, horizon := &record.Status, now.Add(-forgottenAfter)
	if cleared := record.Spec.ClearedUntil; cleared != nil && cleared.After(horizon) {
		horizon = cleared.Time
	}
	if aside := status.SetAside; aside != nil && (!aside.Since.After(horizon) || now.Sub(aside.Until.Time) > evidenceWindow) {
		status.SetAside = nil
	}
	slices.SortStableFunc(status.Incidents, func(a, b v1.NodeIncident) int { return a.At.Compare(b.At.Time) })
	var kept []v1.NodeIncident
	ofOwner := map[v1.JobOwner]int{}
	for _, incident := range slices.Backward(status.Incidents) {
		if job := incident.Job; job != nil {
			if ofOwner[job.Owner]++; ofOwner[job.Owner] > maxOfOneOwner {
				continue
			}
		}
		if len(kept) < maxIncidents && fadesFrom(&incident).After(horizon) {
			kept = append(kept, incident)
		}
	}
	slices.Reverse(kept)
	status.Incidents = kept
}

// Latest returns the time of the last thing in a record. To clear the record is to forget all up to then.
func Latest(record *v1.NodeRecordStatus) (latest time.Time) {
	times := []time.Time{latest}
	for i := range record.Incidents {
		times = append(times, fadesFrom(&record.Incidents[i]))
	}
	if record.SetAside != nil {
		times = append(times, record.SetAside.Since.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// OwnerOf returns whose job a gang is.
func OwnerOf(gang *v1.Gang) v1.JobOwner {
	return v1.JobOwner{Namespace: gang.Namespace, Submitter: gang.Spec.Submitter}
}

func isPerson(owner v1.JobOwner) bool {
	return owner.Submitter != "" && gangs.UserIn(owner.Namespace, owner.Submitter).Namespace == ""
}

// related reports whether one person could be behind two owners. Whoever works in a namespace may act as its ServiceAccounts.
func related(a, b v1.JobOwner) bool {
	if isPerson(a) && isPerson(b) {
		return a.Submitter == b.Submitter
	}
	return a.Namespace == b.Namespace
}

// Concerns reports whether a node is set aside for an owner, or on trial.
func Concerns(aside *v1.SetAside, owner v1.JobOwner) bool {
	return aside != nil && (aside.OnlyFor == nil || related(*aside.OnlyFor, owner))
}

// IsSetAside reports whether a node is set aside now, for anybody.
func IsSetAside(record *v1.NodeRecordStatus, now time.Time) bool {
	return record.SetAside != nil && now.Before(record.SetAside.Until.Time)
}
