package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// describedJob adapts any kind whose description has pod sets.
type describedJob struct {
	defaults
	kind jobkind.Description
	// stored is the job as it was read. object has the templates that the operator would default too.
	stored, object *unstructured.Unstructured
	related        Related
	sets           []foundSet
	// fault says why the job doesn't match its description.
	fault error
}

// foundSet is a pod set, with the paths of its entry and of its template.
type foundSet struct {
	v1.PodSet
	entry, template podtemplate.Path
}

func adaptDescribed(kind jobkind.Description, object *unstructured.Unstructured, related Related) *describedJob {
	j := &describedJob{kind: kind, stored: object, object: object, related: related}
	for _, layout := range kind.PodSets {
		if layout.Each == "" {
			j.addSet(layout, nil, layout.Name)
			continue
		}
		each := pathOf(layout.Each)
		for _, key := range keysOf(each.Value(object.Object)) {
			entry := append(slices.Clip(each), key)
			name, _ := pathOf(layout.NameFrom, entry...).Value(object.Object).(string)
			j.addSet(layout, entry, cmp.Or(name, key))
		}
	}
	if len(j.sets) == 0 {
		j.fault = fmt.Errorf("it has no pod template where the description of %s says", kind.Kind)
	}
	return j
}

func pathOf(path v1.FieldPath, from ...string) podtemplate.Path {
	return slices.Concat(from, jobkind.Steps(path))
}

