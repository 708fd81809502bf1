package adapter

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	jobSetNameLabel    = "jobset.sigs.k8s.io/jobset-name"
	replicatedJobLabel = "jobset.sigs.k8s.io/replicatedjob-name"
)

// jobSet adapts a JobSet. Each replicated job is a pod set.
type jobSet struct {
	defaults
	jobSetFields
	object   *unstructured.Unstructured
	gang     *v1.Gang
	children []batchJob
	// fault says why the JobSet's spec could not be decoded in full.
	fault error
}

type jobSetFields struct {
	Spec struct {
		Suspend        bool            `json:"suspend"`
		ManagedBy      string          `json:"managedBy"`
		ReplicatedJobs []replicatedJob `json:"replicatedJobs"`
		StartupPolicy  struct {
			Order string `json:"startupPolicyOrder"`
		} `json:"startupPolicy"`
		FailurePolicy *struct {
			MaxRestarts int32        `json:"maxRestarts"`
			Rules       []jobSetRule `json:"rules"`
		} `json:"failurePolicy"`
	} `json:"spec"`
	Status struct {
		Conditions []metav1.Condition `json:"conditions"`
		Restarts   int32              `json:"restartsCountTowardsMax"`
	} `json:"status"`
}

type replicatedJob struct {
	Name      string                  `json:"name"`
	Replicas  *int32                  `json:"replicas"`
	Template  batchv1.JobTemplateSpec `json:"template"`
	DependsOn []struct {
		Name   string `json:"name"`
		Status string `json:"status"`
	} `json:"dependsOn"`
}

func adaptJobSet(object *unstructured.Unstructured, related Related) *jobSet {
	j := &jobSet{object: object, gang: related.Gang}
	for _, child := range related.jobsOf(object) {
		j.children = append(j.children, batchJob{Job: &child})
	}
	j.fault = decode.SpecAndStatus(object, &j.Spec, &j.Status)
	return j
}

func (j *jobSet) Object() client.Object { return j.object }

func (j *jobSet) Limits() lifecycle.JobLimits {
	terms := j.defaults.Limits()
	if policy := j.Spec.FailurePolicy; policy != nil {
		terms.BackoffLimit = &policy.MaxRestarts
	}
	return terms
}

// PodSets counts the pods that are left to run. A Job that has succeeded is not run again, but a failed or deleted Job is.
func (j *jobSet) PodSets() []v1.PodSet {
	var sets []v1.PodSet
	for i, replicated := range j.Spec.ReplicatedJobs {
		var count int64
		fresh := int64(ptr.Deref(replicated.Replicas, 1))
		for _, child := range j.children {
			if child.Labels[replicatedJobLabel] != replicated.Name || child.DeletionTimestamp != nil || child.hasFailed() {
				continue
			}
			if fresh--; child.outcome() == nil {
				count += int64(child.PodSets()[0].Count)
			}
		}
		count += max(0, fresh) * int64(plannedJob(replicated.Template.Spec).PodSets()[0].Count)
		set := v1.PodSet{Name: replicated.Name, Count: ClampCount(count)}
		if len(replicated.DependsOn) > 0 || (i > 0 && j.Spec.StartupPolicy.Order == "InOrder") {
			set.Arrival = v1.ArriveLater
		}
		if j.annotation(replicated, exclusiveTopology) != "" {
			set.Arrival = v1.ArriveOneByOne // The operator's webhook refuses a Job's other pods until its first is bound.
		}
		sets = append(sets, set)
	}
	return sets
}

func (j *jobSet) TemplatePath(set string) podtemplate.Path {
	at := slices.IndexFunc(j.Spec.ReplicatedJobs, func(replicated replicatedJob) bool { return replicated.Name == set })
	return podtemplate.Path{"spec", "replicatedJobs", strconv.Itoa(at), "template", "spec", "template"}
}

func (j *jobSet) Template(set string) (*corev1.PodTemplateSpec, error) {
	return ReadTemplate(j.object, j.TemplatePath(set), map[string]string{jobSetNameLabel: j.object.GetName(), replicatedJobLabel: set})
}

func (j *jobSet) State() lifecycle.Job {
	state := lifecycle.Job{Suspended: j.Spec.Suspend, Inadmissible: runElsewhere(j.Spec.ManagedBy, "jobset.sigs.k8s.io/jobset-controller")}
	state.Inadmissible = cmp.Or(unreadable(j.fault), state.Inadmissible)
	state.OperatorRestarts = new(j.Status.Restarts)
	j.readReplicatedJobs(&state)
	state.SuspendObserved = state.Suspended && (meta.IsStatusConditionTrue(j.Status.Conditions, "Failed") || meta.IsStatusConditionTrue(j.Status.Conditions, "Suspended"))
	for _, child := range j.children {
		state.NeedsCleanup = state.NeedsCleanup || child.hasFailed() || child.hasOnlyFailedPods() || child.cannotFinish()
		if child.outcome() == nil {
			state.SuspendObserved = state.SuspendObserved && child.State().SuspendObserved
			state.FailedPods, state.SucceededPods = max(state.FailedPods, child.failed()), state.SucceededPods+child.succeeded()
		}
	}
	if meta.IsStatusConditionTrue(j.Status.Conditions, "Completed") {
		state.Outcome = &lifecycle.Outcome{Succeeded: true}
	} else if failure := j.failure(); failure != nil {
		j.readFailure(&state, failure)
	}
	state.CreatesNoMorePods = state.Outcome != nil
	return state
}

