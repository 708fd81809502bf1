package controller

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

const (
	// defaultsLag is how much later than the manager the API server's own cache may learn of a LimitRange.
	defaultsLag = 10 * time.Second
	// doubtLifetime frees the doubt of a gang that has started or gone meanwhile.
	doubtLifetime = time.Hour
)

// defaultsDoubts has dry runs repeated that came soon after a change of a LimitRange, as they may have given
// the old defaults. This is not stored: any change of a Gang's spec would cost a preemptor its reservation.
type defaultsDoubts struct {
	// namespaces are those with such a change, and jobs those that waited in one.
	namespaces, jobs *utilcache.Expiring
}

func newDefaultsDoubts(clock clock.Clock) defaultsDoubts {
	return defaultsDoubts{utilcache.NewExpiringWithClock(clock), utilcache.NewExpiringWithClock(clock)}
}

// noteChanges notes the events of LimitRanges, and passes them on.
func (d defaultsDoubts) noteChanges() predicate.Predicate {
	note := func(limitRange client.Object, changed bool) bool {
		if changed {
			d.namespaces.Set(limitRange.GetNamespace(), nil, defaultsLag)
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

// due reports whether a waiting job's dry runs are to be repeated now. If that is for later, it has the job looked at then.
func (d defaultsDoubts) due(v *view) bool {
	if _, fresh := d.namespaces.Get(v.gang.Namespace); fresh {
		d.jobs.Set(v.gang.Spec.Job.UID, nil, doubtLifetime)
		v.lookAgainAt(v.seen.Now.Add(defaultsLag))
		return false
	}
	_, v.rechecked = d.jobs.Get(v.gang.Spec.Job.UID)
	return v.rechecked
}

// settle ends a job's doubt, once what the repeated dry runs gave is stored.
func (d defaultsDoubts) settle(v *view) {
	if v.rechecked {
		d.jobs.Delete(v.gang.Spec.Job.UID)
	}
}
