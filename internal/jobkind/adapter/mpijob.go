package adapter

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// launcherRevision is an annotation on the launcher's template. The operator builds the launcher Job only once, even while the MPIJob
// is suspended. The annotation shows whether the launcher Job predates an edit.
const launcherRevision = "batchlifecycle.dev/launcher-revision"

// mpiJob adapts a kubeflow.org/v2beta1 MPIJob.
type mpiJob struct {
	kubeflowJob
	launcher *batchJob
}

func adaptMPIJob(object *unstructured.Unstructured, related Related) (Job, error) {
	job, err := readKubeflowJob(object, jobkind.MPIJob.Roles.Field)
	j := &mpiJob{kubeflowJob: job}
	for _, child := range related.jobsOf(object) {
		if child.Name == object.GetName()+"-launcher" {
			j.launcher = &batchJob{Job: &child}
		}
	}
	return j, err
}

func (j *mpiJob) PodSets() []v1.PodSet {
	launcher := v1.PodSet{Name: launcherSet, Count: 1}
	if j.Spec.LauncherCreationPolicy == "WaitForWorkersReady" {
		launcher.Wave = 1 // The operator's own wait for the workers passes at once while the job is suspended.
	}
	workers := ptr.Deref(j.roles[workerSet].Replicas, 0)
	if workers <= 0 {
		return []v1.PodSet{launcher}
	}
	if !j.Spec.RunPolicy.Suspend {
		workers = max(0, workers-j.Status.Replicas["Worker"].Succeeded)
	}
	return []v1.PodSet{launcher, {Name: workerSet, Count: workers}}
}

func (j *mpiJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	template, err := ReadTemplate(j.object, j.TemplatePath(set), map[string]string{
		kubeflowPrefix + "operator-name": "mpi-operator",
		kubeflowPrefix + "job-name":      j.object.GetName(),
		kubeflowPrefix + "job-role":      set,
	})
	if err != nil {
		return nil, err
	}
	delete(template.Annotations, launcherRevision)
	restartPolicy := corev1.RestartPolicyNever
	if set == launcherSet {
		restartPolicy = corev1.RestartPolicyOnFailure
	}
	template.Spec.RestartPolicy = cmp.Or(j.roles[set].RestartPolicy, restartPolicy)
	return template, nil
}

func (j *mpiJob) State() lifecycle.Job {
	state := j.state("kubeflow.org/mpi-operator")
	state.Outcome, state.Leader = j.outcome(), launcherSet
	state.CreatesNoMorePods = state.Outcome != nil && (j.launcher == nil || j.launcher.outcome() != nil)
	if j.launcher != nil {
		state.FailedPods = j.launcher.failed()
	}
	if state.Suspended {
		state.SuspendObserved = j.condition("Suspended") != nil && (j.launcher == nil || j.launcher.State().SuspendObserved)
		state.NeedsCleanup = j.templatesNeedCleanup() || j.launcherNeedsCleanup() || j.failure() != nil
	}
	return state
}

// Replaces is true for every pod but a failed worker. The operator doesn't replace a failed worker, so the gang would stay incomplete.
func (j *mpiJob) Replaces(pod *corev1.Pod) bool {
	return pod.Labels[kubeflowPrefix+"job-role"] == launcherSet || pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil
}

// outcome requires a completion time. When a worker is evicted, the operator marks the job Failed with no completion time, and carries
// on.
func (j *mpiJob) outcome() *lifecycle.Outcome {
	failure := j.condition("Failed")
	switch {
	case j.Status.CompletionTime == nil:
		return nil
	case j.condition("Succeeded") != nil:
		return &lifecycle.Outcome{Succeeded: true}
	case failure != nil:
		return FailedWith(failure.Reason, failure.Message)
	default:
		return nil
	}
}

// wantedRevision returns the launcherRevision that the launcher's template should have. A job that was never edited needs no revision.
func (j *mpiJob) wantedRevision() string {
	template, err := j.Template(launcherSet)
	if err != nil || j.object.GetGeneration() <= 1 {
		return j.roles[launcherSet].Template.Metadata.Annotations[launcherRevision]
	}
	spec, _, _ := unstructured.NestedMap(j.object.Object, "spec")
	delete(spec, j.rolesField)
	delete(spec, "runPolicy")
	return gangs.Digest(template, spec)
}

func (j *mpiJob) templatesNeedCleanup() bool {
	template := j.roles[launcherSet].Template.Metadata
	return gangs.AttemptOf(&template) != 0 || template.Annotations[launcherRevision] != j.wantedRevision()
}

// launcherNeedsCleanup reports whether the launcher Job must be rebuilt. A launcher that has run may be backing off, and a launcher
// that predates an edit is out of date.
func (j *mpiJob) launcherNeedsCleanup() bool {
	return j.launcher != nil &&
		(j.launcher.State().Attempt != 0 || j.launcher.Spec.Template.Annotations[launcherRevision] != j.wantedRevision())
}

// CleanUp removes the marks from the templates before it deletes the launcher Job, because the operator rebuilds that Job from the
// templates at once.
func (j *mpiJob) CleanUp(ctx context.Context, c client.Client) error {
	switch {
	case j.templatesNeedCleanup():
		return j.patchSpec(ctx, c, true, 0, func(template *metav1.ObjectMeta, set string) {
			unmark(template)
			if set == launcherSet {
				metav1.SetMetaDataAnnotation(template, launcherRevision, j.wantedRevision())
			}
		})
	case j.launcherNeedsCleanup():
		return Delete(ctx, c, j.launcher.Job)
	default:
		return j.kubeflowJob.CleanUp(ctx, c)
	}
}

// End fails the MPIJob first, and its launcher Job on a later call. In the other order, the operator would write a reason of its own.
func (j *mpiJob) End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error {
	if j.outcome() != nil {
		return j.launcher.End(ctx, c, stop, now)
	}
	return j.kubeflowJob.End(ctx, c, stop, now)
}
