package checker

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	quota "k8s.io/apiserver/pkg/quota/v1"
)

// claim is a ResourceClaim, with the class of each device that it has been allocated.
type claim struct {
	uid       types.UID
	consumers []types.UID
	classes   []string
}

// readClaim leaves out the devices of a claim that stands for a pod's extended resources. The pod's requests count those.
func readClaim(c *resourcev1.ResourceClaim) *claim {
	read := &claim{uid: c.UID}
	if c.Status.Allocation == nil || c.Annotations[resourcev1.ExtendedResourceClaimAnnotation] == "true" {
		return read
	}
	classOf := map[string]string{}
	for _, request := range c.Spec.Devices.Requests {
		if request.Exactly != nil {
			classOf[request.Name] = request.Exactly.DeviceClassName
		}
		for _, alternative := range request.FirstAvailable {
			classOf[request.Name+"/"+alternative.Name] = alternative.DeviceClassName
		}
	}
	for _, result := range c.Status.Allocation.Devices.Results {
		if result.AdminAccess == nil || !*result.AdminAccess {
			read.classes = append(read.classes, classOf[result.Request])
		}
	}
	for _, consumer := range c.Status.ReservedFor {
		read.consumers = append(read.consumers, consumer.UID)
	}
	return read
}

func (r *replay) seeClaim(c *claim, gone bool) {
	if r.claims[c.uid] = c; gone || c.consumers == nil {
		delete(r.claims, c.uid)
	}
}

type deviceClass struct {
	Metadata metadata
	Spec     struct{ ExtendedResourceName corev1.ResourceName }
}

func (r *replay) seeClass(c *deviceClass, _ bool) {
	r.countsAs[c.Metadata.Name] = c.Spec.ExtendedResourceName
}

func (r *replay) resourceOf(class string) corev1.ResourceName {
	if name := r.countsAs[class]; name != "" {
		return name
	}
	return corev1.ResourceName(resourcev1.ResourceDeviceClassPrefix + class)
}

// usageOf sums the requests of pods, with the devices of their claims. A claim that they share counts once.
func (r *replay) usageOf(pods map[types.UID]*pod) (used corev1.ResourceList) {
	for _, p := range pods {
		for name, amount := range p.requests {
			if class, implicit := strings.CutPrefix(string(name), resourcev1.ResourceDeviceClassPrefix); implicit {
				name = r.resourceOf(class)
			}
			used = quota.Add(used, corev1.ResourceList{name: amount})
		}
	}
	for _, c := range r.claims {
		if slices.ContainsFunc(c.consumers, func(uid types.UID) bool { return pods[uid] != nil }) {
			for _, class := range c.classes {
				used = quota.Add(used, corev1.ResourceList{r.resourceOf(class): resource.MustParse("1")})
			}
		}
	}
	return used
}

// oweDeviceCharge asks that a gang's record shows at least the devices that one of its pods was bound with.
func (r *replay) oweDeviceCharge(l *life, owed *owing) {
	for _, set := range l.gang.Spec.PodSets {
		claimed, charged := l.current().claimed[set.Name], 0
		for _, c := range set.Claims {
			for _, amount := range c.Charge {
				charged += int(amount.Value())
			}
		}
		if l.gang.active() && claimed > charged {
			owed.owe(DevicesUncharged, "a pod of set %s has %d devices, and is charged for %d", set.Name, claimed, charged)
		}
	}
}

func (r *replay) noteDevices(l *life, p *pod) {
	var devices int
	for _, c := range r.claims {
		if slices.Contains(c.consumers, p.uid) {
			devices += len(c.classes)
		}
	}
	a := l.attempt(p.attempt)
	a.claimed[p.set] = max(a.claimed[p.set], devices)
}

type flavor struct {
	Metadata metadata
	Spec     struct{ NodeSelector metav1.LabelSelector }
}

func (r *replay) seeFlavor(f *flavor, gone bool) {
	selector, err := metav1.LabelSelectorAsSelector(&f.Spec.NodeSelector)
	if r.flavors[f.Metadata.Name] = selector; gone || err != nil {
		delete(r.flavors, f.Metadata.Name)
	}
}

// flavorOf returns the first flavor, by name, that selects a node.
func (r *replay) flavorOf(name string) string {
	for _, flavor := range slices.Sorted(maps.Keys(r.flavors)) {
		if n := r.nodes[name]; n != nil && r.flavors[flavor].Matches(labels.Set(n.labels)) {
			return flavor
		}
	}
	return ""
}

// judgeFlavor asks that a pod is bound on the hardware that it is charged for.
func (r *replay) judgeFlavor(l *life, p *pod) {
	if charged := l.attempt(p.attempt).flavors[p.set]; r.flavors[charged] != nil && r.nodes[p.node] != nil && charged != r.flavorOf(p.node) {
		r.violate(WrongFlavor, l, "pod %s is charged to flavor %s, and node %s is of %q", p.name, charged, p.node, r.flavorOf(p.node))
	}
}
