package gangspec

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	resourcelisters "k8s.io/client-go/listers/resource/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Devices is what a job's claims are read from. A job that claims nothing never uses it.
type Devices struct {
	Templates resourcelisters.ResourceClaimTemplateLister
	Claims    resourcelisters.ResourceClaimLister
	Classes   resourcelisters.DeviceClassLister
	// MostOnANode returns the most devices of a class that one node can reach, or 0 if that is not known yet.
	MostOnANode func(class string) int
}

// updateClaims fills in the devices and the charges of a waiting job's claims. A job waits out of line for a claim that is missing.
func (up *update) updateClaims() {
	sets := up.out.Gang.Spec.PodSets
	for i := range sets {
		if missing := up.resolve(&sets[i]); missing != "" {
			up.refuse(v1.ReasonClaimNotFound, missing)
			return
		}
		if err := podset.CheckClaims(sets[i]); err != nil {
			up.refuse(v1.ReasonInvalidJob, err.Error())
			return
		}
	}
	if !slices.ContainsFunc(sets, func(set v1.PodSet) bool { return len(set.Claims) > 0 }) {
		return
	}
	if err := gangs.CheckPodSets(sets); err != nil {
		up.refuse(v1.ReasonInvalidJob, err.Error())
	}
}

// followClaims reads the claims of an admitted job's pods that are yet to get devices, as a template may have been replaced. It reports
// whether a starting gang was planned for other devices. A running gang is charged the difference, and is not stopped for it.
func (up *update) followClaims() (outgrown bool) {
	gang := up.out.Gang
	for i := range gang.Spec.PodSets {
		set := &gang.Spec.PodSets[i]
		at := slices.IndexFunc(up.in.Members, func(pod *corev1.Pod) bool {
			return len(pod.Spec.ResourceClaims) > 0 && pod.Labels[v1.PodSetLabel] == set.Name && (gangs.Unbound(pod) || set.Claims == nil)
		})
		if at < 0 {
			continue
		}
		now := *set.DeepCopy()
		// The operator may add claims that the template doesn't show.
		if named := podset.Claims(up.in.Members[at]); len(named) > len(now.Claims) {
			now.Claims = named
		}
		sameDevices := func(a, b v1.DeviceClaim) bool { return equality.Semantic.DeepEqual(a.Devices, b.Devices) }
		if up.resolve(&now) == "" && podset.CheckClaims(now) == nil && !slices.EqualFunc(now.Claims, set.Claims, sameDevices) {
			set.Claims, outgrown = now.Claims, gang.Status.Phase == v1.GangStarting
		}
	}
	return outgrown
}

// resolve fills in a pod set's claims. If one is missing, it says so.
func (up *update) resolve(set *v1.PodSet) (missing string) {
	set.ChargedAs = up.chargedAs(set.Requests)
	source, isSource := up.in.Job.(adapter.ClaimSource)
	for i := range set.Claims {
		claim := &set.Claims[i]
		var found *resourcev1.DeviceClaim
		if isSource {
			found = source.BroughtClaim(*claim)
		}
		if found == nil {
			found = up.devices.read(up.out.Gang.Namespace, *claim)
		}
		switch {
		case found != nil:
			up.fill(claim, found)
		case isSource && source.MayCauseClaims(): // The first attempt will show it, and it is remembered from then on.
		case claim.Shared:
			return fmt.Sprintf("there is no ResourceClaim named %s", claim.Name)
		default:
			return fmt.Sprintf("there is no ResourceClaimTemplate named %s", claim.Name)
		}
	}
	return ""
}

// fill keeps only what decides an allocation. A claim's configuration may be large, and is the driver's business.
func (up *update) fill(claim *v1.DeviceClaim, found *resourcev1.DeviceClaim) {
	wanted := (&resourcev1.DeviceClaim{Requests: found.Requests, Constraints: found.Constraints}).DeepCopy()
	counted := true
	charge := devices.Charge(*wanted, func(name string) devices.Class {
		class := devices.Class{Resource: up.devices.resourceOf(name), MostOnANode: up.devices.MostOnANode(name)}
		counted = counted && class.MostOnANode > 0
		return class
	})
	// A manager that has just started has not counted the devices yet.
	if counted || claim.Charge == nil || !equality.Semantic.DeepEqual(claim.Devices, *wanted) {
		claim.Devices, claim.Charge = *wanted, charge
	}
}

// chargedAs finds the requests that name a DeviceClass which has an extended resource too. Both names must draw on one quota.
func (up *update) chargedAs(requests corev1.ResourceList) (renamed map[corev1.ResourceName]corev1.ResourceName) {
	for name := range requests {
		class, implicit := strings.CutPrefix(string(name), resourcev1.ResourceDeviceClassPrefix)
		if !implicit || up.devices.resourceOf(class) == name {
			continue
		}
		if renamed == nil {
			renamed = map[corev1.ResourceName]corev1.ResourceName{}
		}
		renamed[name] = up.devices.resourceOf(class)
	}
	return renamed
}

func (d Devices) resourceOf(class string) corev1.ResourceName {
	found, _ := d.Classes.Get(class) // A cache fails only for a class that doesn't exist.
	return devices.ResourceOf(class, found)
}

// read returns the devices of a claim or of its template, or nil if there is none that a pod could use.
func (d Devices) read(namespace string, claim v1.DeviceClaim) *resourcev1.DeviceClaim {
	if claim.Shared {
		if found, err := d.Claims.ResourceClaims(namespace).Get(claim.Name); err == nil && found.DeletionTimestamp == nil {
			return &found.Spec.Devices
		}
	} else if found, err := d.Templates.ResourceClaimTemplates(namespace).Get(claim.Name); err == nil {
		return &found.Spec.Spec.Devices
	}
	return nil
}
