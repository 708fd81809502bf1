package registry

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/appwrapper"
)

// Ending is how and when a job ended. At is zero if that is not known.
type Ending struct {
	Failed bool
	At     time.Time
}

// OwnEnding returns how an object ended according to its own status, or nil if it has not ended. A supported kind is read by its
// adapter. Any other kind is read by the usual conditions.
func OwnEnding(ctx context.Context, object *unstructured.Unstructured) (*Ending, error) {
	final := slices.DeleteFunc(jobkind.ConditionsOf(object), func(c jobkind.Condition) bool { return !c.Final() })
	ending := &Ending{Failed: slices.ContainsFunc(final, jobkind.Condition.Failed)}
	if kind, supported := KindOf(v1.JobReference{APIVersion: object.GetAPIVersion(), Kind: object.GetKind()}); supported {
		typed, err := kind.Decode(object)
		if err != nil {
			return nil, err
		}
		job, err := kind.Adapt(ctx, typed, adapter.Related{})
		if err != nil {
			return nil, err
		}
		outcome := job.State().Outcome
		if outcome == nil {
			return nil, nil
		}
		ending.Failed = !outcome.Succeeded
		if kind.Kind == appwrapper.Kind && len(final) == 0 {
			// The upstream controller sets no final condition, but changes other conditions at the end.
			final = jobkind.ConditionsOf(object)
		}
	} else if len(final) == 0 {
		return nil, nil
	}
	completed, _, _ := unstructured.NestedString(object.Object, "status", "completionTime")
	ended, _, _ := unstructured.NestedString(object.Object, "status", "endTime")
	ending.At, _ = time.Parse(time.RFC3339, cmp.Or(completed, ended))
	for _, c := range final {
		if c.Since.After(ending.At) {
			ending.At = c.Since
		}
	}
	return ending, nil
}
