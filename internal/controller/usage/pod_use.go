package usage

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// podUse is a member that has had a node, until all its time is recorded. Its times come from the pod, so every manager reads the same.
type podUse struct {
	gang, podSet string
	attempt      int32
	// end is zero while the pod runs. The time from start to recorded is in the records.
	start, recorded, end time.Time
	// ranAt is zero until a container has started. None of the pod's time is recorded before then: if the pod never starts, a later
	// manager could not tell whether that time had been taken back.
	ranAt             time.Time
	seenAt            time.Time
	succeeded, broken bool
	// startedUp is when both the pod and its gang ran. shed says that its elastic gang gave it up for another gang, or for a NodeReservation.
	startedUp time.Time
	uid       types.UID
	shed      bool

	// amounts is nil until the Gang has said whom the pod is charged to.
	amounts accounting.Amounts
	account accounting.Account
	// serves says that the pod has no result to lose, like a Deployment's.
	serves     bool
	checkpoint time.Time
	stoppedAt  time.Time
	stoppedFor v1.Reason
}

func newPodUse(pod *corev1.Pod, notBefore time.Time) *podUse {
	member := lifecycle.MemberOf(pod)
	start := latest(notBefore, cmp.Or(member.BoundAt, member.StartedAt, member.CreatedAt))
	return &podUse{uid: pod.UID, gang: pod.Labels[v1.GangLabel], podSet: member.PodSet, attempt: member.Attempt, start: start, recorded: start}
}

func (u *podUse) ended() bool { return !u.end.IsZero() }

// noteRun takes in a pod in which no container was known to have started.
func (u *podUse) noteRun(pod *corev1.Pod) {
	u.ranAt = lifecycle.MemberOf(pod).RanAt
	restarted := func(status corev1.ContainerStatus) bool { return status.RestartCount > 0 }
	if slices.ContainsFunc(pod.Status.InitContainerStatuses, restarted) || slices.ContainsFunc(pod.Status.ContainerStatuses, restarted) {
		u.ranAt = u.start // The pod may no longer show its first run, which an earlier manager has recorded.
	}
}

// noteEnd takes in a pod that has finished or is gone.
func (u *podUse) noteEnd(pod *corev1.Pod, now time.Time) {
	member := lifecycle.MemberOf(pod)
	u.succeeded = member.Phase == corev1.PodSucceeded && member.Disruption == ""
	u.broken = member.Disruption != "" || (member.Phase == corev1.PodFailed && pod.DeletionTimestamp == nil)
	u.shed = u.shed || member.Reserved()
	end := cmp.Or(member.FinishedAt, member.GraceEnds)
	switch {
	case u.ranAt.IsZero(): // A pod that could not start is not charged.
		end = u.start
	case member.FinishedAt.IsZero() && podutil.IsPodTerminal(pod): // Its kubelet has not reported its end. It may be deleted days later.
		end = u.start
		for _, condition := range pod.Status.Conditions {
			end = latest(end, condition.LastTransitionTime.Time)
		}
	case member.FinishedAt.IsZero() && (end.IsZero() || end.After(now)), end.After(now.Add(maxClockSkew)):
		end = now.Truncate(time.Second)
	}
	u.end, u.startedUp = latest(u.start, end), latest(u.startedUp, member.RanAt)
}

// maxClockSkew is how far ahead of our clock a node's clock may be.
const maxClockSkew = time.Minute

// upTo returns how far the pod's time reaches by an instant.
func (u *podUse) upTo(instant time.Time) time.Time {
	switch {
	case u.ended() && !u.end.After(instant):
		return u.end
	case u.ranAt.IsZero() || u.ranAt.After(instant):
		return u.start
	default:
		return latest(u.start, instant)
	}
}

// follow takes in a version of the pod's Gang.
func (u *podUse) follow(gang *v1.Gang) {
	status := &gang.Status
	if status.Attempts < u.attempt {
		return // The watch of Gangs is behind.
	}
	if at := slices.IndexFunc(gang.Spec.PodSets, func(set v1.PodSet) bool { return set.Name == u.podSet }); at >= 0 && u.amounts == nil {
		set := gang.Spec.PodSets[at]
		u.amounts = chargeOf(set, gang)
		u.account = accounting.Account{Queue: gang.Spec.Queue, Namespace: gang.Namespace, User: gang.Spec.Submitter, Flavor: status.Flavors[set.Name]}
		u.serves = gang.Spec.Job.Kind == "RayCluster" || (gang.Spec.Job.Kind == "Pod" && !gang.Spec.Unresumable)
	}
	if status.Attempts == u.attempt && status.LastCheckpointAt != nil {
		u.checkpoint = status.LastCheckpointAt.Time
	}
	u.shed = u.shed || gangs.IsShed(gang, u.uid)
	for _, attempt := range status.History {
		if attempt.Number == u.attempt && attempt.RunningAt != nil {
			u.startedUp = latest(u.startedUp, attempt.RunningAt.Truncate(time.Second))
		}
		if attempt.Number == u.attempt && attempt.StoppedAt != nil {
			u.stoppedAt, u.stoppedFor = attempt.StoppedAt.Truncate(time.Second), attempt.Reason
		}
	}
}

// chargeOf returns what a member of a pod set counts as. The members divide a claim that they share.
func chargeOf(set v1.PodSet, gang *v1.Gang) accounting.Amounts {
	amounts := accounting.AmountsOf(quota.OfOneMember(set))
	amounts[corev1.ResourcePods] = 1
	for _, claim := range set.Claims {
		var sharers int32
		for _, other := range gang.Spec.PodSets {
			if claim.Shared && slices.ContainsFunc(other.Claims, func(c v1.DeviceClaim) bool { return c.Shared && c.Name == claim.Name }) {
				sharers += max(other.Count, gang.Status.Memory.Sizes[other.Name])
			}
		}
		amounts.Add(accounting.AmountsOf(claim.Charge), 1/float64(max(1, sharers))-1)
	}
	return amounts
}

// addWaste enters what a pod that has ended has lost since the last checkpoint, and the time before that in which its gang started.
func (u *podUse) addWaste(ledger accounting.Ledger) {
	keptUntil := u.end
	if u.lost() {
		_, preempted := gangs.LossOf(u.stoppedFor)
		keptUntil = latest(u.start, u.checkpoint)
		ledger.AddLoss(u.account, u.amounts, keptUntil, u.end, preempted || u.shed)
	}
	if u.startedUp.Before(keptUntil) {
		keptUntil = u.startedUp
	}
	ledger.AddStartup(u.account, u.amounts, u.start, keptUntil)
}

// lost reports whether a pod that has ended has lost its work since the last checkpoint.
func (u *podUse) lost() bool {
	outlivedStop := !u.stoppedAt.IsZero() && !u.end.Before(u.stoppedAt)
	switch losing, _ := gangs.LossOf(u.stoppedFor); {
	case u.serves:
		return false
	case losing:
		return !u.succeeded || outlivedStop // A pod may answer a stop with the exit code 0.
	default:
		return u.broken && !outlivedStop
	}
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
