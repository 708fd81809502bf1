// Package retention deletes old jobs, for a RetentionPolicy or the sweep command.
package retention

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// Rule says which jobs are deleted. An age that is nil doesn't apply.
type Rule struct {
	// Namespace, if set, is the only one that is searched.
	Namespace        string
	Namespaces, Jobs labels.Selector

	AfterFinished, AfterFailed, MaxAge *time.Duration
	IncludeUnfinished                  bool
	DryRun                             bool
}

// facts are what decides whether a job is deleted.
type facts struct {
	created time.Time
	// ending is nil until the job has finished.
	ending *registry.Ending
	// protection, if set, says why the job must be kept however old it is.
	protection string
}

// ruling says when a job is due for deletion, and whether the job is spared. A zero due means never.
type ruling struct {
	due    time.Time
	spared bool
	reason string
}

func (v ruling) dueBy(now time.Time) bool { return !v.due.IsZero() && !v.due.After(now) }

// judge finds the job's earliest expiry, and then checks whether anything protects the job.
func (r *Rule) judge(job facts, now time.Time) ruling {
	var v ruling
	expire := func(since time.Time, age *time.Duration, event string) {
		if age != nil && !since.IsZero() && (v.due.IsZero() || since.Add(*age).Before(v.due)) {
			v = ruling{due: since.Add(*age), reason: event + " at " + phrase.Time(since) + ", over " + age.String() + " ago"}
		}
	}
	expire(job.created, r.MaxAge, "created")
	if job.ending != nil && job.ending.Failed && r.AfterFailed != nil {
		expire(job.ending.At, r.AfterFailed, "failed")
	} else if job.ending != nil {
		expire(job.ending.At, r.AfterFinished, "finished")
	}

	switch {
	case job.protection != "":
		v.spared, v.reason = true, job.protection
	case job.ending == nil && !r.IncludeUnfinished:
		v.spared, v.reason = true, "it has not finished"
	case job.created.After(now), job.ending != nil && job.ending.At.After(now):
		v.spared, v.reason = true, "one of its times is in the future"
	}
	return v
}
