package nodehealth

import (
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

const (
	// A node is set aside for minStrikes jobs that have failed on it within evidenceWindow, once minControls later jobs have not failed.
	minStrikes, minControls = 3, 2
	evidenceWindow          = 7 * day
	// byChance is the most that the strikes' probability may be, at the rate at which the same users' jobs fail anyway.
	byChance = 1e-6
	// The first time aside doubles with each trial that the node fails.
	firstTimeAside, longestTimeAside = 4 * time.Hour, 7 * day
	// A pool may have one node set aside, or one in every oneNodeIn.
	oneNodeIn = 20
	// suspectPoll is how often a node is judged again that would be set aside but for its pool.
	suspectPoll = 10 * time.Minute
)

// Cluster lists the nodes, and the selector of each pool of them. It is called only when a node is about to be set aside.
type Cluster func() (nodes []*corev1.Node, pools []labels.Selector)

// Review applies notes to a node's record, and judges the node. It returns the record to store, or nil if there is to be none, and
// when to review it again.
func (r *Records) Review(node string, notes []Note, cluster Cluster, now time.Time) (record *v1.NodeRecord, again time.Time) {
	if record = r.ByNode[node].DeepCopy(); record == nil {
		record = &v1.NodeRecord{ObjectMeta: metav1.ObjectMeta{Name: node}}
	}
	for _, note := range notes {
		if note.Apply != nil {
			note.Apply(&record.Status)
		}
	}
	prune(record, now)
	// A cleared record stays, as the Gangs that still exist would tell the next manager the same again.
	if cleared := record.Spec.ClearedUntil; record.Status.Incidents == nil && (cleared == nil || now.Sub(cleared.Time) > forgottenAfter) {
		return nil, time.Time{}
	}
	if held := r.judge(record, cluster, now); held {
		return record, now.Add(suspectPoll)
	}
	return record, now.Add(day)
}

// judge sets a node aside, or ends that. It reports whether only the share of a pool keeps the node from being set aside.
func (r *Records) judge(record *v1.NodeRecord, cluster Cluster, now time.Time) (held bool) {
	status, last := &record.Status, record.Status.SetAside
	strikes := strikesOf(status, now)
	next := &v1.SetAside{Since: metav1.NewTime(now.Truncate(time.Second)), Number: 1}
	switch {
	case last != nil && (len(strikes) == 0 || (IsSetAside(status, now) && last.Number == 1 && len(strikes) < minStrikes)):
		status.SetAside = nil
		return false
	case IsSetAside(status, now):
		if next.Since, next.Number = last.Since, last.Number; last.OnlyFor == nil || len(witnessesOf(strikes)) == 1 {
			return false
		}
	case last != nil:
		if next.Number = last.Number + 1; strikes[len(strikes)-1].At.Before(&last.Until) {
			return false
		}
	case len(strikes) < minStrikes || !r.standsOut(strikes):
		return false
	}
	witnesses := witnessesOf(strikes)
	if len(witnesses) == 1 {
		next.OnlyFor = &witnesses[0]
	}
	if !r.poolsAllow(record.Name, next.OnlyFor, cluster, now) {
		return true
	}
	next.Until = metav1.NewTime(next.Since.Add(timing.Doubled(firstTimeAside, next.Number, longestTimeAside)))
	next.Message = phrase.Clip(fmt.Sprintf("%s of %s failed on it first and then ran well elsewhere; the latest: %s",
		phrase.Count(len(strikes), "job"), phrase.Count(len(witnesses), "user"), strikes[len(strikes)-1].Message))
	status.SetAside = next
	return false
}

// strikesOf returns the recent failures of jobs that count against a node, oldest first.
func strikesOf(record *v1.NodeRecordStatus, now time.Time) (strikes []*v1.NodeIncident) {
	for i := range record.Incidents {
		if incident := &record.Incidents[i]; incident.Job != nil && Counts(incident) && isRecent(record, incident, now) {
			strikes = append(strikes, incident)
		}
	}
	return strikes
}

// isRecent reports whether an incident is still evidence. None lapses while the node is set aside or on trial.
func isRecent(record *v1.NodeRecordStatus, incident *v1.NodeIncident, now time.Time) bool {
	if record.SetAside != nil {
		now = record.SetAside.Since.Time
	}
	return now.Sub(incident.At.Time) <= evidenceWindow
}

// witnessesOf returns owners of the strikes, no two of which are related.
func witnessesOf(strikes []*v1.NodeIncident) (witnesses []v1.JobOwner) {
	// A person comes first, who may be behind the ServiceAccounts of several namespaces.
	for _, people := range []bool{true, false} {
		for _, strike := range strikes {
			owner := strike.Job.Owner
			if isPerson(owner) == people && !slices.ContainsFunc(witnesses, func(known v1.JobOwner) bool { return related(known, owner) }) &&
				(people || !slices.ContainsFunc(strikes, func(other *v1.NodeIncident) bool { return isPerson(other.Job.Owner) && related(other.Job.Owner, owner) })) {
				witnesses = append(witnesses, owner)
			}
		}
	}
	return witnesses
}

// standsOut compares a node with how the same users' jobs fare on other nodes. Jobs that fail once wherever they start would
// otherwise condemn the node that packs best. If every strike needed has another owner, anybody's jobs will do for the comparison.
func (r *Records) standsOut(strikes []*v1.NodeIncident) bool {
	anybody, lastStrike := len(witnessesOf(strikes)) >= minStrikes, strikes[len(strikes)-1].At.Time
	var jobs, failed, controls float64
	for _, done := range r.successes {
		isStrike := slices.ContainsFunc(strikes, func(strike *v1.NodeIncident) bool { return strike.Job.UID == done.job })
		compares := anybody || slices.ContainsFunc(strikes, func(strike *v1.NodeIncident) bool { return related(strike.Job.Owner, done.owner) })
		if other := r.ByNode[done.failedOn]; isStrike || !compares || lastStrike.Sub(done.admittedAt) > evidenceWindow || (other != nil && other.Status.SetAside != nil) {
			continue
		}
		if jobs++; done.failedOn != "" {
			failed++
		} else if done.admittedAt.After(strikes[minStrikes-1].At.Time) {
			controls++
		}
	}
	return controls >= minControls && math.Pow(failed/jobs, float64(len(strikes))) <= byChance
}

// poolsAllow reports whether each pool of a node can spare it. What is set aside for one user takes nothing of another's share.
func (r *Records) poolsAllow(name string, onlyFor *v1.JobOwner, cluster Cluster, now time.Time) bool {
	nodes, pools := cluster()
	at := slices.IndexFunc(nodes, func(node *corev1.Node) bool { return node.Name == name })
	return at >= 0 && !slices.ContainsFunc(append(pools, labels.Everything()), func(pool labels.Selector) bool {
		if !pool.Matches(labels.Set(nodes[at].Labels)) {
			return false
		}
		size, aside := 0, 1
		for _, node := range nodes {
			if !pool.Matches(labels.Set(node.Labels)) {
				continue
			}
			size++
			if other := r.ByNode[node.Name]; node.Name != name && other != nil && IsSetAside(&other.Status, now) &&
				(other.Status.SetAside.OnlyFor == nil || (onlyFor != nil && Concerns(other.Status.SetAside, *onlyFor))) {
				aside++
			}
		}
		return aside > max(1, size/oneNodeIn)
	})
}
