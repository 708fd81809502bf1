package jobs

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/decode"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// Ending is how and when a job ended. At is zero if that is not known.
type Ending struct {
	Failed bool
	At     time.Time
}

// condition is a true condition of an object of any kind. Its kind is the type in lower case.
type condition struct {
	kind, message string
	since         time.Time
}

func (c condition) succeeded() bool {
	return c.kind == "complete" || c.kind == "completed" || c.kind == "succeeded"
}

func (c condition) failed() bool { return c.kind == "failed" }

// conditionsOf returns an object's conditions, the true ones alone unless all are asked for. A Pod's phase counts as one.
func conditionsOf(object *unstructured.Unstructured, all bool) (found []condition) {
	status, _ := object.Object["status"].(map[string]any)
	written, _ := status["conditions"].([]any)
	for _, item := range written {
		fields, _ := item.(map[string]any)
		text := func(key string) string { value, _ := fields[key].(string); return value }
		if all || text("status") == string(metav1.ConditionTrue) {
			since, _ := time.Parse(time.RFC3339, text("lastTransitionTime")+text("lastTransitionMicroTime"))
			found = append(found, condition{kind: strings.ToLower(text("type")), message: text("message"), since: since})
		}
	}
	pod := &corev1.Pod{}
	if isPod(object) && decode.Into(object.Object, pod) == nil {
		member := lifecycle.MemberOf(pod)
		found = append(found, condition{kind: strings.ToLower(string(member.Phase)), message: member.Trouble, since: member.FinishedAt})
	}
	return found
}

func isPod(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("Pod")
}

// OwnEnding returns the end that an object's own status shows, or nil. A supported
// kind is read by its adapter, and any other by the standard conditions.
func OwnEnding(ctx context.Context, object *unstructured.Unstructured) (*Ending, error) {
	final := slices.DeleteFunc(conditionsOf(object, false), func(c condition) bool { return !c.succeeded() && !c.failed() })
	ending := &Ending{Failed: slices.ContainsFunc(final, condition.failed)}
	if kind, supported := KindOf(v1.JobReference{APIVersion: object.GetAPIVersion(), Kind: object.GetKind()}); supported {
		typed, err := kind.Decode(object)
		if err != nil {
			return nil, err
		}
		job, err := kind.Adapt(ctx, typed, Surroundings{})
		if err != nil {
			return nil, err
		}
		outcome := job.State().Outcome
		if outcome == nil {
			return nil, nil
		}
		ending.Failed = !outcome.Succeeded
		if kind.Kind == appwrapper.Kind && len(final) == 0 {
			final = conditionsOf(object, true) // Upstream has no condition for the end, but changes others then.
		}
	} else if len(final) == 0 {
		return nil, nil
	}
	completed, _, _ := unstructured.NestedString(object.Object, "status", "completionTime")
	ending.At, _ = time.Parse(time.RFC3339, completed)
	for _, c := range final {
		if c.since.After(ending.At) {
			ending.At = c.since
		}
	}
	return ending, nil
}
