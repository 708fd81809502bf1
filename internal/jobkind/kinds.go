package jobkind

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// All describes every built-in kind of job. After a change here, run `make generate`.
var All = []Description{
	Job,
	MPIJob,
	kubeflowKind(kubeflowV1.WithKind("MPIJob"), v1.KubeflowRoles{
		Field: "mpiReplicaSpecs", RestartPolicy: corev1.RestartPolicyNever, Leaders: []string{"launcher"},
		InitRole: "launcher", InitRequests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("512Mi"),
			corev1.ResourceEphemeralStorage: resource.MustParse("5Gi"),
		},
	}),
	kubeflowKind(kubeflowV1.WithKind("PyTorchJob"), v1.KubeflowRoles{
		Field: "pytorchReplicaSpecs", RestartPolicy: corev1.RestartPolicyOnFailure, DefaultWorkers: 1, Leaders: []string{"master"}, Container: "pytorch",
		InitRole: "worker", InitRequests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("10Mi")},
	}),
	kubeflowKind(kubeflowV1.WithKind("TFJob"), v1.KubeflowRoles{
		Field: "tfReplicaSpecs", RestartPolicy: corev1.RestartPolicyNever, DefaultWorkers: 1,
		Leaders: []string{"chief", "master"}, FirstWorkerLeads: true, Container: "tensorflow",
	}),
	JobSet,
	TrainJob,
	RayJob,
	RayCluster,
	PodGroup,
	Pod,
	AppWrapperV1beta1,
	AppWrapperV1beta2,
}

var (
	kubeflowV1 = schema.GroupVersion{Group: "kubeflow.org", Version: "v1"}
	rayV1      = schema.GroupVersion{Group: "ray.io", Version: "v1"}
	allLimits  = []v1.LimitField{v1.BackoffLimitField, v1.DeadlineField, v1.TTLField}
)

func kubeflowKind(kind schema.GroupVersionKind, roles v1.KubeflowRoles) Description {
	return Description{
		GroupVersionKind: kind, CreatesPodGroups: true,
		JobLayout: v1.JobLayout{Suspend: kubeflowSuspend, Limits: allLimits, Revivable: true, Roles: &roles},
	}
}

const kubeflowSuspend = "spec.runPolicy.suspend"

// These kinds have adapters of their own.
var (
	Job = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "batch", Version: "v1", Kind: "Job"},
		JobLayout:        v1.JobLayout{Suspend: "spec.suspend", Limits: allLimits}, SizeFields: []string{"parallelism", "completions"},
	}
	MPIJob = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "kubeflow.org", Version: "v2beta1", Kind: "MPIJob"},
		JobLayout:        v1.JobLayout{Suspend: kubeflowSuspend, Limits: allLimits, Revivable: true, Roles: &v1.KubeflowRoles{Field: "mpiReplicaSpecs"}},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
	JobSet = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "jobset.x-k8s.io", Version: "v1alpha2", Kind: "JobSet"},
		JobLayout: v1.JobLayout{
			Suspend: "spec.suspend", Limits: []v1.LimitField{v1.TTLField}, Revivable: true,
			PodSets: []v1.PodSetLayout{{Each: "spec.replicatedJobs", NameFrom: "name", Template: "template.spec.template"}},
		},
		CreatesJobs: true,
	}
	// A TrainJob has no pod templates. Its operator renders a JobSet, and its CRD keeps its size from changing.
	TrainJob = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "trainer.kubeflow.org", Version: "v1alpha1", Kind: "TrainJob"},
		JobLayout:        v1.JobLayout{Suspend: "spec.suspend", Limits: []v1.LimitField{v1.DeadlineField}, Revivable: true},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
	// A RayJob's ttlSecondsAfterFinished is the time for which its cluster is kept. Its backoffLimit stays in place, because
	// KubeRay refuses a placeholder in some modes.
	RayJob = Description{
		GroupVersionKind: rayV1.WithKind("RayJob"),
		JobLayout: v1.JobLayout{
			Suspend: "spec.suspend", Limits: []v1.LimitField{v1.DeadlineField},
			PodSets:   append(rayPodSets("spec.rayClusterSpec"), v1.PodSetLayout{Name: RaySubmitter, Template: "spec.submitterPodTemplate", Arrival: v1.ArriveLater}),
			Succeeded: &v1.StatusMatch{Field: RayJobStatus, Value: "Complete"},
			Failed:    &v1.StatusMatch{Field: RayJobStatus, Value: "Failed"},
			Suspended: &v1.StatusMatch{Field: RayJobStatus, Value: "Suspended"},
		},
		CreatesJobs: true, CreatesPodGroups: true,
	}
	RayCluster = Description{
		GroupVersionKind: rayV1.WithKind("RayCluster"),
		JobLayout:        v1.JobLayout{Suspend: "spec.suspend", PodSets: rayPodSets("spec"), Suspended: &v1.StatusMatch{Field: "status.state", Value: "suspended"}},
		CreatesPodGroups: true,
	}
	PodGroup = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "scheduling.x-k8s.io", Version: "v1alpha1", Kind: "PodGroup"},
		SizeFields:       []string{"minMember"},
	}
	Pod               = Description{GroupVersionKind: corev1.SchemeGroupVersion.WithKind("Pod")}
	AppWrapperV1beta1 = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "workload.codeflare.dev", Version: "v1beta1", Kind: "AppWrapper"},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
	AppWrapperV1beta2 = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "workload.codeflare.dev", Version: "v1beta2", Kind: "AppWrapper"},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
)

// The pod sets of Ray's kinds beside the worker groups, and the field that holds a RayJob's state.
const (
	RayHead      = "head"
	RaySubmitter = "submitter"
	RayJobStatus = "status.jobDeploymentStatus"
)

func rayPodSets(cluster v1.FieldPath) []v1.PodSetLayout {
	return []v1.PodSetLayout{
		{Name: RayHead, Template: cluster + ".headGroupSpec.template"},
		{Each: cluster + ".workerGroupSpecs", NameFrom: "groupName", Template: "template", Count: []v1.FieldPath{"replicas", "numOfHosts"}},
	}
}
