// Package gang reads a Gang, the record of one job. It answers the questions that the state machine, the
// planner and the plugin share, and defines the Decision that the planner hands to the state machine.
//
// Import it as gangs, which leaves the name gang free for variables.
package gang

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// RoomFinalizer keeps a Gang from being removed while it holds room, so that the gang still counts against its Queue.
const RoomFinalizer = "batchlifecycle.dev/holds-room"

// Never is later than any deadline. It stands for the end time of a gang that has no deadline.
var Never = time.Unix(1<<40, 0)

// Name returns the name of a job's Gang. The name fits in a label value. A job that is deleted and created again gets a different name.
func Name(job v1.JobReference) string {
	suffix := "-" + Digest(job.UID)[:6]
	name := strings.ToLower(job.Kind) + "-" + job.Name
	name = name[:min(len(name), validation.LabelValueMaxLength-len(suffix))]
	return strings.TrimRight(name, ".-") + suffix
}

// Key returns a Gang's namespace and name.
func Key(gang *v1.Gang) types.NamespacedName {
	return types.NamespacedName{Namespace: gang.Namespace, Name: gang.Name}
}

// KeyOfPod returns the key of the Gang that a pod's label names. It does not check that the pod belongs to that Gang.
func KeyOfPod(pod *corev1.Pod) (key types.NamespacedName, labelled bool) {
	name := pod.Labels[v1.GangLabel]
	return types.NamespacedName{Namespace: pod.Namespace, Name: name}, name != ""
}

// Unbound reports whether a pod waits for a node.
func Unbound(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}

// AttemptOf returns the number in the attempt annotation of an object or a pod template, or 0 if there is none.
func AttemptOf(marked metav1.Object) int32 {
	attempt, _ := strconv.ParseInt(marked.GetAnnotations()[v1.AttemptAnnotation], 10, 32)
	return int32(attempt)
}

// Digest returns 16 lower-case letters and digits that identify the values.
func Digest(values ...any) string {
	encoded, err := json.Marshal(values)
	if err != nil {
		panic(err) // Callers pass API types, which always encode.
	}
	sum := sha256.Sum256(encoded)
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
}

// Same compares Gangs, or parts of them, by their meaning. Most often one is an unchanged copy of the other, and that is far quicker to see.
func Same[T any](a, b *T) bool { return reflect.DeepEqual(a, b) || equality.Semantic.DeepEqual(a, b) }

// MemberKey returns the short digest of a pod's UID by which a Gang's status refers to the pod.
func MemberKey(pod types.UID) string { return Digest(pod)[:8] }

// Active reports whether an attempt is starting or running.
func Active(gang *v1.Gang) bool {
	return gang.Status.Phase == v1.GangStarting || gang.Status.Phase == v1.GangRunning
}

// Ended reports whether the gang has succeeded or failed.
func Ended(gang *v1.Gang) bool {
	return gang.Status.Phase == v1.GangSucceeded || gang.Status.Phase == v1.GangFailed
}

// Waiting reports whether the gang is before or between attempts.
func Waiting(gang *v1.Gang) bool {
	return !Active(gang) && !Ended(gang) && gang.Status.Phase != v1.GangStopping
}

// HoldsRoom reports whether any of the gang's processes may be running.
func HoldsRoom(gang *v1.Gang) bool {
	return gang.Status.Placement != nil || gang.Status.Memory.Undead != nil
}

// AwaitsNodes reports whether an attempt has its quota and its pods, but no assignments yet.
func AwaitsNodes(gang *v1.Gang) bool {
	return Active(gang) && gang.Status.Placement != nil && gang.Status.Placement.Pending
}

// RunTimeLeft returns the deadline minus the run time of the attempts that have stopped. It does not subtract the run time of the
// current attempt. limited is false if the gang has no deadline.
func RunTimeLeft(gang *v1.Gang) (left time.Duration, limited bool) {
	deadline := gang.Status.Limits.ActiveDeadlineSeconds
	if deadline == nil {
		return 0, false
	}
	return time.Duration(int64(deadline.Value)-gang.Status.ActiveSeconds) * time.Second, true
}

// KeepsPods reports whether the gang has ended but keeps live pods, because its job asks for that.
func KeepsPods(gang *v1.Gang) bool {
	stop := gang.Status.Memory.Stop
	return Ended(gang) && stop != nil && stop.Spare
}

// LastAttempt returns the newest attempt, or nil before the first.
func LastAttempt(gang *v1.Gang) *v1.Attempt {
	history := gang.Status.History
	if len(history) == 0 {
		return nil
	}
	return &history[len(history)-1]
}

// RunningSince returns when the current attempt's first container started. The attempt's run time counts from that time. For a
// running gang with no recorded start, it returns the time of admission.
func RunningSince(gang *v1.Gang) (since time.Time, started bool) {
	switch attempt := LastAttempt(gang); {
	case !Active(gang):
		return time.Time{}, false
	case attempt.StartedAt != nil:
		return attempt.StartedAt.Time, true
	default:
		return attempt.AdmittedAt.Time, gang.Status.Phase == v1.GangRunning
	}
}

// Unsaved returns the run time that a stop would lose: the time since the current attempt's start or its last checkpoint.
func Unsaved(gang *v1.Gang, now time.Time) time.Duration {
	since, started := RunningSince(gang)
	if !started {
		return 0
	}
	if checkpoint := gang.Status.LastCheckpointAt; checkpoint != nil {
		since = checkpoint.Time
	}
	return max(0, now.Sub(since))
}

// RunTime returns the run time so far, summed over attempts.
func RunTime(gang *v1.Gang, now time.Time) time.Duration {
	stopped := time.Duration(gang.Status.ActiveSeconds) * time.Second
	if since, started := RunningSince(gang); started {
		return stopped + max(0, now.Sub(since)).Round(time.Second)
	}
	return stopped
}

// DeadlineAt returns when the current attempt reaches the gang's deadline. limited is false if the gang has no deadline, if no
// container has started yet, or if another controller started the job.
func DeadlineAt(gang *v1.Gang) (at time.Time, limited bool) {
	left, limited := RunTimeLeft(gang)
	since, started := RunningSince(gang)
	if !limited || !started || gang.Status.Memory.Inherited {
		return time.Time{}, false
	}
	return since.Add(left), true
}

// Unlimited reports whether a limit is math.MaxInt32, which Kubernetes uses to mean no limit.
func Unlimited(limit v1.Limit) bool { return limit.Value == math.MaxInt32 }

// WaitingSince returns when a waiting gang was submitted, or last stopped.
func WaitingSince(gang *v1.Gang) time.Time {
	if last := LastAttempt(gang); last != nil && last.StoppedAt != nil {
		return last.StoppedAt.Time
	}
	return gang.Spec.QueuedAt.Time
}

// Size counts the members that have yet to finish.
func Size(gang *v1.Gang) int {
	size := 0
	for _, set := range gang.Spec.PodSets {
		size += int(set.Count)
	}
	return size
}
