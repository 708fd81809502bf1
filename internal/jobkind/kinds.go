package jobkind

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// All describes every kind of job. After a change here, run `make generate`.
var All = []Description{
	Job,
	MPIJob,
	{
		GroupVersionKind: kubeflowV1.WithKind("MPIJob"), RunPolicy: InRunPolicy, CreatesPodGroups: true, Revivable: true,
		Roles: &Roles{
			Field: "mpiReplicaSpecs", RestartPolicy: corev1.RestartPolicyNever, Leaders: []string{"launcher"},
			InitRole: "launcher", InitRequests: corev1.ResourceList{
				corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("512Mi"),
				corev1.ResourceEphemeralStorage: resource.MustParse("5Gi"),
			},
		},
	},
	{
		GroupVersionKind: kubeflowV1.WithKind("PyTorchJob"), RunPolicy: InRunPolicy, CreatesPodGroups: true, Revivable: true,
		Roles: &Roles{
			Field: "pytorchReplicaSpecs", RestartPolicy: corev1.RestartPolicyOnFailure, DefaultWorkers: 1, Leaders: []string{"master"}, Container: "pytorch",
			InitRole: "worker", InitRequests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("10Mi")},
		},
	},
	{
		GroupVersionKind: kubeflowV1.WithKind("TFJob"), RunPolicy: InRunPolicy, CreatesPodGroups: true, Revivable: true,
		Roles: &Roles{
			Field: "tfReplicaSpecs", RestartPolicy: corev1.RestartPolicyNever, DefaultWorkers: 1,
			Leaders: []string{"chief", "master"}, FirstWorkerLeads: true, Container: "tensorflow",
		},
	},
	JobSet,
	PodGroup,
	AppWrapperV1beta1,
	AppWrapperV1beta2,
}

var kubeflowV1 = schema.GroupVersion{Group: "kubeflow.org", Version: "v1"}

// These kinds have adapters of their own.
var (
	Job = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "batch", Version: "v1", Kind: "Job"},
		RunPolicy:        InSpec, SizeFields: []string{"parallelism", "completions"},
	}
	MPIJob = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "kubeflow.org", Version: "v2beta1", Kind: "MPIJob"},
		RunPolicy:        InRunPolicy, CreatesJobs: true, CreatesPodGroups: true, Revivable: true, Roles: &Roles{Field: "mpiReplicaSpecs"},
	}
	// A JobSet's own webhook keeps its size from changing.
	JobSet = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "jobset.x-k8s.io", Version: "v1alpha2", Kind: "JobSet"},
		RunPolicy:        InSpec, NoBackoffLimit: true, CreatesJobs: true, Revivable: true,
	}
	PodGroup = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "scheduling.x-k8s.io", Version: "v1alpha1", Kind: "PodGroup"},
		SizeFields:       []string{"minMember"},
	}
	AppWrapperV1beta1 = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "workload.codeflare.dev", Version: "v1beta1", Kind: "AppWrapper"},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
	AppWrapperV1beta2 = Description{
		GroupVersionKind: schema.GroupVersionKind{Group: "workload.codeflare.dev", Version: "v1beta2", Kind: "AppWrapper"},
		CreatesJobs:      true, CreatesPodGroups: true,
	}
)
