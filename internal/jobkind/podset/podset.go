// Package podset finds out what a job's pods will be before any of them exists, and describes them in a pod set.
package podset

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Admit creates a member in a dry run, and returns the pod as the API server would store it. The pod thus reflects defaults,
// LimitRanges, RuntimeClasses, PriorityClasses and the cluster's webhooks. A pod that would be refused is found before the gang takes
// any room.
func Admit(ctx context.Context, c client.Writer, gang *v1.Gang, podSet string, template *corev1.PodTemplateSpec) (*corev1.Pod, error) {
	pod := &corev1.Pod{
		// The name is fixed, because the API server quotes it in a refusal. That message is stored, and must not change with every
		// try.
		ObjectMeta: metav1.ObjectMeta{
			Namespace: gang.Namespace, Name: gang.Name + "-" + podSet,
			Labels: maps.Clone(template.Labels), Annotations: maps.Clone(template.Annotations),
			OwnerReferences: slices.Clone(gang.OwnerReferences), // The real pods have a controller too, which a policy may demand.
		},
		Spec: *template.Spec.DeepCopy(),
	}
	metav1.SetMetaDataLabel(&pod.ObjectMeta, v1.GangLabel, gang.Name)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, v1.PodSetLabel, podSet)
	return pod, c.Create(ctx, pod, client.DryRunAll)
}

// Defaulted returns a defaulted member with no dry run, for a job whose pods exist already. A dry run would count those pods twice
// against a ResourceQuota.
func Defaulted(template *corev1.PodTemplateSpec) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(template.Labels)}, Spec: *template.Spec.DeepCopy()}
	coredefaults.SetObjectDefaults_Pod(pod)
	return pod
}

// Requests returns what a pod takes from its node, with sidecars, pod-level resources and overhead.
func Requests(pod *corev1.Pod) corev1.ResourceList {
	return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
}

// Describe fills in a pod set from a pod that Admit or Defaulted returned. It keeps only the fields that decide placement, so that the
// Gang stays small and reveals no command or environment. The set's existing requests are a minimum.
func Describe(set *v1.PodSet, pod *corev1.Pod) error {
	if err := Check(set.Name, &pod.Spec); err != nil {
		return err
	}
	set.Requests, set.Labels = resources.Max(set.Requests, Requests(pod)), pod.Labels
	if err := checkAmounts(set.Name, set.Requests); err != nil {
		return err
	}
	set.Constraints = corev1.PodSpec{
		NodeName:                  pod.Spec.NodeName,
		NodeSelector:              pod.Spec.NodeSelector,
		Affinity:                  pod.Spec.Affinity,
		Tolerations:               pod.Spec.Tolerations,
		TopologySpreadConstraints: pod.Spec.TopologySpreadConstraints,
		Containers:                []corev1.Container{{Name: set.Name, Ports: schedulerutil.GetHostPorts(pod)}},
	}
	set.Claims = Claims(pod)
	for _, volume := range pod.Spec.Volumes {
		if constrains(volume.VolumeSource) {
			set.Constraints.Volumes = append(set.Constraints.Volumes, volume)
		}
	}
	return nil
}

// Claims names a pod's claims and claim templates. It leaves their devices to be filled in.
func Claims(pod *corev1.Pod) (claims []v1.DeviceClaim) {
	for _, entry := range pod.Spec.ResourceClaims {
		claim := v1.DeviceClaim{Name: ptr.Deref(cmp.Or(entry.ResourceClaimName, entry.ResourceClaimTemplateName), ""), Shared: entry.ResourceClaimName != nil}
		if !claim.Shared || !slices.ContainsFunc(claims, func(other v1.DeviceClaim) bool { return other.Shared && other.Name == claim.Name }) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// QuotaTraits returns what a ResourceQuota reads of a pod, beside what Describe keeps.
func QuotaTraits(pod *corev1.Pod) *v1.QuotaTraits {
	traits := &v1.QuotaTraits{PriorityClassName: pod.Spec.PriorityClassName, Terminating: pod.Spec.ActiveDeadlineSeconds != nil}
	capped := []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage}
	if limits := resources.Mask(resourcehelper.PodLimits(pod, resourcehelper.PodResourcesOptions{}), capped); len(limits) > 0 {
		traits.Limits = limits
	}
	return traits
}

// constrains reports whether a volume can rule nodes out before its pod exists. An ephemeral volume can't: its claim is created with
// the pod, and so is checked only at binding.
func constrains(source corev1.VolumeSource) bool {
	source.EmptyDir, source.HostPath, source.Image, source.Ephemeral = nil, nil, nil, nil
	source.ConfigMap, source.Secret, source.DownwardAPI, source.Projected = nil, nil, nil, nil
	source.NFS, source.CSI = nil, nil
	return source != corev1.VolumeSource{}
}
