package devices

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/utils/ptr"
)

// These say why a node can't serve a demand, in the manner of kube-scheduler's reasons.
const (
	noMatch      = "node(s) had no free devices that match its claims"
	outOfReach   = "node(s) could not reach the devices of its shared claim"
	tooManyUsers = "node(s) could not share a claim with more than 256 pods"
	tooSlow      = "node(s) took too long to allocate its claims"
)

// answer is what the allocator gives one pod: an allocation for each of the claims that had none, or a refusal.
type answer struct {
	claims      []demandedClaim
	allocations []resourcev1.AllocationResult
	refusal     string
}

// Allocate returns what one more pod would be allocated on a node, or else why the node can't serve it. It changes nothing.
// If the context ends first, the result is a refusal that is not remembered.
func (inv *Inventory) Allocate(ctx context.Context, d *Demand, on *corev1.Node) (allocations []resourcev1.AllocationResult, refusal string) {
	if room, class := inv.room(d, on); room < 1 && inv.classes[class] == nil {
		return nil, "node(s) had no devices, as there is no DeviceClass " + class
	} else if room < 1 {
		return nil, "node(s) had too few free devices of class " + class
	}
	n := cmp.Or(inv.nodes[on.Name], &node{name: on.Name, own: ledger{inventory: inv}})
	for _, key := range d.Shared {
		if inv.settleUsers(ctx, key) >= resourcev1.ResourceClaimReservedForMaxSize {
			return nil, tooManyUsers
		}
	}
	l, asked := inv.ledgerOf(n), question{d.Key, n.name}
	if l.settle(ctx); n.refused > 0 {
		return nil, noMatch // What is free here is promised to a pod that waits for more.
	}
	got := l.answers[asked]
	if got == nil {
		got = inv.allocate(ctx, d, n)
	}
	// The answer for a shared claim also depends on other nodes.
	if got.refusal != tooSlow && len(d.Shared) == 0 {
		if l.answers == nil {
			l.answers = map[question]*answer{}
		}
		l.answers[asked] = got
	}
	return got.allocations, got.refusal
}

// settleUsers allocates the planned pods that name a shared claim, and counts the claim's real and planned consumers.
func (inv *Inventory) settleUsers(ctx context.Context, key types.NamespacedName) (users int) {
	if c := inv.claims[key]; c != nil {
		users = inv.consumers(c)
	}
	if planned := inv.planned[key]; planned != nil {
		for n, pods := range planned.users {
			inv.ledgerOf(n).settle(ctx)
			users += pods
		}
	}
	return users
}

// allocate runs the allocator as kube-scheduler's DynamicResources plugin would, for one pod on one node.
func (inv *Inventory) allocate(ctx context.Context, d *Demand, n *node) *answer {
	on := inv.nodeOf(n.name)
	if on == nil {
		return &answer{refusal: noMatch}
	}
	got := &answer{}
	for _, claim := range d.claims {
		var allocation *resourcev1.AllocationResult
		if claim.shared {
			allocation = inv.allocationOf(keyOf(claim.ResourceClaim))
		}
		if allocation == nil {
			got.claims = append(got.claims, claim)
		} else if allocation.NodeSelector != nil && !inv.reaches(on, "", false, allocation.NodeSelector) {
			return &answer{refusal: outOfReach}
		}
	}
	if claim := d.mappedClaim(on); claim != nil {
		got.claims = append(got.claims, demandedClaim{ResourceClaim: claim})
	}
	if len(got.claims) == 0 {
		return got
	}
	objects := make([]*resourcev1.ResourceClaim, len(got.claims))
	for i, claim := range got.claims {
		objects[i] = claim.ResourceClaim
	}
	allocator, err := structured.NewAllocator(ctx, inv.features, inv.taken.AllocatedState, inv.classes, inv.slicesFor(n), inv.cel)
	if err == nil {
		got.allocations, err = allocator.Allocate(ctx, on, objects)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return &answer{refusal: tooSlow}
	case err != nil:
		return &answer{refusal: "node(s) could not allocate its claims: " + err.Error()}
	case len(got.allocations) != len(objects):
		return &answer{refusal: noMatch}
	default:
		return got
	}
}

func (inv *Inventory) reaches(on *corev1.Node, name string, all bool, selector *corev1.NodeSelector) bool {
	matches, err := structured.NodeMatches(inv.features, on, name, all, selector)
	return matches && err == nil
}

// SharedPools returns a key that is equal for nodes which reach the same shared slices. It is empty for a node that reaches none.
func (inv *Inventory) SharedPools(on *corev1.Node) string {
	var reached []string
	for p := range inv.sharedPools {
		for _, slice := range p.slices {
			spec := &slice.Spec
			if inv.reaches(on, ptr.Deref(spec.NodeName, ""), ptr.Deref(spec.AllNodes, false), spec.NodeSelector) ||
				slices.ContainsFunc(spec.Devices, func(d resourcev1.Device) bool {
					return inv.reaches(on, ptr.Deref(d.NodeName, ""), ptr.Deref(d.AllNodes, false), d.NodeSelector)
				}) {
				reached = append(reached, slice.Name)
			}
		}
	}
	slices.Sort(reached)
	return strings.Join(reached, ",")
}
