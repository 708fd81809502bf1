package adapter

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// rayJob adapts a RayJob. Ray gets over the loss of a worker, so only the head, the submitter and the job's status can fail an attempt.
type rayJob struct {
	*rayCluster
	rayJobFields
	submitter *batchJob
}

type rayJobFields struct {
	Spec struct {
		SubmissionMode string `json:"submissionMode"`
		BackoffLimit   *int32 `json:"backoffLimit"`
		// KeepCluster is how long the cluster is kept after the job's end.
		KeepCluster     int32             `json:"ttlSecondsAfterFinished"`
		ClusterSelector map[string]string `json:"clusterSelector"`
	} `json:"spec"`
	Status struct {
		State   string `json:"jobDeploymentStatus"`
		Reason  string `json:"reason"`
		Message string `json:"message"`
	} `json:"status"`
}

const raySubmitterContainer = "ray-job-submitter"

var raySubmitterResources = corev1.ResourceRequirements{
	Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("500m"), corev1.ResourceMemory: resource.MustParse("200Mi")},
	Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourceMemory: resource.MustParse("1Gi")},
}

func adaptRayJob(stored *unstructured.Unstructured, related Related) *rayJob {
	described := adaptDescribed(jobkind.RayJob, WithDefaultTemplates(stored), related)
	described.stored = stored
	j := &rayJob{rayCluster: readRayCluster(described, "spec.rayClusterSpec")}
	j.decode(nil, &j.rayJobFields)
	if !submitsByJob(stored) {
		j.sets = slices.DeleteFunc(j.sets, func(set foundSet) bool { return set.Name == jobkind.RaySubmitter && set.entry == nil })
	}
	if children := related.jobsOf(stored); len(children) > 0 {
		j.submitter = &batchJob{Job: &children[0]}
	}
	return j
}

func submitsByJob(job *unstructured.Unstructured) bool {
	mode := pathOf("spec.submissionMode").Value(job.Object)
	return mode == nil || mode == "K8sJobMode"
}

// WithDefaultTemplates returns a job with the pod templates that its operator would make up, so that these can be marked too.
func WithDefaultTemplates(job *unstructured.Unstructured) *unstructured.Unstructured {
	path := pathOf("spec.submitterPodTemplate")
	if job.GroupVersionKind() != jobkind.RayJob.GroupVersionKind || !submitsByJob(job) || path.Value(job.Object) != nil {
		return job
	}
	head, err := pathOf("spec.rayClusterSpec.headGroupSpec.template").Read(job.Object)
	if err != nil {
		return job // The fault is reported when the head is planned.
	}
	submitter := corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{addedContainer(head, raySubmitterContainer, raySubmitterResources)}}
	spec, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&submitter) // An API type always converts.
	job = job.DeepCopy()
	_ = unstructured.SetNestedMap(job.Object, map[string]any{"spec": spec}, path...) // The head shows that the job has a spec.
	return job
}

// ShutDownAfterJob has a RayJob delete its cluster as soon as it ends. KubeRay would otherwise create each deleted pod again.
func ShutDownAfterJob(job *unstructured.Unstructured) {
	if spec, is := job.Object["spec"].(map[string]any); is && job.GroupVersionKind() == jobkind.RayJob.GroupVersionKind {
		spec["shutdownAfterJobFinishes"] = true
		delete(spec, "ttlSecondsAfterFinished")
		delete(spec, "deletionStrategy")
	}
}

func (j *rayJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	if set == jobkind.RaySubmitter {
		return j.describedJob.Template(set)
	}
	template, err := j.rayCluster.Template(set)
	if err == nil && set == jobkind.RayHead && j.Spec.SubmissionMode == "SidecarMode" {
		template.Spec.Containers = append(template.Spec.Containers, addedContainer(template, raySubmitterContainer, raySubmitterResources))
	}
	return template, err
}

