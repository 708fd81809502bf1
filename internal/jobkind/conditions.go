package jobkind

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Condition is a condition of an object of any kind.
type Condition struct {
	// Type is in lower case.
	Type, Reason, Message string
	True                  bool
	Since                 time.Time
}

// Succeeded reports whether the condition is true, and has one of the usual types for success.
func (c Condition) Succeeded() bool {
	return c.True && (c.Type == "complete" || c.Type == "completed" || c.Type == "succeeded")
}

// Failed reports whether the condition is true, and has the type Failed.
func (c Condition) Failed() bool { return c.True && c.Type == "failed" }

// Final reports whether the condition shows an end.
func (c Condition) Final() bool { return c.Succeeded() || c.Failed() }

// ConditionsOf returns an object's conditions. A Pod's phase is returned as a condition too.
func ConditionsOf(object *unstructured.Unstructured) (found []Condition) {
	status, _ := object.Object["status"].(map[string]any)
	written, _ := status["conditions"].([]any)
	for _, item := range written {
		fields, _ := item.(map[string]any)
		text := func(key string) string { value, _ := fields[key].(string); return value }
		since, _ := time.Parse(time.RFC3339, text("lastTransitionTime")+text("lastTransitionMicroTime"))
		found = append(found, Condition{Type: strings.ToLower(text("type")), Reason: text("reason"), Message: text("message"), True: text("status") == string(metav1.ConditionTrue), Since: since})
	}
	pod := &corev1.Pod{}
	if IsPod(object) && decode.Into(object.Object, pod) == nil {
		member := lifecycle.MemberOf(pod)
		found = append(found, Condition{Type: strings.ToLower(string(member.Phase)), Message: member.Trouble, True: true, Since: member.FinishedAt})
	}
	return found
}

// IsPod reports whether an object is a Pod.
func IsPod(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("Pod")
}

// ReportsEnd reports whether a job's status shows an end, in a condition, a phase or a state. It needs no adapter.
func ReportsEnd(job *unstructured.Unstructured) bool {
	shown := ConditionsOf(job)
	for _, field := range []string{"phase", "state", "jobDeploymentStatus"} {
		word, _, _ := unstructured.NestedString(job.Object, "status", field)
		shown = append(shown, Condition{Type: strings.ToLower(word), True: true})
	}
	// A PodGroup has its own word for a success.
	return slices.ContainsFunc(shown, func(c Condition) bool { return c.Final() || (c.True && c.Type == "finished") })
}
