package appwrapper

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	resourcedefaults "k8s.io/kubernetes/pkg/apis/resource/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
)

var (
	_ adapter.Refiner     = (*wrapper)(nil)
	_ adapter.ClaimSource = (*wrapper)(nil)
)

func (w *wrapper) Refine(set string, pod *corev1.Pod) *v1.ExclusiveTopology {
	if _, template := w.podTemplate(set); template.refiner != nil {
		return template.refiner.Refine(template.role, pod)
	}
	return nil
}

func (w *wrapper) BroughtClaim(claim v1.DeviceClaim) *resourcev1.DeviceClaim {
	for _, c := range w.Components {
		if c.Object.GroupVersionKind().GroupVersion() != resourcev1.SchemeGroupVersion || c.Object.GetName() != claim.Name {
			continue
		}
		var shared resourcev1.ResourceClaim
		var template resourcev1.ResourceClaimTemplate
		switch kind := c.Object.GetKind(); {
		case kind == "ResourceClaim" && claim.Shared && decode.Into(c.Object.Object, &shared) == nil:
		case kind == "ResourceClaimTemplate" && !claim.Shared && decode.Into(c.Object.Object, &template) == nil:
			shared.Spec = template.Spec.Spec
		default:
			continue
		}
		resourcedefaults.SetObjectDefaults_ResourceClaim(&shared)
		return &shared.Spec.Devices
	}
	return nil
}

// MayCauseClaims is true for a wrapper with an object such as NVIDIA's ComputeDomain, whose controller creates a claim template.
func (w *wrapper) MayCauseClaims() bool {
	return slices.ContainsFunc(w.components, func(c *component) bool {
		return len(c.podTemplates) == 0 && !c.rendered && c.Object.GroupVersionKind().Group != corev1.GroupName
	})
}
