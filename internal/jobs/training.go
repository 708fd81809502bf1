package jobs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// framework is what sets one of training-operator's kinds apart.
type framework struct {
	kind, rolesField string
	restartPolicy    corev1.RestartPolicy
	defaultWorkers   int32
	// deciders are the roles whose success is the job's; the first that it has counts.
	deciders []string
	// exitContainer is the container whose exit code the restart policy ExitCode reads.
	exitContainer string
	// The operator gives the role initRole an init container with initRequests, if the job has a decider.
	initRole     string
	initRequests corev1.ResourceList
}

var (
	mpiJobV1Kind = trainingKind(framework{
		kind: "MPIJob", rolesField: "mpiReplicaSpecs", restartPolicy: corev1.RestartPolicyNever, deciders: []string{launcherSet},
		initRole: launcherSet, initRequests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("512Mi"),
			corev1.ResourceEphemeralStorage: resource.MustParse("5Gi"),
		},
	})
	pyTorchJobKind = trainingKind(framework{
		kind: "PyTorchJob", rolesField: "pytorchReplicaSpecs", restartPolicy: corev1.RestartPolicyOnFailure, defaultWorkers: 1,
		deciders: []string{"master"}, exitContainer: "pytorch",
		initRole: workerSet, initRequests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("10Mi")},
	})
	tfJobKind = trainingKind(framework{
		kind: "TFJob", rolesField: "tfReplicaSpecs", restartPolicy: corev1.RestartPolicyNever, defaultWorkers: 1,
		deciders: []string{"chief", "master"}, exitContainer: "tensorflow",
	})
)

const (
	restartOnExitCode corev1.RestartPolicy = "ExitCode"
	// firstSignalCode is the lowest exit code that ExitCode retries.
	firstSignalCode = 128
)

// trainingJob adapts a kubeflow.org/v1 MPIJob, PyTorchJob or TFJob.
type trainingJob struct {
	kubeflowJob
	framework framework
	around    Surroundings
}

func trainingKind(f framework) Kind {
	return customKind(schema.GroupVersionKind{Group: kubeflowGroup, Version: "v1", Kind: f.kind}, runPolicyPath,
		func(_ context.Context, object *unstructured.Unstructured, around Surroundings) (Job, error) {
			job, err := readKubeflowJob(object, f.rolesField)
			return &trainingJob{kubeflowJob: job, framework: f, around: around}, err
		})
}

// PodSets counts by the pods, as the status keeps an earlier attempt's successes past a resume.
func (j *trainingJob) PodSets() []v1.PodSet {
	var sets []v1.PodSet
	for _, name := range slices.Sorted(maps.Keys(j.roles)) {
		count := ptr.Deref(j.roles[name].Replicas, 1)
		if name == workerSet {
			count = ptr.Deref(j.roles[name].Replicas, j.framework.defaultWorkers)
		}
		if count <= 0 {
			continue
		}
		if !j.Spec.RunPolicy.Suspend {
			count -= countPods(j.around.Marked, gangs.AttemptOf(new(j.roles[name].Template.Metadata)), name, podSucceeded)
		}
		sets = append(sets, v1.PodSet{Name: name, Count: max(0, count)})
	}
	return sets
}

func (j *trainingJob) Template(set string) (*corev1.PodTemplateSpec, error) {
	template, err := readTemplate(j.object, j.templatePath(set), map[string]string{
		kubeflowPrefix + "operator-name": strings.ToLower(j.framework.kind) + "-controller",
		kubeflowPrefix + "job-name":      j.object.GetName(),
		kubeflowPrefix + "replica-type":  set,
	})
	if err != nil {
		return nil, err
	}
	template.Spec.RestartPolicy = cmp.Or(j.roles[set].RestartPolicy, j.framework.restartPolicy)
	if template.Spec.RestartPolicy == restartOnExitCode {
		template.Spec.RestartPolicy = corev1.RestartPolicyNever
	}
	if set == j.framework.initRole && j.decidingRole() != "" {
		template.Spec.InitContainers = append(template.Spec.InitContainers, corev1.Container{
			Name: "added-by-operator", Image: template.Spec.Containers[0].Image,
			Resources: corev1.ResourceRequirements{Requests: j.framework.initRequests, Limits: j.framework.initRequests},
		})
	}
	return template, nil
}

func (j *trainingJob) decidingRole() string {
	for _, role := range j.framework.deciders {
		if _, has := j.roles[role]; has {
			return role
		}
	}
	return ""
}

// State takes the operator's failure for the end of an attempt only: it can't be kept from giving up when a pod fails.
func (j *trainingJob) State() lifecycle.Job {
	state := j.state("kubeflow.org/training-operator")
	state.Decider = j.decidingRole()
	if state.Decider == "" && j.framework.kind == "TFJob" && j.Spec.SuccessPolicy != "AllWorkers" {
		state.Decider = j.object.GetName() + "-worker-0"
	}
	failure := j.failure()
	if j.condition("Succeeded") != nil {
		state.Outcome = &lifecycle.Outcome{Succeeded: true}
	} else if failure != nil {
		judgeFailure(&state, j.around.Gang, failure.Type, failure.Reason, failure.Message)
	}
	state.Sealed = state.Outcome != nil
	state.Quiet = state.Suspended && cmp.Or(j.condition("Suspended"), j.condition("Failed")) != nil
	return state
}

// Replaces holds for a pod that was deleted, too. If the operator gives up instead, the job's status says so.
func (j *trainingJob) Replaces(pod *corev1.Pod) bool {
	role := pod.Labels[kubeflowPrefix+"replica-type"]
	return pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil || (j.Spec.DynamicWorkers && role == workerSet) ||
		cmp.Or(j.roles[role].RestartPolicy, j.framework.restartPolicy) != corev1.RestartPolicyNever
}

func (j *trainingJob) Blame(pod *corev1.Pod) lifecycle.Blame {
	role := j.roles[pod.Labels[kubeflowPrefix+"replica-type"]]
	for _, container := range pod.Status.ContainerStatuses {
		exit := container.State.Terminated
		if role.RestartPolicy == restartOnExitCode && container.Name == j.framework.exitContainer &&
			exit != nil && exit.ExitCode > 0 && exit.ExitCode < firstSignalCode {
			return lifecycle.Fatal
		}
	}
	return lifecycle.Blamed
}