func (j *jobSet) readReplicatedJobs(state *lifecycle.Job) {
	for _, replicated := range j.Spec.ReplicatedJobs {
		planned := plannedJob(replicated.Template.Spec).State()
		state.Attempt = max(state.Attempt, planned.Attempt)
		state.NeedsDisruptionTarget, state.RunsOnce = state.NeedsDisruptionTarget || planned.NeedsDisruptionTarget, cmp.Or(state.RunsOnce, planned.RunsOnce)
		for _, dependency := range replicated.DependsOn {
			if dependency.Status == "Complete" || slices.Contains(state.Deferred, dependency.Name) {
				state.Deferred = append(state.Deferred, replicated.Name)
			}
		}
		state.SequentialPods = state.SequentialPods || planned.SequentialPods || len(state.Deferred) > 0
		state.Inadmissible = cmp.Or(state.Inadmissible, j.unplannable(replicated))
	}
}

func (j batchJob) hasFailed() bool { return j.outcome() != nil && !j.outcome().Succeeded }

// hasOnlyFailedPods reports whether an unfinished Job has failed pods and no succeeded pod. The failed pods count toward the Job's own
// backoffLimit.
func (j batchJob) hasOnlyFailedPods() bool {
	return j.outcome() == nil && j.failed() > 0 && j.succeeded() == 0
}

func (j *jobSet) Unresumable([]*corev1.Pod) bool {
	return slices.ContainsFunc(j.children, func(child batchJob) bool { return child.outcome() == nil && child.Unresumable(nil) })
}

func (j *jobSet) Resume(ctx context.Context, c client.Client, marks Marks) error {
	job := j.object.DeepCopy()
	failures := []error{unstructured.SetNestedField(job.Object, false, "spec", "suspend")}
	for _, replicated := range j.Spec.ReplicatedJobs {
		failures = append(failures, j.TemplatePath(replicated.Name).Edit(job.Object, func(template *metav1.ObjectMeta) { marks.Apply(template, replicated.Name) }))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return c.Patch(ctx, job, patchSince(j.object))
}

// Suspend first deletes the Jobs that a suspension would mark Complete. The operator then creates them again.
func (j *jobSet) Suspend(ctx context.Context, c client.Client) error {
	for _, child := range j.children {
		if child.outcome() == nil && child.Unresumable(nil) {
			if err := Delete(ctx, c, child.DeepCopy()); err != nil {
				return err
			}
		}
	}
	job := j.object.DeepCopy()
	if err := unstructured.SetNestedField(job.Object, true, "spec", "suspend"); err != nil {
		return err
	}
	return c.Patch(ctx, job, patchSince(j.object))
}

// CleanUp deletes the Jobs that have failed or have only failed pods, so that the operator creates them again. A failed Job stays
// until the JobSet's failure policy has acted on it. Once these Jobs are gone, CleanUp removes the JobSet's failure condition.
func (j *jobSet) CleanUp(ctx context.Context, c client.Client) error {
	if at := slices.IndexFunc(j.children, batchJob.cannotFinish); at >= 0 {
		return j.children[at].letFinish(ctx, c) // The operator sees a Job's end only once it has finished.
	}
	failed := j.failure() != nil
	spent := slices.DeleteFunc(slices.Clone(j.children), func(child batchJob) bool { return !child.hasOnlyFailedPods() && (!failed || !child.hasFailed()) })
	for _, child := range spent {
		if err := Delete(ctx, c, child.DeepCopy()); err != nil {
			return err
		}
	}
	if !failed || len(spent) > 0 {
		return nil
	}
	conditions := slices.Clone(j.Status.Conditions)
	meta.RemoveStatusCondition(&conditions, "Failed")
	meta.RemoveStatusCondition(&conditions, attemptFailed)
	return PatchStatus(ctx, c, j.object, map[string]any{"conditions": conditions, "terminalState": nil})
}

func (j *jobSet) End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error {
	conditions := slices.Clone(j.Status.Conditions)
	meta.RemoveStatusCondition(&conditions, attemptFailed)
	meta.SetStatusCondition(&conditions, metav1.Condition{
		Type: "Failed", Status: metav1.ConditionTrue, Reason: string(stop.Reason), Message: stop.Message, LastTransitionTime: metav1.NewTime(now),
	})
	return PatchStatus(ctx, c, j.object, map[string]any{"conditions": conditions, "terminalState": "Failed"})
}
