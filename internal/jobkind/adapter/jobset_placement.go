package adapter

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// The names by which a JobSet gives each of its Jobs a domain to itself.
const (
	exclusiveTopology    = "alpha.jobset.sigs.k8s.io/exclusive-topology"
	nodeSelectorStrategy = "alpha.jobset.sigs.k8s.io/node-selector"
	jobKeyLabel          = "jobset.sigs.k8s.io/job-key"
	priorityLabel        = "jobset.sigs.k8s.io/priority"
)

var _ Refiner = (*jobSet)(nil)

// annotation reads an annotation of a replicated job, or else of the JobSet.
func (j *jobSet) annotation(replicated replicatedJob, key string) string {
	return cmp.Or(replicated.Template.Annotations[key], j.object.GetAnnotations()[key])
}

func (j *jobSet) unplannable(replicated replicatedJob) *lifecycle.Cause {
	planned := plannedJob(replicated.Template.Spec)
	_, byJob := replicated.Template.Annotations[nodeSelectorStrategy]
	_, bySet := j.object.GetAnnotations()[nodeSelectorStrategy]
	switch {
	case (byJob || bySet) && j.annotation(replicated, exclusiveTopology) != "":
		return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: nodeSelectorStrategy + " can't be planned; remove it, and each Job is given a domain"}
	case planned.RequiredTopology() != "":
		return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: UnplannableTopology}
	case planned.Spec.Scheduling != nil:
		return planned.State().Inadmissible
	default:
		return nil
	}
}

// Refine adds the labels by which JobSet's pods are kept out of each other's exclusive domains. That rule holds between pods of one
// priority. The plan needs only one key for all the Jobs of a replicated job, as it gives them different domains in any case.
func (j *jobSet) Refine(set string, pod *corev1.Pod) *v1.ExclusiveTopology {
	replicated := j.Spec.ReplicatedJobs[slices.IndexFunc(j.Spec.ReplicatedJobs, func(r replicatedJob) bool { return r.Name == set })]
	jobKey, priority := gangs.Digest(pod.Namespace, j.object.GetName(), set), strconv.Itoa(int(ptr.Deref(pod.Spec.Priority, 0)))
	metav1.SetMetaDataLabel(&pod.ObjectMeta, jobKeyLabel, jobKey)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, priorityLabel, priority)
	domain := j.annotation(replicated, exclusiveTopology)
	if domain == "" {
		return nil
	}
	pod.Spec.Affinity = cmp.Or(pod.Spec.Affinity, &corev1.Affinity{})
	pod.Spec.Affinity.PodAntiAffinity = cmp.Or(pod.Spec.Affinity.PodAntiAffinity, &corev1.PodAntiAffinity{})
	terms := &pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	*terms = append(*terms, corev1.PodAffinityTerm{TopologyKey: domain, NamespaceSelector: &metav1.LabelSelector{}, LabelSelector: &metav1.LabelSelector{
		MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: jobKeyLabel, Operator: metav1.LabelSelectorOpExists},
			{Key: jobKeyLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{jobKey}},
			{Key: priorityLabel, Operator: metav1.LabelSelectorOpIn, Values: []string{priority}},
		},
	}})
	return &v1.ExclusiveTopology{Key: domain, Pods: plannedJob(replicated.Template.Spec).PodSets()[0].Count}
}
