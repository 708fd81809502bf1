package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	kubeflowPrefix = "training.kubeflow.org/"

	launcherSet, workerSet = "launcher", "worker"
)

// kubeflowJob is what the Kubeflow kinds share. Each role is a pod set, named in lower case.
type kubeflowJob struct {
	defaults
	kubeflowFields
	object *unstructured.Unstructured
	// rolesField is the field of the spec that holds roles.
	rolesField string
	roles      map[string]kubeflowRole
	// fault is set if two roles have names that differ only in case.
	fault error
}

type kubeflowFields struct {
	Spec struct {
		LauncherCreationPolicy string `json:"launcherCreationPolicy"`
		CleanPodPolicy         string `json:"cleanPodPolicy"`
		SuccessPolicy          string `json:"successPolicy"`
		DynamicWorkers         bool   `json:"enableDynamicWorker"`
		ElasticPolicy          *struct {
			MinReplicas *int32     `json:"minReplicas"`
			MaxReplicas *int32     `json:"maxReplicas"`
			Metrics     []struct{} `json:"metrics"`
		} `json:"elasticPolicy"`
		RunPolicy struct {
			Suspend        bool   `json:"suspend"`
			CleanPodPolicy string `json:"cleanPodPolicy"`
			ManagedBy      string `json:"managedBy"`
		} `json:"runPolicy"`
	} `json:"spec"`
	Status kubeflowStatus `json:"status"`
}

type kubeflowRole struct {
	// Key is the role as the job spells it.
	Key           string               `json:"-"`
	Replicas      *int32               `json:"replicas"`
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy"`
	// Template leaves out the pod's spec, which is decoded only for planning.
	Template struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	} `json:"template"`
}

type kubeflowStatus struct {
	CompletionTime *metav1.Time        `json:"completionTime"`
	Conditions     []kubeflowCondition `json:"conditions"`
	Replicas       map[string]struct {
		Succeeded int32 `json:"succeeded"`
	} `json:"replicaStatuses"`
}

type kubeflowCondition struct {
	Type               string                 `json:"type"`
	Status             corev1.ConditionStatus `json:"status"`
	Reason             string                 `json:"reason,omitempty"`
	Message            string                 `json:"message,omitempty"`
	LastUpdateTime     metav1.Time            `json:"lastUpdateTime,omitzero"`
	LastTransitionTime metav1.Time            `json:"lastTransitionTime,omitzero"`
}

func readKubeflowJob(object *unstructured.Unstructured, rolesField string) (kubeflowJob, error) {
	j := kubeflowJob{object: object, rolesField: rolesField, roles: map[string]kubeflowRole{}}
	failures := []error{runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &j.kubeflowFields)}
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", rolesField)
	roles, _ := field.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(roles)) {
		if twin, taken := j.roles[strings.ToLower(key)]; taken {
			j.fault = fmt.Errorf("the roles %.63q and %.63q differ only in case", twin.Key, key)
		}
		var role kubeflowRole
		written, _ := roles[key].(map[string]any)
		failures = append(failures, runtime.DefaultUnstructuredConverter.FromUnstructured(written, &role))
		role.Key = key
		j.roles[strings.ToLower(key)] = role
	}
	return j, errors.Join(failures...)
}

func (j *kubeflowJob) Object() client.Object { return j.object }

func (j *kubeflowJob) TemplatePath(set string) podtemplate.Path {
	return podtemplate.Path{"spec", j.rolesField, cmp.Or(j.roles[set].Key, set), "template"}
}

// state returns the part of the job's state that comes from the spec alone.
func (j *kubeflowJob) state(operator string) lifecycle.Job {
	state := lifecycle.Job{Suspended: j.Spec.RunPolicy.Suspend, Traits: lifecycle.Traits{FixedNames: true}, Inadmissible: unreadable(j.fault)}
	state.Inadmissible, state.Size = cmp.Or(state.Inadmissible, runElsewhere(j.Spec.RunPolicy.ManagedBy, operator)), j.workers()
	for _, role := range j.roles {
		state.Attempt = max(state.Attempt, gangs.AttemptOf(&role.Template.Metadata))
	}
	switch cmp.Or(j.Spec.RunPolicy.CleanPodPolicy, j.Spec.CleanPodPolicy) {
	case "All":
		state.CleanPodPolicy = lifecycle.CleanAll
	case "None":
		state.CleanPodPolicy = lifecycle.CleanNone
	}
	return state
}

func (j *kubeflowJob) condition(kind string) *kubeflowCondition {
	for i := range j.Status.Conditions {
		if condition := &j.Status.Conditions[i]; condition.Type == kind && condition.Status == corev1.ConditionTrue {
			return condition
		}
	}
	return nil
}

func (j *kubeflowJob) failure() *kubeflowCondition {
	return cmp.Or(j.condition("Failed"), j.condition(attemptFailed))
}

func (j *kubeflowJob) Resume(ctx context.Context, c client.Client, marks Marks) error {
	return j.patchSpec(ctx, c, false, marks.Size, marks.Apply)
}

func (j *kubeflowJob) Suspend(ctx context.Context, c client.Client) error {
	return j.patchSpec(ctx, c, true, 0, func(*metav1.ObjectMeta, string) {})
}

// CleanUp removes the operator's Failed or AttemptFailed condition. The operator then obeys the suspend field again.
func (j *kubeflowJob) CleanUp(ctx context.Context, c client.Client) error {
	return j.patchConditions(ctx, c, j.conditionsBut("Failed", attemptFailed), nil)
}

func (j *kubeflowJob) End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error {
	at := metav1.NewTime(now)
	ended := kubeflowCondition{Reason: string(stop.Reason), Message: stop.Message, LastUpdateTime: at, LastTransitionTime: at}
	running, failed := ended, ended
	running.Type, running.Status = "Running", corev1.ConditionFalse
	failed.Type, failed.Status = "Failed", corev1.ConditionTrue
	return j.patchConditions(ctx, c, append(j.conditionsBut("Running", "Restarting", "Failed", attemptFailed), running, failed), &at)
}

func (j *kubeflowJob) conditionsBut(kinds ...string) []kubeflowCondition {
	return slices.DeleteFunc(slices.Clone(j.Status.Conditions), func(condition kubeflowCondition) bool { return slices.Contains(kinds, condition.Type) })
}

func (j *kubeflowJob) patchConditions(ctx context.Context, c client.Client, conditions []kubeflowCondition, completed *metav1.Time) error {
	return PatchStatus(ctx, c, j.object, map[string]any{"conditions": conditions, "completionTime": completed})
}

func (j *kubeflowJob) patchSpec(ctx context.Context, c client.Client, suspend bool, size int32, edit func(template *metav1.ObjectMeta, set string)) error {
	job := j.object.DeepCopy()
	if j.workers() > 0 {
		setSize(job, size, j.workers())
	}
	if err := unstructured.SetNestedField(job.Object, suspend, "spec", "runPolicy", "suspend"); err != nil {
		return err
	}
	for set := range j.roles {
		// The error can be ignored: a role with no template either has no pods, or keeps the job from being admitted.
		_ = j.TemplatePath(set).Edit(job.Object, func(template *metav1.ObjectMeta) { edit(template, set) })
	}
	return c.Patch(ctx, job, patchSince(j.object))
}