// keysOf returns the keys of a map or the indexes of a list. It stops once there are too many for a gang.
func keysOf(entries any) (keys []string) {
	switch entries := entries.(type) {
	case map[string]any:
		keys = slices.Sorted(maps.Keys(entries))
	case []any:
		for i := range entries {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	return keys[:min(len(keys), gangs.MaxPodSets+1)]
}

func (j *describedJob) addSet(layout v1.PodSetLayout, entry podtemplate.Path, name string) {
	set := foundSet{PodSet: v1.PodSet{Name: strings.ToLower(name), Count: 1, Arrival: layout.Arrival}, entry: entry, template: pathOf(layout.Template, entry...)}
	if set.template.Value(j.object.Object) == nil {
		return
	}
	if len(validation.IsValidLabelValue(set.Name)) > 0 {
		j.fault = cmp.Or(j.fault, fmt.Errorf("%.80q can't be the name of a pod set, which must be valid as a label's value", name))
	}
	for _, path := range layout.Count {
		switch factor := pathOf(path, entry...).Value(j.object.Object).(type) {
		case nil:
		case int64:
			set.Count = ClampCount(int64(set.Count) * min(factor, math.MaxInt32))
		default:
			j.fault = cmp.Or(j.fault, fmt.Errorf("%s of its %s pods is not a whole number", path, set.Name))
		}
	}
	j.sets = append(j.sets, set)
}

func (j *describedJob) Object() client.Object { return j.stored }

func (j *describedJob) Limits() lifecycle.JobLimits {
	endless := j.kind.Succeeded == nil // Its failures would add up for ever.
	return lifecycle.JobLimits{OnPodFailure: v1.FollowOperator, LongLived: endless, RetriesForEver: endless}
}

func (j *describedJob) suspended() bool { return pathOf(j.kind.Suspend).Value(j.object.Object) == true }

func (j *describedJob) attempt() (attempt int32) {
	for _, set := range j.sets {
		text, _ := append(slices.Clip(set.template), "metadata", "annotations", v1.AttemptAnnotation).Value(j.object.Object).(string)
		number, _ := strconv.ParseInt(text, 10, 32) // A template with no annotation gets attempt 0.
		attempt = max(attempt, int32(number))
	}
	return attempt
}

func (j *describedJob) PodSets() (sets []v1.PodSet) {
	attempt := j.attempt()
	for _, set := range j.sets {
		if set.Count == 0 {
			continue
		}
		if !j.suspended() && j.kind.Succeeded != nil {
			set.Count = max(0, set.Count-CountPods(j.related.Marked, attempt, set.Name, PodSucceeded))
		}
		sets = append(sets, set.PodSet)
	}
	return sets
}

func (j *describedJob) TemplatePath(name string) podtemplate.Path {
	return j.sets[max(0, slices.IndexFunc(j.sets, func(set foundSet) bool { return set.Name == name }))].template
}

func (j *describedJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	return ReadTemplate(j.object, j.TemplatePath(set), nil)
}

// shows returns the condition by which the job's status matches, or nil. A match by a field has the status's reason and message.
func (j *describedJob) shows(match *v1.StatusMatch) *jobkind.Condition {
	if match == nil {
		return nil
	}
	if match.Field != "" && pathOf(match.Field).Value(j.object.Object) == match.Value {
		reason, _ := pathOf("status.reason").Value(j.object.Object).(string)
		message, _ := pathOf("status.message").Value(j.object.Object).(string)
		return &jobkind.Condition{Reason: reason, Message: message}
	}
	for _, condition := range jobkind.ConditionsOf(j.object) {
		if condition.True && match.Condition != "" && strings.EqualFold(condition.Type, match.Condition) {
			return &condition
		}
	}
	return nil
}

func (j *describedJob) failedMatch() *v1.StatusMatch {
	return cmp.Or(j.kind.Failed, &v1.StatusMatch{Condition: "Failed"})
}

func (j *describedJob) State() lifecycle.Job {
	state := lifecycle.Job{Suspended: j.suspended(), Attempt: j.attempt(), Inadmissible: unreadable(j.fault)}
	state.FixedNames, state.Leader = true, j.kind.Leader
	failed, deferred := j.shows(j.failedMatch()), j.shows(&v1.StatusMatch{Condition: attemptFailed})
	reason, ended := j.object.GetAnnotations()[v1.EndedAnnotation]
	switch {
	case j.shows(j.kind.Succeeded) != nil:
		state.Outcome, ended = &lifecycle.Outcome{Succeeded: true}, true
	case ended:
		state.Outcome = FailedWith(reason, cmp.Or(failed, &jobkind.Condition{}).Message)
	case failed != nil && !j.kind.Revivable:
		state.Outcome = FailedWith(failed.Reason, cmp.Or(failed.Message, "its operator has failed it"))
	case failed != nil:
		judgeFailure(&state, j.related.Gang, "Failed", failed.Reason, failed.Message)
	case deferred != nil:
		judgeFailure(&state, j.related.Gang, attemptFailed, deferred.Reason, deferred.Message)
	}
	state.CreatesNoMorePods = ended
	state.SuspendObserved = state.Suspended && (j.kind.Suspended == nil || cmp.Or(j.shows(j.kind.Suspended), failed) != nil)
	return state
}

func (j *describedJob) Resume(ctx context.Context, c client.Client, marks Marks) error {
	job := j.object.DeepCopy()
	failures := []error{unstructured.SetNestedField(job.Object, false, jobkind.Steps(j.kind.Suspend)...)}
	for _, set := range j.sets {
		failures = append(failures, set.template.Edit(job.Object, func(template *metav1.ObjectMeta) { marks.Apply(template, set.Name) }))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return c.Patch(ctx, job, patchSince(j.stored))
}

func (j *describedJob) Suspend(ctx context.Context, c client.Client) error {
	job := j.stored.DeepCopy()
	if err := unstructured.SetNestedField(job.Object, true, jobkind.Steps(j.kind.Suspend)...); err != nil {
		return err
	}
	return c.Patch(ctx, job, patchSince(j.stored))
}

// CleanUp revives a job whose operator has given up.
func (j *describedJob) CleanUp(ctx context.Context, c client.Client) error {
	return PatchStatus(ctx, c, j.stored, map[string]any{"conditions": conditionsWithout(j.stored, "Failed", attemptFailed), "completionTime": nil})
}

// End shows the failure in the job's status, as far as the kind lets it. An unknown operator may not heed that, so End suspends the job
// too, and marks it as ended. The condition has the stop's time, so a call that is repeated between the two writes changes nothing.
func (j *describedJob) End(ctx context.Context, c client.Client, stop *v1.Stop, _ time.Time) error {
	if match := j.failedMatch(); j.shows(match) == nil || j.kind.Revivable {
		status := map[string]any{"conditions": append(conditionsWithout(j.stored, match.Condition, attemptFailed, "Running"), failedCondition(match.Condition, stop, stop.At.Time))}
		if match.Field != "" {
			status = nested(jobkind.Steps(match.Field)[1:], match.Value)
		}
		if err := PatchStatus(ctx, c, j.stored, status); client.IgnoreNotFound(err) != nil && !apierrors.IsInvalid(err) {
			return err
		}
	}
	patch := nested(jobkind.Steps(j.kind.Suspend), true)
	patch["metadata"] = map[string]any{"uid": j.stored.GetUID(), "annotations": map[string]v1.Reason{v1.EndedAnnotation: stop.Reason}}
	return mergePatch(ctx, c, j.stored, patch)
}

// nested returns an object that has only one value, at a path.
func nested(path []string, value any) map[string]any {
	if len(path) > 1 {
		value = nested(path[1:], value)
	}
	return map[string]any{path[0]: value}
}

// conditionsWithout returns a job's conditions as they are written, but for those of some types.
func conditionsWithout(job *unstructured.Unstructured, types ...string) []any {
	written, _ := pathOf("status.conditions").Value(job.Object).([]any)
	return slices.DeleteFunc(append([]any{}, written...), func(condition any) bool {
		fields, _ := condition.(map[string]any)
		return slices.ContainsFunc(types, func(unwanted string) bool { return fields["type"] == unwanted })
	})
}

func failedCondition(kind string, stop *v1.Stop, now time.Time) metav1.Condition {
	return metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: string(stop.Reason), Message: stop.Message, LastTransitionTime: metav1.NewTime(now)}
}
