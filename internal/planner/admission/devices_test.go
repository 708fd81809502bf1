package admission_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// deviceWorld has nodes with 4 devices each by DRA, and no other GPU. kube-scheduler's own plugin allocates them.
type deviceWorld struct {
	*world
	plugin *fixture.Allocator
	// claims holds each gang's allocated claims. While lagging is set, the planner is not told of new ones.
	claims  map[string][]*resourcev1.ResourceClaim
	lagging bool
}

func newDeviceWorld(ctx context.Context, nodes int, queue v1.QueueSpec) *deviceWorld {
	w := &deviceWorld{world: newWorld(ctx, 0, queue), claims: map[string][]*resourcev1.ResourceClaim{}}
	var published []*resourcev1.ResourceSlice
	for i := range nodes {
		published = append(published, fixture.Slice(fixture.Driver, fmt.Sprint(i), 4))
		w.Planner.SetNode(fixture.Node(fmt.Sprint(i), 0))
		w.Planner.SetResourceSlice(published[i])
	}
	w.Planner.SetDeviceClass(fixture.Class(fixture.Driver))
	w.plugin = fixture.NewAllocator(ctx, []*resourcev1.DeviceClass{fixture.Class(fixture.Driver)}, published)
	w.PreBind = func(gang *v1.Gang, pod *corev1.Pod) { w.allocate(gang, pod, pod.Spec.NodeName) }
	return w
}

func (w *deviceWorld) allocate(gang *v1.Gang, pod *corev1.Pod, node string) {
	member := w.plugin.Member(gang.Spec.PodSets[0])
	member.UID, pod.Spec.ResourceClaims = pod.UID, member.Spec.ResourceClaims
	claims, err := w.plugin.Allocate(w.ctx, member, fixture.Node(node, 0))
	utilruntime.Must(err)
	w.claims[gang.Name] = append(w.claims[gang.Name], claims...)
	if !w.lagging {
		unbound := pod.DeepCopy()
		unbound.Spec.NodeName, unbound.Spec.SchedulerName = "", v1.SchedulerName
		w.Planner.SetPod(unbound)
		w.announce(claims)
	}
}

func (w *deviceWorld) announce(claims []*resourcev1.ResourceClaim) {
	for _, claim := range claims {
		w.Planner.SetResourceClaim(claim)
	}
}

func (w *deviceWorld) deallocate(name string) {
	for _, claim := range w.claims[name] {
		w.plugin.Deallocate(claim)
		w.Planner.RemoveResourceClaim(claim)
	}
	delete(w.claims, name)
}

func claiming(devices int) option {
	return members(func(set *v1.PodSet) { *set = fixture.Claiming(set.Name, int(set.Count), devices) })
}

func TestClaimsArePlannedAndCharged(t *testing.T) {
	g, w := NewWithT(t), newDeviceWorld(t.Context(), 8, v1.QueueSpec{Limit: fixture.GPUs(26)})
	w.start("six", 0, 6, 0, claiming(4))
	g.Expect(w.nodesOf("six")).To(ConsistOf("0", "1", "2", "3", "4", "5"))
	w.start("more", 0, 1, 0, claiming(4))
	g.Expect(w.Gang("more").Status.Message).To(HavePrefix("needs 4 nvidia.com/gpu; queue q uses 24 of its limit of 26"))
}

func TestAPreemptorEvictsOnceAndWaitsForTheDeallocation(t *testing.T) {
	g, w := NewWithT(t), newDeviceWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("old", 0, 1, 0, claiming(4))
	w.Advance(time.Hour)
	w.start("young", 0, 1, 0, claiming(4))
	w.start("urgent", 1, 1, 0, claiming(4))
	w.stopVictims()
	w.Advance(10 * admission.WatchLag)
	w.Advance(10 * admission.WatchLag)
	g.Expect(w.states()).To(Equal(map[string]string{"old": "Running", "young": "NoRoom", "urgent": "Preempting"}), "the victim's pods are gone, and its claims are not")
	w.deallocate("young")
	g.Expect(w.states()).To(Equal(map[string]string{"old": "Running", "young": "NoRoom", "urgent": "Running"}))
}

func TestAClaimThatNoNodeCanServeEvictsNobody(t *testing.T) {
	g, w := NewWithT(t), newDeviceWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("lesser", 0, 1, 0, claiming(4))
	w.start("urgent", 1, 1, 0, claiming(1), members(func(set *v1.PodSet) {
		set.Claims[0].Devices.Requests[0].Exactly.Selectors = fixture.Selectors(`"model" in device.attributes["gpu.example.com"]`)
	}))
	g.Expect(w.states()).To(Equal(map[string]string{"lesser": "Running", "urgent": "NeverFits"}))

	slice := fixture.Slice(fixture.Driver, "new", 1)
	slice.Spec.Devices[0].Attributes = map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{"model": {StringValue: new("a")}}
	w.Planner.SetNode(fixture.Node("new", 0))
	w.Settle()
	w.Planner.SetResourceSlice(slice)
	w.Decide()
	g.Expect(w.Decision("urgent").Placement.Nodes).To(ConsistOf("new"), "a driver publishes its devices after the node has joined")
}

func TestABookingLastsWhileDevicesAreDeallocated(t *testing.T) {
	g, w := NewWithT(t), newDeviceWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("first", 0, 1, 0, claiming(4), deadline(time.Minute))
	w.start("large", 0, 2, 0, claiming(4))
	w.start("small", 0, 1, 0, claiming(4))
	w.Complete("first")
	g.Expect(w.states()).To(Equal(map[string]string{"first": "Succeeded", "large": "NoRoom", "small": "RoomBooked"}))
	w.deallocate("first")
	g.Expect(w.states()).To(HaveKeyWithValue("large", "Running"))
}

func TestAMembersDevicesCountOnceWhicheverWatchIsAhead(t *testing.T) {
	t.Run("the claim is allocated before the pod is bound", func(t *testing.T) {
		g, w := NewWithT(t), newDeviceWorld(t.Context(), 1, v1.QueueSpec{})
		w.submit("starting", 0, 1, 0, claiming(2))
		w.Decide()
		w.Reconcile("starting")
		pod := fixture.Pod("member", "", 0)
		pod.UID, pod.Labels, pod.Annotations = types.UID("member"), map[string]string{v1.GangLabel: "starting"}, map[string]string{v1.AttemptAnnotation: "1"}
		w.allocate(w.Gang("starting"), pod, "0")
		w.submit("urgent", 1, 1, 0, claiming(2))
		w.Decide()
		g.Expect(w.Decision("urgent").Action).To(Equal(gangs.Admit))
	})
	t.Run("the pod is seen bound before its claim is seen allocated", func(t *testing.T) {
		g, w := NewWithT(t), newDeviceWorld(t.Context(), 1, v1.QueueSpec{})
		w.lagging = true
		w.start("first", 0, 1, 0, claiming(2))
		w.start("too large", 0, 1, 0, claiming(3))
		g.Expect(w.states()).To(HaveKeyWithValue("too large", "NoRoom"))
		w.announce(w.claims["first"])
		w.Delete("too large")
		w.start("fitting", 0, 1, 0, claiming(2))
		g.Expect(w.states()).To(HaveKeyWithValue("fitting", "Running"))
	})
}
