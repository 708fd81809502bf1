package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

var mpiJobKind = customKind(schema.GroupVersionKind{Group: "kubeflow.org", Version: "v2beta1", Kind: "MPIJob"}, []string{"spec", "runPolicy"}, adaptMPIJob)

const (
	launcherSet, workerSet = "launcher", "worker"

	// launcherRevision stamps the launcher's template. The operator builds the launcher Job once,
	// even while suspended, so the stamp shows whether that Job predates an edit.
	launcherRevision = "batchlifecycle.dev/launcher-revision"
)

var mpiRoles = map[string]string{launcherSet: "Launcher", workerSet: "Worker"}

// mpiJob adapts a kubeflow.org/v2beta1 MPIJob.
type mpiJob struct {
	object *unstructured.Unstructured
	mpiFields
	launcher *batchJob
}

func adaptMPIJob(object *unstructured.Unstructured, children []batchv1.Job) (Job, error) {
	j := &mpiJob{object: object}
	for i := range children {
		if children[i].Name == object.GetName()+"-launcher" {
			j.launcher = &batchJob{&children[i]}
		}
	}
	return j, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &j.mpiFields)
}

func (j *mpiJob) Object() client.Object           { return j.object }
func (*mpiJob) OnPodFailure() v1.PodFailureAction { return v1.RequeueGang }
func (*mpiJob) Unresumable([]*corev1.Pod) bool    { return false }
func (*mpiJob) Blame(*corev1.Pod) lifecycle.Blame { return lifecycle.Blamed }
func (j *mpiJob) replicas(set string) mpiReplicas { return j.Spec.Replicas[mpiRoles[set]] }

func (j *mpiJob) PodSets() []v1.PodSet {
	launcher := v1.PodSet{Name: launcherSet, Count: 1}
	if j.Spec.LauncherCreationPolicy == "WaitForWorkersReady" {
		launcher.Wave = 1 // The operator's own wait passes trivially while the job is suspended.
	}
	workers := ptr.Deref(j.replicas(workerSet).Replicas, 0)
	if workers <= 0 {
		return []v1.PodSet{launcher}
	}
	if !j.Spec.RunPolicy.Suspend {
		workers = max(0, workers-j.Status.Replicas[mpiRoles[workerSet]].Succeeded)
	}
	return []v1.PodSet{launcher, {Name: workerSet, Count: workers}}
}

func (j *mpiJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	field, _, _ := unstructured.NestedFieldNoCopy(j.object.Object, "spec", "mpiReplicaSpecs", mpiRoles[set], "template")
	written, found := field.(map[string]any)
	if !found {
		return nil, fmt.Errorf("spec.mpiReplicaSpecs.%s.template is missing", mpiRoles[set])
	}
	template := &corev1.PodTemplateSpec{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(written, template); err != nil {
		return nil, fmt.Errorf("spec.mpiReplicaSpecs.%s.template: %w", mpiRoles[set], err)
	}
	unmark(&template.ObjectMeta)
	delete(template.Annotations, launcherRevision)

	// What the operator adds, as far as selectors and the API server's checks can tell.
	metav1.SetMetaDataLabel(&template.ObjectMeta, "training.kubeflow.org/operator-name", "mpi-operator")
	metav1.SetMetaDataLabel(&template.ObjectMeta, "training.kubeflow.org/job-name", j.object.GetName())
	metav1.SetMetaDataLabel(&template.ObjectMeta, "training.kubeflow.org/job-role", set)
	restartPolicy, volumes := corev1.RestartPolicyNever, []string{"ssh-auth"}
	if set == launcherSet {
		restartPolicy, volumes = corev1.RestartPolicyOnFailure, append(volumes, "mpi-job-config")
	}
	template.Spec.RestartPolicy = cmp.Or(j.replicas(set).RestartPolicy, restartPolicy)
	for _, name := range volumes {
		template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: name})
	}
	return template, nil
}

func (j *mpiJob) State() lifecycle.Job {
	state := lifecycle.Job{
		Suspended:      j.Spec.RunPolicy.Suspend,
		Attempt:        markedAttempt(new(j.replicas(launcherSet).Template.Metadata)),
		Outcome:        j.outcome(),
		FixedNames:     true,
		Decider:        launcherSet,
		CleanPodPolicy: map[string]lifecycle.CleanPodPolicy{"All": lifecycle.CleanAll, "None": lifecycle.CleanNone}[j.Spec.RunPolicy.CleanPodPolicy],
	}
	state.Sealed = state.Outcome != nil && (j.launcher == nil || j.launcher.outcome() != nil)
	if j.launcher != nil {
		state.FailedPods = j.launcher.failed()
	}
	if state.Suspended {
		state.Quiet = j.Status.condition("Suspended") != nil && (j.launcher == nil || j.launcher.State().Quiet)
		state.Untidy = j.templatesUntidy() || j.launcherUntidy() || j.Status.condition("Failed") != nil
	}
	if manager := j.Spec.RunPolicy.ManagedBy; manager != "" && manager != "kubeflow.org/mpi-operator" {
		state.Obstacle = &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: "its pods are run elsewhere, by " + manager}
	}
	return state
}