// Limits lets the annotation backoff-limit count, because the CRD writes a backoffLimit of 0 into every job that names none.
func (j *rayJob) Limits() lifecycle.JobLimits {
	limits := j.rayCluster.Limits()
	if _, annotated := j.object.GetAnnotations()[v1.BackoffLimitAnnotation]; !annotated || *cmp.Or(j.Spec.BackoffLimit, new(int32)) > 0 {
		limits.BackoffLimit = j.Spec.BackoffLimit
	}
	return limits
}

func (j *rayJob) State() lifecycle.Job {
	state := j.rayCluster.State()
	switch j.Status.State {
	case attemptFailed:
		judgeFailure(&state, j.related.Gang, attemptFailed, j.Status.Reason, j.Status.Message)
	case "", "Suspended", "Initializing", "Running":
		// The job ends within a moment of its submitter. The operator then deletes the cluster, and the watch of pods may show that first.
		state.Leader = jobkind.RaySubmitter
	case "ValidationFailed":
		state.Outcome = FailedWith(j.Status.Reason, j.Status.Message)
	case "Waiting":
		// In this state the operator waits for its user, and doesn't look at suspend.
		if state.NeedsCleanup = state.Suspended; state.Suspended {
			state.OperatorFailure = "it was suspended while it waited for a job to be submitted"
		}
	}
	if len(j.Spec.ClusterSelector) > 0 {
		state.Inadmissible = &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: "it runs on the cluster that its clusterSelector names; queue that RayCluster instead"}
	}
	if j.submitter != nil {
		state.FailedPods = j.submitter.failed()
	}
	if keep := time.Duration(j.Spec.KeepCluster) * time.Second; keep > 0 {
		state.CleanPodPolicy, state.Retention = lifecycle.CleanNone, &lifecycle.Retention{AfterSuccess: keep, AfterFailure: keep}
	}
	state.CreatesNoMorePods = state.Outcome != nil && !j.submits() && !j.keepsUnwantedCluster()
	return state
}

func (j *rayJob) submits() bool {
	return j.submitter != nil && j.submitter.outcome() == nil && j.Status.State != "Complete"
}

// keepsUnwantedCluster reports whether the operator would create the pods again that the gang's stop deletes.
func (j *rayJob) keepsUnwantedCluster() bool {
	gang := j.related.Gang
	return j.Spec.KeepCluster > 0 && gang != nil && gang.Status.Memory.Stop != nil && !gang.Status.Memory.Stop.Spare &&
		slices.ContainsFunc(j.related.Marked, PodLives)
}

// Replaces is false for the head, with which the job's driver is lost.
func (j *rayJob) Replaces(pod *corev1.Pod) bool {
	switch {
	case pod.Labels["ray.io/node-type"] == "head":
		return false
	case j.submitter != nil && metav1.IsControlledBy(pod, j.submitter.Job):
		return j.submitter.failsWith(pod) == ""
	default:
		return true
	}
}

func (j *rayJob) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	switch lost := pod.Status.Phase == corev1.PodFailed || pod.DeletionTimestamp != nil; {
	case j.rayCluster.FailureAction(pod) != lifecycle.CountFailure:
		return j.rayCluster.FailureAction(pod)
	case lost && !j.Replaces(pod):
		return lifecycle.CountFailure
	default:
		return lifecycle.RetryInPart
	}
}

// CleanUp has the operator delete the cluster and the submitter of a job that it would otherwise leave as it is.
func (j *rayJob) CleanUp(ctx context.Context, c client.Client) error {
	if !j.State().NeedsCleanup {
		return nil
	}
	return PatchStatus(ctx, c, j.stored, map[string]any{"jobDeploymentStatus": "Suspending"})
}

// End fails the job, then its submitter, and then has the operator delete the cluster. Each call takes one of these steps.
func (j *rayJob) End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error {
	switch {
	case j.State().Outcome == nil:
		return PatchStatus(ctx, c, j.stored, map[string]any{"jobDeploymentStatus": "Failed", "reason": stop.Reason, "message": stop.Message, "endTime": metav1.NewTime(now)})
	case j.submits():
		return j.submitter.End(ctx, c, stop, now)
	default:
		return mergePatch(ctx, c, j.stored, nested([]string{"spec", "ttlSecondsAfterFinished"}, 0))
	}
}
