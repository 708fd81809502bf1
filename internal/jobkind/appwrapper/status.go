package appwrapper

import (
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Progress is what a wrapper's status is written from.
type Progress struct {
	Gang *v1.Gang
	Now  time.Time
	// Deployed says that the newest attempt's objects have all been created. AnyExists says that an object other than a claim exists.
	Deployed, AnyExists bool
	Components          []ComponentStatus
	// Pods counts the newest attempt's pods.
	Pods map[corev1.PodPhase]int32
}

// ComponentStatus names a wrapped object and its pod sets.
type ComponentStatus struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Name       string   `json:"name"`
	PodSets    []PodSet `json:"podSets"`
}

func (p Progress) next() v1.GangPhase {
	if stop := p.Gang.Status.Memory.Stop; stop != nil {
		return stop.Next
	}
	return ""
}

func outcomeOf(succeeded, failed bool) *lifecycle.Outcome {
	if !succeeded && !failed {
		return nil
	}
	return &lifecycle.Outcome{Succeeded: succeeded}
}

func unlessEqual[S any](next, current S) any {
	if equality.Semantic.DeepEqual(next, current) {
		return nil
	}
	return next
}

type v1beta2Status struct {
	Phase      string             `json:"phase"`
	Resets     int32              `json:"resettingCount"`
	Conditions []metav1.Condition `json:"conditions"`
	Components []ComponentStatus  `json:"componentStatus"`
}

func (s *v1beta2Status) reported() (dispatched bool, outcome *lifecycle.Outcome) {
	return s.Phase == "Running", outcomeOf(s.Phase == "Succeeded", s.Phase == "Failed")
}

func (w *v1beta2) status(p Progress) any {
	gang := &p.Gang.Status
	status := v1beta2Status{
		Phase: phaseV1beta2(p), Resets: min(gang.Failures, gang.Limits.BackoffLimit.Value),
		Conditions: slices.Clone(w.Status.Conditions), Components: p.Components,
	}
	set := func(kind string, holds bool) {
		condition := metav1.Condition{Type: kind, Status: metav1.ConditionFalse, Reason: string(gang.Reason), Message: gang.Message, LastTransitionTime: metav1.NewTime(p.Now)}
		if holds {
			condition.Status = metav1.ConditionTrue
		}
		meta.SetStatusCondition(&status.Conditions, condition)
	}
	set("QuotaReserved", gangs.HoldsRoom(p.Gang))
	set("ResourcesDeployed", p.AnyExists)
	set("PodsReady", gang.Phase == v1.GangRunning && gang.Reason == v1.ReasonRunning)
	set("Unhealthy", status.Phase == "Resetting" || p.next() == v1.GangFailed || gang.Reason == v1.ReasonShortOfMembers)
	set("DeletingResources", gang.Phase == v1.GangStopping)
	if gangs.Ended(p.Gang) {
		set(status.Phase, true)
	}
	return unlessEqual(status, w.Status)
}

func phaseV1beta2(p Progress) string {
	gang := &p.Gang.Status
	switch {
	case gangs.Ended(p.Gang):
		return string(gang.Phase)
	case gangs.Active(p.Gang) && !p.Deployed:
		return "Resuming"
	case gangs.Active(p.Gang), gang.Phase == v1.GangStopping && p.next() != v1.GangQueued:
		return "Running"
	case gang.NotBefore != nil:
		return "Resetting"
	case gang.Phase == v1.GangStopping:
		return "Suspending"
	default:
		return "Suspended"
	}
}

type v1beta1Status struct {
	State         string             `json:"state"`
	QueueState    string             `json:"queuejobstate"`
	Message       string             `json:"message"`
	CanRun        bool               `json:"canrun"`
	IsDispatched  bool               `json:"isdispatched"`
	Priority      float64            `json:"systempriority"`
	FirstSeen     *metav1.MicroTime  `json:"controllerfirsttimestamp"`
	FirstDispatch *metav1.MicroTime  `json:"controllerfirstdispatchtimestamp"`
	Conditions    []v1beta1Condition `json:"conditions"`

	Pending      int32 `json:"pending"`
	Running      int32 `json:"running"`
	Succeeded    int32 `json:"Succeeded"`
	Failed       int32 `json:"failed"`
	MinAvailable int32 `json:"template"`

	MilliCPU int32 `json:"totalcpu"`
	Memory   int32 `json:"totalmemory"`
	GPUs     int32 `json:"totalgpu"`

	Requeuings  int64 `json:"numberOfRequeueings"`
	WaitSeconds int64 `json:"requeueingTimeInSeconds"`
}

