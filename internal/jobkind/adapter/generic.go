package adapter

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	restartOnExitCode corev1.RestartPolicy = "ExitCode"
	// firstSignalCode is the lowest exit code that the restart policy ExitCode retries.
	firstSignalCode = 128
)

// genericJob adapts any kind in the style of Kubeflow's training-operator, by its description.
type genericJob struct {
	kubeflowJob
	kind    jobkind.Description
	related Related
}

func adaptGeneric(kind jobkind.Description, object *unstructured.Unstructured, related Related) (Job, error) {
	job, err := readKubeflowJob(object, kind.Roles.Field)
	return &genericJob{kubeflowJob: job, kind: kind, related: related}, err
}

// PodSets counts succeeded members from the pods, because the job's status keeps an earlier attempt's successes after a resume.
func (j *genericJob) PodSets() []v1.PodSet {
	var sets []v1.PodSet
	for _, name := range slices.Sorted(maps.Keys(j.roles)) {
		count := ptr.Deref(j.roles[name].Replicas, 1)
		if name == workerSet {
			count = ptr.Deref(j.roles[name].Replicas, j.kind.Roles.DefaultWorkers)
		}
		if count <= 0 {
			continue
		}
		if !j.Spec.RunPolicy.Suspend {
			count -= CountPods(j.related.Marked, gangs.AttemptOf(new(j.roles[name].Template.Metadata)), name, PodSucceeded)
		}
		sets = append(sets, v1.PodSet{Name: name, Count: max(0, count)})
	}
	return sets
}

func (j *genericJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	template, err := ReadTemplate(j.object, j.TemplatePath(set), map[string]string{
		kubeflowPrefix + "operator-name": strings.ToLower(j.kind.Kind) + "-controller",
		kubeflowPrefix + "job-name":      j.object.GetName(),
		kubeflowPrefix + "replica-type":  set,
	})
	if err != nil {
		return nil, err
	}
	template.Spec.RestartPolicy = cmp.Or(j.roles[set].RestartPolicy, j.kind.Roles.RestartPolicy)
	if template.Spec.RestartPolicy == restartOnExitCode {
		template.Spec.RestartPolicy = corev1.RestartPolicyNever
	}
	if set == j.kind.Roles.InitRole && j.leadingRole() != "" {
		template.Spec.InitContainers = append(template.Spec.InitContainers, corev1.Container{
			Name: "added-by-operator", Image: template.Spec.Containers[0].Image,
			Resources: corev1.ResourceRequirements{Requests: j.kind.Roles.InitRequests, Limits: j.kind.Roles.InitRequests},
		})
	}
	return template, nil
}

func (j *genericJob) leadingRole() string {
	for _, role := range j.kind.Roles.Leaders {
		if _, has := j.roles[role]; has {
			return role
		}
	}
	return ""
}

// State treats the operator's Failed condition as the end of an attempt, not of the job. The operator can't be kept from giving up
// when a pod fails.
func (j *genericJob) State() lifecycle.Job {
	state := j.state("kubeflow.org/training-operator")
	state.Leader = j.leadingRole()
	if state.Leader == "" && j.kind.Roles.FirstWorkerLeads && j.Spec.SuccessPolicy != "AllWorkers" {
		state.Leader = j.object.GetName() + "-worker-0"
	}
	failure := j.failure()
	if j.condition("Succeeded") != nil {
		state.Outcome = &lifecycle.Outcome{Succeeded: true}
	} else if failure != nil {
		judgeFailure(&state, j.related.Gang, failure.Type, failure.Reason, failure.Message)
	}
	state.CreatesNoMorePods = state.Outcome != nil
	state.SuspendObserved = state.Suspended && cmp.Or(j.condition("Suspended"), j.condition("Failed")) != nil
	return state
}

// Replaces is true for a deleted pod under any restart policy. If the operator gives up instead, the job's status says so.
func (j *genericJob) Replaces(pod *corev1.Pod) bool {
	role := pod.Labels[kubeflowPrefix+"replica-type"]
	return pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil || (j.Spec.DynamicWorkers && role == workerSet) ||
		cmp.Or(j.roles[role].RestartPolicy, j.kind.Roles.RestartPolicy) != corev1.RestartPolicyNever
}

func (j *genericJob) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	role := j.roles[pod.Labels[kubeflowPrefix+"replica-type"]]
	// The operator deletes the highest ranks when an autoscaler lowers the replicas.
	if rank, err := strconv.Atoi(pod.Labels[replicaIndexLabel]); err == nil && pod.DeletionTimestamp != nil && role.Replicas != nil && rank >= int(*role.Replicas) {
		return lifecycle.PartFinished
	}
	for _, container := range pod.Status.ContainerStatuses {
		exit := container.State.Terminated
		if role.RestartPolicy == restartOnExitCode && container.Name == j.kind.Roles.Container &&
			exit != nil && exit.ExitCode > 0 && exit.ExitCode < firstSignalCode {
			return lifecycle.FailJob
		}
	}
	return lifecycle.CountFailure
}
