// Package overview describes Gangs and Queues for people, for both the terminal and the dashboard. It makes no API call and reads no
// clock.
package overview

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// JobName names a gang's job as kubectl would: "mpijob/train".
func JobName(gang *v1.Gang) string {
	return strings.ToLower(gang.Spec.Job.Kind) + "/" + gang.Spec.Job.Name
}

// Compare orders gangs for a listing: gangs that hold room, then waiting gangs, then ended gangs. Within each group, gangs are ordered
// by queue, and then by position in line. Gangs with no position come last.
func Compare(a, b *v1.Gang) int {
	stage := func(gang *v1.Gang) int {
		switch {
		case gangs.Ended(gang):
			return 2
		case gangs.Waiting(gang):
			return 1
		default:
			return 0
		}
	}
	position := func(gang *v1.Gang) int32 { return cmp.Or(gang.Status.Outlook.Position, math.MaxInt32) }
	return cmp.Or(stage(a)-stage(b), cmp.Compare(a.Spec.Queue, b.Spec.Queue), cmp.Compare(position(a), position(b)),
		a.Spec.QueuedAt.Compare(b.Spec.QueuedAt.Time), cmp.Compare(a.UID, b.UID))
}

// Needs formats the resources that say most about a gang's size.
func Needs(gang *v1.Gang) string {
	return phrase.Resources(quota.Scarcest(quota.Demand(gang.Spec.PodSets)))
}

// Ran formats a gang's run time, over all its attempts.
func Ran(gang *v1.Gang, now time.Time) string {
	return duration.HumanDuration(gangs.RunTime(gang, now))
}

// Until formats the time until an estimate, such as "in 14m". An estimate that has passed is "soon", and none is "".
func Until(estimate *metav1.Time, now time.Time) string {
	switch {
	case estimate == nil:
		return ""
	case estimate.Sub(now) < time.Second:
		return "soon"
	default:
		return "in " + duration.HumanDuration(estimate.Sub(now))
	}
}

// Nodes joins the first few node names, and adds "..." if there are more.
func Nodes(names []string) string {
	const mostNamed = 8
	if len(names) > mostNamed {
		names = append(slices.Clip(names[:mostNamed]), "...")
	}
	return strings.Join(names, ", ")
}
