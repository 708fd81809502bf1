package nodehealth

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// maxSuccesses bounds the memory of how jobs fare.
const maxSuccesses = 10_000

// Records holds the stored record of each node that has one, and how the latest jobs that succeeded have fared. It is not safe for
// concurrent use.
type Records struct {
	ByNode    map[string]*v1.NodeRecord
	successes []success
}

// NewRecords returns an empty set of records.
func NewRecords() *Records { return &Records{ByNode: map[string]*v1.NodeRecord{}} }

// success is a job that has succeeded in the end.
type success struct {
	job        types.UID
	owner      v1.JobOwner
	admittedAt time.Time
	// failedOn is a node on which it had failed before, if any.
	failedOn string
}

// GangNotes returns what one change of a Gang says about nodes. before is nil for a Gang that is seen for the first time, and after is
// nil for one that is deleted.
func (r *Records) GangNotes(before, after *v1.Gang) (notes []Note) {
	if after == nil {
		return failureNotes(before, true)
	}
	if before == nil || gangs.Ended(after) != gangs.Ended(before) || !equality.Semantic.DeepEqual(before.Status.Memory.NodeFailures, after.Status.Memory.NodeFailures) {
		notes = failureNotes(after, gangs.Ended(after))
	}
	if hasSucceeded(after) && (before == nil || !hasSucceeded(before)) {
		notes = append(notes, r.noteSuccess(before, after)...)
	}
	return notes
}

func hasSucceeded(gang *v1.Gang) bool {
	stop := gang.Status.Memory.Stop
	return stop != nil && stop.Next == v1.GangSucceeded && gangs.LastAttempt(gang) != nil
}

// failureNotes enters each of a gang's failures in its node's record, and takes out those that were not the node's fault.
func failureNotes(gang *v1.Gang, isOver bool) (notes []Note) {
	for _, failure := range gang.Status.Memory.NodeFailures {
		job := v1.IncidentJob{UID: gang.Spec.Job.UID, Owner: OwnerOf(gang), UsedDevices: devicePodSets(gang) != nil, RanElsewhere: failure.Blame == v1.BlameNode}
		incident := v1.NodeIncident{Kind: v1.IncidentFailedFirst, At: failure.At, Message: failure.Message}
		if failure.Rejected {
			incident.Kind = v1.IncidentPodRejected
		}
		notes = append(notes, Note{failure.Node, func(record *v1.NodeRecordStatus) {
			at := slices.IndexFunc(record.Incidents, func(known v1.NodeIncident) bool { return known.Job != nil && known.Job.UID == job.UID })
			withdrawn := !job.RanElsewhere && (isOver || failure.Blame != "")
			switch incident.Job = new(job); {
			case at >= 0 && record.Incidents[at].Job.RanElsewhere:
			case at >= 0 && withdrawn:
				record.Incidents = slices.Delete(record.Incidents, at, at+1)
			case at >= 0:
				incident.Job.OutweighedBy = record.Incidents[at].Job.OutweighedBy
				record.Incidents[at] = incident
			case !withdrawn:
				record.Incidents = append(record.Incidents, incident)
			}
		}})
	}
	return notes
}

// devicePodSets names the pod sets that use devices.
func devicePodSets(gang *v1.Gang) (names []string) {
	for _, group := range quota.GroupByDevices(gang.Spec.PodSets) {
		if len(group.Devices) > 0 {
			names = append(names, group.PodSets...)
		}
	}
	return names
}

// noteSuccess speaks for the nodes that a gang has succeeded on. It may also be the comparison that a suspect node was waiting for.
func (r *Records) noteSuccess(before, after *v1.Gang) (notes []Note) {
	done := success{job: after.Spec.Job.UID, owner: OwnerOf(after), admittedAt: gangs.LastAttempt(after).AdmittedAt.Time}
	if failures := after.Status.Memory.NodeFailures; len(failures) > 0 {
		done.failedOn = failures[0].Node
	}
	r.successes = append(r.successes[max(0, len(r.successes)+1-maxSuccesses):], done)
	if len(r.ByNode) == 0 {
		return nil
	}
	ranOn, usedDevicesOn := sets.New[string](), sets.New[string]()
	if before != nil {
		withDevices := devicePodSets(before)
		for _, assignment := range gangs.Assignments(before.Status.Placement) {
			if ranOn.Insert(assignment.Node); slices.Contains(withDevices, assignment.PodSet) {
				usedDevicesOn.Insert(assignment.Node)
			}
		}
	}
	for node, record := range r.ByNode {
		if ranOn.Has(node) {
			notes = append(notes, Note{node, func(record *v1.NodeRecordStatus) { outweigh(record, done, usedDevicesOn.Has(node)) }})
		} else if len(strikesOf(&record.Status, done.admittedAt)) >= minStrikes {
			notes = append(notes, Note{Node: node})
		}
	}
	return notes
}

// outweigh sets a success against the oldest failure that came before it. On trial, one success outweighs them all.
// A job that uses no device says nothing about a node's devices.
func outweigh(record *v1.NodeRecordStatus, done success, usedDevices bool) {
	if slices.ContainsFunc(record.Incidents, func(known v1.NodeIncident) bool { return known.Job != nil && known.Job.OutweighedBy == done.job }) {
		return
	}
	onTrial := record.SetAside != nil && !IsSetAside(record, done.admittedAt)
	for _, incident := range record.Incidents {
		if job := incident.Job; job != nil && job.OutweighedBy == "" && job.UID != done.job && incident.At.Time.Before(done.admittedAt) && (usedDevices || !job.UsedDevices) {
			if job.OutweighedBy = done.job; !onTrial {
				return
			}
		}
	}
}
