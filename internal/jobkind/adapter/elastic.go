package adapter

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var (
	_ Elastic = batchJob{}
	_ Elastic = (*genericJob)(nil)
	_ Elastic = (*mpiJob)(nil)
)

const replicaIndexLabel = kubeflowPrefix + "replica-index"

// numberIn returns the number in one of a job's annotations, or a default.
func numberIn(job metav1.Object, annotation string, unset int32) int32 {
	number, err := strconv.ParseInt(job.GetAnnotations()[annotation], 10, 32)
	if err != nil {
		return unset
	}
	return int32(number)
}

// setSize asks the policy size-jobs to write a job's size. The field then stays its owner's, who can apply the manifest again with no
// conflict. A size of 0 gives the job its own size back.
func setSize(job metav1.Object, size, now int32) {
	annotations := maps.Clone(job.GetAnnotations())
	if delete(annotations, v1.SizeAnnotation); size != 0 && size != numberIn(job, v1.OwnSizeAnnotation, now) {
		annotations[v1.SizeAnnotation] = strconv.Itoa(int(size))
	}
	job.SetAnnotations(annotations)
}

func between(least, most int32) *v1.Elasticity {
	most = min(max(0, most), gangs.MaxMembers)
	return &v1.Elasticity{Min: min(max(1, least), most), Max: most}
}

func (j batchJob) parallelism() int32 { return ptr.Deref(j.Spec.Parallelism, 1) }

// Elasticity gives a Job with more completions than parallelism a minimum of 1, as its pods can't all depend on each other.
func (j batchJob) Elasticity() (string, *v1.Elasticity) {
	own := numberIn(j, v1.OwnSizeAnnotation, j.parallelism())
	least := own
	if ptr.Deref(j.Spec.Completions, 0) > own {
		least = 1
	}
	if least = numberIn(j, v1.MinPodsAnnotation, least); least >= own && own == j.parallelism() {
		return "", nil
	}
	return jobPodSet, between(least, j.countAt(own))
}

// Resize waits until the Job controller has seen the deletion of the pods that were given up. Of the others, it deletes those with
// no node first.
func (j batchJob) Resize(ctx context.Context, c client.Client, size int32, members []*corev1.Pod) error {
	unbound := len(slices.DeleteFunc(slices.Clone(members), func(pod *corev1.Pod) bool { return !gangs.Unbound(pod) }))
	if j.Status.Active-int32(unbound) > size {
		return nil
	}
	job := j.DeepCopy()
	setSize(job, size, j.parallelism())
	return c.Patch(ctx, job, patchSince(j.Job))
}

// Disown removes the Job controller's finalizer, as that controller does when a Job is scaled down.
func (batchJob) Disown(pod *corev1.Pod) {
	controllerutil.RemoveFinalizer(pod, batchv1.JobTrackingFinalizer)
}

// Disown takes away a pod's index, without which training-operator doesn't count it. An elastic PyTorchJob would otherwise succeed
// with a worker that exits with 0 when it is told to stop.
func (j *genericJob) Disown(pod *corev1.Pod) {
	if j.kind.Kind != jobkind.MPIJob.Kind {
		delete(pod.Labels, replicaIndexLabel)
	}
}

// Disown does nothing, because an MPIJob's operator can't scale down past a pod with no index.
func (*mpiJob) Disown(*corev1.Pod) {}

// workers returns how many workers the job keeps now, or 0 if the manager can't set that number.
func (j *kubeflowJob) workers() int32 {
	if policy := j.Spec.ElasticPolicy; policy != nil && len(policy.Metrics) > 0 {
		return 0 // A HorizontalPodAutoscaler sets it.
	}
	return ptr.Deref(j.roles[workerSet].Replicas, 0)
}

// elasticity returns the range of the workers, given the job's pod sets. A PyTorchJob's elasticPolicy counts its master too.
func (j *kubeflowJob) elasticity(sets []v1.PodSet) (string, *v1.Elasticity) {
	replicas := j.roles[workerSet].Replicas
	if replicas == nil {
		return "", nil
	}
	var others, unfinished int32
	for _, set := range sets {
		if set.Name == workerSet {
			unfinished = set.Count
		} else {
			others += ptr.Deref(j.roles[set.Name].Replicas, 1)
		}
	}
	own := numberIn(j.object, v1.OwnSizeAnnotation, *replicas)
	least, most := own+others, own+others
	if policy := j.Spec.ElasticPolicy; policy != nil {
		least, most = *cmp.Or(policy.MinReplicas, policy.MaxReplicas, &least), *cmp.Or(policy.MaxReplicas, policy.MinReplicas, &most)
	}
	if least = numberIn(j.object, v1.MinPodsAnnotation, least); least >= most && own == *replicas {
		return "", nil
	}
	if unfinished < *replicas || j.workers() == 0 {
		most = unfinished + others // Once a worker has finished, a new one would have nobody to join.
	}
	elasticity := between(least-others, most-others)
	elasticity.Ranked = true
	return workerSet, elasticity
}

func (j *genericJob) Elasticity() (string, *v1.Elasticity) { return j.elasticity(j.PodSets()) }
func (j *mpiJob) Elasticity() (string, *v1.Elasticity)     { return j.elasticity(j.PodSets()) }

// Resize keeps every rank up to the highest that has a node, because the operator deletes from the top. A rank below it that was
// given up has a pod with no node, until the gang grows again.
func (j *kubeflowJob) Resize(ctx context.Context, c client.Client, size int32, members []*corev1.Pod) error {
	for _, pod := range members {
		rank, err := strconv.ParseInt(pod.Labels[replicaIndexLabel], 10, 16)
		if err == nil && pod.Labels[v1.PodSetLabel] == workerSet && pod.Spec.NodeName != "" && int32(rank) < j.workers() {
			size = max(size, int32(rank)+1)
		}
	}
	if size == j.workers() {
		return nil
	}
	job := j.object.DeepCopy()
	setSize(job, size, j.workers())
	return c.Patch(ctx, job, patchSince(j.object))
}