// outcome needs a completion time: the operator marks a job Failed without one when a worker is evicted, and goes on.
func (j *mpiJob) outcome() *lifecycle.Outcome {
	failure := j.Status.condition("Failed")
	switch {
	case j.Status.CompletionTime == nil:
		return nil
	case j.Status.condition("Succeeded") != nil:
		return &lifecycle.Outcome{Succeeded: true}
	case failure != nil:
		return failedWith(failure.Reason, failure.Message)
	default:
		return nil
	}
}

// wantedRevision is the stamp that the launcher's template should have. A job that was never edited needs none.
func (j *mpiJob) wantedRevision() string {
	template, err := j.Template(launcherSet)
	if err != nil || j.object.GetGeneration() <= 1 {
		return j.replicas(launcherSet).Template.Metadata.Annotations[launcherRevision]
	}
	spec, _, _ := unstructured.NestedMap(j.object.Object, "spec")
	delete(spec, "mpiReplicaSpecs")
	delete(spec, "runPolicy")
	return gangs.Digest(template, spec)
}

func (j *mpiJob) templatesUntidy() bool {
	template := j.replicas(launcherSet).Template.Metadata
	return markedAttempt(&template) != 0 || template.Annotations[launcherRevision] != j.wantedRevision()
}

// launcherUntidy holds for a launcher Job that has run, and so may be backing off, or that is out of date.
func (j *mpiJob) launcherUntidy() bool {
	return j.launcher != nil &&
		(j.launcher.State().Attempt != 0 || j.launcher.Spec.Template.Annotations[launcherRevision] != j.wantedRevision())
}

func (j *mpiJob) Resume(ctx context.Context, c client.Client, marks Marks) error {
	return j.patchSpec(ctx, c, false, marks.apply)
}

func (j *mpiJob) Suspend(ctx context.Context, c client.Client) error {
	return j.patchSpec(ctx, c, true, func(*metav1.ObjectMeta, string) {})
}

// Tidy unmarks the templates before it deletes the launcher Job, which the operator rebuilds from them at once.
func (j *mpiJob) Tidy(ctx context.Context, c client.Client) error {
	switch {
	case j.templatesUntidy():
		return j.patchSpec(ctx, c, true, func(template *metav1.ObjectMeta, set string) {
			unmark(template)
			if set == launcherSet {
				metav1.SetMetaDataAnnotation(template, launcherRevision, j.wantedRevision())
			}
		})
	case j.launcherUntidy():
		return Delete(ctx, c, j.launcher.Job)
	default:
		return j.patchStatus(ctx, c, j.conditionsBut("Failed"), nil)
	}
}

// Fail marks the MPIJob before its launcher Job, or the operator would give a reason of its own.
func (j *mpiJob) Fail(ctx context.Context, c client.Client, cause lifecycle.Cause, now time.Time) error {
	if j.outcome() != nil {
		return j.launcher.Fail(ctx, c, cause, now)
	}
	at := metav1.NewTime(now)
	ended := mpiCondition{Reason: string(cause.Reason), Message: cause.Message, LastUpdateTime: at, LastTransitionTime: at}
	running, failed := ended, ended
	running.Type, running.Status = "Running", corev1.ConditionFalse
	failed.Type, failed.Status = "Failed", corev1.ConditionTrue
	return j.patchStatus(ctx, c, append(j.conditionsBut("Running", "Failed"), running, failed), &at)
}

func (j *mpiJob) conditionsBut(kinds ...string) []mpiCondition {
	return slices.DeleteFunc(slices.Clone(j.Status.Conditions), func(condition mpiCondition) bool { return slices.Contains(kinds, condition.Type) })
}

func (j *mpiJob) patchStatus(ctx context.Context, c client.Client, conditions []mpiCondition, completed *metav1.Time) error {
	patch, err := json.Marshal(map[string]any{
		"metadata": map[string]any{"resourceVersion": j.object.GetResourceVersion()},
		"status":   map[string]any{"conditions": conditions, "completionTime": completed},
	})
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, j.object.DeepCopy(), client.RawPatch(types.MergePatchType, patch))
}

func (j *mpiJob) patchSpec(ctx context.Context, c client.Client, suspend bool, edit func(template *metav1.ObjectMeta, set string)) error {
	job := j.object.DeepCopy()
	failures := []error{unstructured.SetNestedField(job.Object, suspend, "spec", "runPolicy", "suspend")}
	for set, role := range mpiRoles {
		replicas, found := j.Spec.Replicas[role]
		if !found {
			continue
		}
		template := replicas.Template.Metadata.DeepCopy()
		edit(template, set)
		for field, values := range map[string]map[string]string{"labels": template.Labels, "annotations": template.Annotations} {
			failures = append(failures, unstructured.SetNestedStringMap(job.Object, values, "spec", "mpiReplicaSpecs", role, "template", "metadata", field))
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return c.Patch(ctx, job, since(j.object))
}
