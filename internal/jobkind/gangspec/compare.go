package gangspec

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// maxClockSkew is how far ahead of our clock a job's clock may be.
const maxClockSkew = time.Minute

// differsFromPlan reports whether a job that is admitted, and not yet resumed, has been edited since it was planned.
func differsFromPlan(planned *v1.GangSpec, now templates, queue string) bool {
	return now.fingerprint != planned.Fingerprint || queue != planned.Queue ||
		!slices.EqualFunc(now.sets, planned.PodSets, func(a, b v1.PodSet) bool {
			return ptr.Equal(a.Elastic, b.Elastic) && (a.Elastic != nil || a.Count == b.Count)
		})
}

// followPods returns the pod sets of a resumed job, with the numbers of pods left to run and the requests of the real pods. It also
// reports whether the job has outgrown its placement.
func followPods(gang *v1.Gang, counted []v1.PodSet, members []*corev1.Pod, unresumable bool) (sets []v1.PodSet, outgrown bool) {
	sets = slices.Clone(gang.Spec.PodSets)
	room := gangs.CountByPodSet(gang.Status.Placement)
	for i := range sets {
		set := &sets[i]
		if gangs.AwaitsNodes(gang) || slices.Contains(gang.Status.Memory.Unplaced, set.Name) {
			room[set.Name] = set.Count
		}
		if at := slices.IndexFunc(counted, func(now v1.PodSet) bool { return now.Name == set.Name }); at >= 0 {
			if set.Count, set.Elastic = counted[at].Count, counted[at].Elastic; set.Elastic != nil {
				set.Count = min(set.Elastic.Max, room[set.Name])
			}
			// The count can grow through a scale subresource, which the admission policy doesn't see.
			outgrown = outgrown || (set.Count > room[set.Name] && !unresumable)
		}
		// A webhook may give real pods other requests than it gave the dry run. Requests only grow here, so this can't loop.
		for _, pod := range members {
			if !gangs.Unbound(pod) || pod.Labels[v1.PodSetLabel] != set.Name {
				continue
			}
			if grown := resources.Max(set.Requests, podset.Requests(pod)); !resources.Equals(grown, set.Requests) {
				set.Requests = grown
				// A running gang is charged the difference, and is not stopped for it.
				outgrown = outgrown || gang.Status.Phase == v1.GangStarting
			}
		}
	}
	return sets, outgrown
}

// noteCheckpoints takes in the latest checkpoint that the job or a member reports.
func noteCheckpoints(gang *v1.Gang, job metav1.Object, members []*corev1.Pod, now time.Time) {
	var last time.Time
	note := func(object metav1.Object) {
		at, err := time.Parse(time.RFC3339, object.GetAnnotations()[v1.LastCheckpointAnnotation])
		if at = at.Truncate(time.Second); err == nil && at.After(last) && at.Before(now.Add(maxClockSkew)) {
			last = at
		}
	}
	note(job)
	for _, pod := range members {
		note(pod)
	}
	lifecycle.NoteCheckpoint(gang, last)
}

// longestGrace returns the longest grace period of some pods, or nil if there are none.
func longestGrace(pods []*corev1.Pod) (longest *int64) {
	for _, pod := range pods {
		longest = new(max(ptr.Deref(longest, 0), ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)))
	}
	return longest
}