type v1beta1Condition struct {
	Type       string           `json:"type"`
	Status     string           `json:"status"`
	Reason     string           `json:"reason"`
	Message    string           `json:"message"`
	Updated    metav1.MicroTime `json:"lastUpdateMicroTime,omitzero"`
	Transition metav1.MicroTime `json:"lastTransitionMicroTime,omitzero"`
}

func (s *v1beta1Status) reported() (dispatched bool, outcome *lifecycle.Outcome) {
	return s.State == "Running" || s.State == "RunningHoldCompletion", outcomeOf(s.State == "Completed", s.State == "Failed" || s.State == "Deleted")
}

func (w *v1beta1) status(p Progress) any {
	spec, gang := &p.Gang.Spec, &p.Gang.Status
	status := w.Status
	status.State, status.QueueState = w.states(p)
	status.Message, status.CanRun, status.IsDispatched = gang.Message, gangs.HoldsRoom(p.Gang), gangs.HoldsRoom(p.Gang) && p.AnyExists
	status.Priority = float64(spec.Priority) + float64(spec.Seniority)
	status.Pending, status.Running = p.Pods[corev1.PodPending], p.Pods[corev1.PodRunning]
	status.Succeeded, status.Failed = p.Pods[corev1.PodSucceeded], p.Pods[corev1.PodFailed]
	status.MinAvailable = clamp(w.Spec.Scheduling.MinAvailable)
	status.Requeuings, status.WaitSeconds = int64(min(gang.Failures, gang.Limits.BackoffLimit.Value)), int64(gang.Limits.StartTimeoutSeconds.Value)
	if status.FirstSeen == nil {
		status.FirstSeen = &spec.QueuedAt
	}
	if status.FirstDispatch == nil && len(gang.History) > 0 {
		status.FirstDispatch = &gang.History[0].AdmittedAt
	}
	if gangs.Waiting(p.Gang) || (gangs.Active(p.Gang) && status.MilliCPU == 0) {
		demand := quota.Demand(spec.PodSets)
		total := func(name corev1.ResourceName, scale float64) int32 {
			amount := demand[name]
			return int32(min(math.Round(amount.AsApproximateFloat64()*scale), math.MaxInt32))
		}
		status.MilliCPU, status.Memory, status.GPUs = total(corev1.ResourceCPU, 1000), total(corev1.ResourceMemory, 1), total("nvidia.com/gpu", 1)
	}
	if status.State == "Deleted" {
		status.Conditions = withCondition(status.Conditions, "Failed", p)
	}
	if status.QueueState != w.Status.QueueState || status.Message != w.Status.Message {
		status.Conditions = withCondition(status.Conditions, status.QueueState, p)
	}
	return unlessEqual(status, w.Status)
}

// withCondition moves a condition to the end of the list, where scripts look for the newest. An ended gang's condition stays where it
// is, if the list has it already.
func withCondition(conditions []v1beta1Condition, kind string, p Progress) []v1beta1Condition {
	gang, now := &p.Gang.Status, metav1.NewMicroTime(p.Now)
	if gangs.Ended(p.Gang) && slices.ContainsFunc(conditions, func(c v1beta1Condition) bool { return c.Type == kind && c.Message == gang.Message }) {
		return conditions
	}
	others := slices.DeleteFunc(slices.Clone(conditions), func(c v1beta1Condition) bool { return c.Type == kind })
	return append(others, v1beta1Condition{Type: kind, Status: "True", Reason: string(gang.Reason), Message: gang.Message, Updated: now, Transition: now})
}

func (w *v1beta1) states(p Progress) (state, queueState string) {
	gang, requeuing := &p.Gang.Status, w.Spec.Scheduling.Requeuing
	switch {
	case gang.Phase == v1.GangSucceeded:
		return "Completed", "Completed"
	case gang.Phase == v1.GangFailed && gang.Reason == v1.ReasonBackoffLimitExceeded && requeuing != nil:
		return "Deleted", "Deleted"
	case gang.Phase == v1.GangFailed:
		return "Failed", "Failed"
	case p.next() == v1.GangSucceeded:
		return "RunningHoldCompletion", "RunningHoldCompletion"
	case gang.Phase == v1.GangRunning, p.next() == v1.GangFailed:
		return "Running", "Running"
	case gang.Phase == v1.GangStarting && p.Deployed:
		return "Running", "Dispatched"
	case gang.Phase == v1.GangStarting:
		return "Pending", "HeadOfLine"
	case gang.Phase == v1.GangStopping:
		return "Pending", "Preempted"
	case gang.Phase == v1.GangQueued:
		return "Pending", "Queueing"
	default:
		return "Pending", "Backoff"
	}
}
