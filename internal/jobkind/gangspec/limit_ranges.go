package gangspec

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

const (
	// defaultsLag is how much later than the manager the API server's own cache may learn of a LimitRange.
	defaultsLag = 10 * time.Second
	// forgetJobsAfter is when a job's entry expires. The entry is left over if the job starts or is deleted before its second probe.
	forgetJobsAfter = time.Hour
)

// limitRangeChanges tracks the probes that must be repeated. A probe that comes soon after a LimitRange has changed may get the old
// defaults. This is kept in memory only, because any change of a Gang's spec would cost a preemptor its reservation.
type limitRangeChanges struct {
	// namespaces holds the namespaces in which a LimitRange changed recently. jobs holds the jobs that were waiting there at the time.
	namespaces, jobs *utilcache.Expiring
}

func newLimitRangeChanges(clock clock.Clock) limitRangeChanges {
	return limitRangeChanges{utilcache.NewExpiringWithClock(clock), utilcache.NewExpiringWithClock(clock)}
}

// NoteLimitRanges returns a predicate for a watch of LimitRanges. It notes each change, and passes every event on.
func (u *Updater) NoteLimitRanges() predicate.Predicate {
	note := func(limitRange client.Object, changed bool) bool {
		if changed {
			u.limitRanges.namespaces.Set(limitRange.GetNamespace(), nil, defaultsLag)
		}
		return true
	}
	return predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return note(e.Object, !e.IsInInitialList) },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return note(e.ObjectNew, e.ObjectNew.GetResourceVersion() != e.ObjectOld.GetResourceVersion())
		},
		DeleteFunc: func(e event.DeleteEvent) bool { return note(e.Object, true) },
	}
}

// probeIsDue reports whether a waiting job's probe must be repeated now. If the probe is due later, it sets the clock to wake then.
func (l limitRangeChanges) probeIsDue(gang *v1.Gang, clock *timing.Clock) bool {
	if _, recent := l.namespaces.Get(gang.Namespace); recent {
		l.jobs.Set(gang.Spec.Job.UID, nil, forgetJobsAfter)
		clock.WakeAt(clock.Now.Add(defaultsLag))
		return false
	}
	_, due := l.jobs.Get(gang.Spec.Job.UID)
	return due
}
