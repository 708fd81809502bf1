package admission_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// newFlavoredWorld returns a world with nodes of each flavor, named after it. The h100 nodes are tainted, and the cpu nodes have no GPU.
func newFlavoredWorld(ctx context.Context, nodes map[string]int, flavors ...v1.FlavorQuota) *world {
	w := newWorld(ctx, 0, v1.QueueSpec{Flavors: flavors})
	for name, count := range nodes {
		flavor := &v1.Flavor{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.FlavorSpec{NodeSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"type": name}}}}
		for i := range count {
			node := fixture.Node(fmt.Sprint(name, "-", i), 8)
			node.Labels["type"] = name
			switch name {
			case "h100":
				node.Spec.Taints = []corev1.Taint{{Key: "dear", Effect: corev1.TaintEffectNoSchedule}}
				flavor.Spec.Tolerations = []corev1.Toleration{{Key: "dear", Operator: corev1.TolerationOpExists}}
			case "cpu":
				delete(node.Status.Allocatable, fixture.GPU)
			}
			w.Planner.SetNode(node)
		}
		w.Planner.SetFlavor(flavor)
	}
	return w
}

func flavors(names ...string) option { return func(gang *v1.Gang) { gang.Spec.Flavors = names } }

func withSet(set v1.PodSet) option {
	return func(gang *v1.Gang) { gang.Spec.PodSets = append(gang.Spec.PodSets, set) }
}

func TestAGangGetsTheFirstFlavorThatHoldsItWhole(t *testing.T) {
	h100, a100 := v1.FlavorQuota{Name: "h100"}, v1.FlavorQuota{Name: "a100"}
	for name, c := range map[string]struct {
		queue   []v1.FlavorQuota
		pods    int
		options []option
		want    []string
		reason  v1.Reason
		message string
	}{
		"in the queue's order":         {queue: []v1.FlavorQuota{h100, a100}, pods: 2, want: []string{"h100-0", "h100-1"}},
		"the next if it is too large":  {queue: []v1.FlavorQuota{h100, a100}, pods: 3, want: []string{"a100-0", "a100-1", "a100-2"}},
		"the next if it is over limit": {queue: []v1.FlavorQuota{{Name: "h100", Limit: fixture.GPUs(8)}, a100}, pods: 2, want: []string{"a100-0", "a100-1"}},
		"in the job's order":           {queue: []v1.FlavorQuota{h100, a100}, pods: 1, options: []option{flavors("a100", "h100")}, want: []string{"a100-0"}},
		"never split": {
			queue: []v1.FlavorQuota{h100, a100}, pods: 4, reason: v1.ReasonNeverFits, message: "^flavor h100: even on empty nodes.* room for 2 .*; flavor a100: .* room for 3 ",
		},
		"sets with the same device together": {
			queue: []v1.FlavorQuota{h100, a100}, pods: 2, options: []option{withSet(fixture.PodSet("master", 1, 1))}, want: []string{"a100-0", "a100-1", "a100-2"},
		},
		"a launcher elsewhere": {
			queue: []v1.FlavorQuota{h100, a100}, pods: 1, options: []option{withSet(fixture.PodSet("launcher", 1, 0))}, want: []string{"h100-0", "cpu-0"},
		},
		"only the job's":                 {queue: []v1.FlavorQuota{h100, a100}, pods: 3, options: []option{flavors("h100")}, reason: v1.ReasonNeverFits, message: "^flavor h100: [^;]*; [^;]*$"},
		"not one that the queue lacks":   {queue: []v1.FlavorQuota{a100}, pods: 1, options: []option{flavors("h100")}, reason: v1.ReasonFlavorNotFound, message: "queue q has no flavor h100; it lists a100"},
		"past a Flavor that is missing":  {queue: []v1.FlavorQuota{{Name: "b200"}, a100}, pods: 1, want: []string{"a100-0"}},
		"none if all are missing":        {queue: []v1.FlavorQuota{{Name: "b200"}}, pods: 1, reason: v1.ReasonFlavorNotFound, message: "there is no Flavor named b200"},
		"any node if the queue has none": {pods: 3, want: []string{"a100-0", "a100-1", "a100-2"}},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), newFlavoredWorld(t.Context(), map[string]int{"h100": 2, "a100": 3, "cpu": 1}, c.queue...)
			w.start("job", 0, c.pods, 8, c.options...)
			g.Expect(w.nodesOf("job")).To(Equal(c.want))
			if c.want == nil {
				g.Expect(w.Gang("job").Status).To(And(HaveField("Reason", c.reason), HaveField("Message", MatchRegexp(c.message))))
			}
		})
	}
}

func TestAJobWithNoDeviceTakesOnlyAFlavorThatHasNone(t *testing.T) {
	g, nodes := NewWithT(t), map[string]int{"a100": 1, "cpu": 1}
	w := newFlavoredWorld(t.Context(), nodes, v1.FlavorQuota{Name: "a100", Limit: fixture.GPUs(8)})
	w.start("prep", 0, 1, 0)
	g.Expect(w.nodesOf("prep"), w.Gang("prep").Status.Flavors).To(ConsistOf("cpu-0"))

	w = newFlavoredWorld(t.Context(), nodes, v1.FlavorQuota{Name: "a100"}, v1.FlavorQuota{Name: "cpu", Limit: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("1")}})
	w.start("prep", 0, 1, 0)
	w.start("more", 0, 1, 0)
	g.Expect(w.Gang("more").Status.Message).To(HavePrefix("flavor cpu: needs 1 pods of flavor cpu; queue q uses 1 of its limit of 1"))
}

func TestAGuaranteeIsReclaimedByFlavor(t *testing.T) {
	g := NewWithT(t)
	w := newFlavoredWorld(t.Context(), map[string]int{"h100": 10, "a100": 8}, v1.FlavorQuota{Name: "h100", Guaranteed: fixture.GPUs(16)}, v1.FlavorQuota{Name: "a100", Guaranteed: fixture.GPUs(64)})
	w.addQueue("other", v1.QueueSpec{Flavors: []v1.FlavorQuota{{Name: "h100", Guaranteed: fixture.GPUs(64)}, {Name: "a100"}}})
	for i := range 5 {
		w.start(fmt.Sprint(i), 0, 2, 8)
		w.Advance(time.Minute)
	}
	w.start("owner", 0, 8, 8, in("other"), flavors("h100"))
	g.Expect(w.stopVictims()).To(HaveEach("Running"))
	g.Expect(w.Gang("0").Status).To(And(HaveField("Preemptions", BeZero()), HaveField("Flavors", HaveKeyWithValue("main", "h100"))), "16 H100 are its own")
	g.Expect(w.Gang("4").Status).To(And(HaveField("Preemptions", int32(1)), HaveField("Flavors", HaveKeyWithValue("main", "a100"))))

	w.start("borrower", 0, 1, 8, in("other"))
	g.Expect(w.stopVictims()).To(HaveKeyWithValue("borrower", "NoRoom"), "each queue is within its guarantee of each flavor")
}

func TestBorrowingOneFlavorLeavesTheGuaranteeOfAnother(t *testing.T) {
	g := NewWithT(t)
	w := newFlavoredWorld(t.Context(), map[string]int{"h100": 2, "a100": 1}, v1.FlavorQuota{Name: "h100", Guaranteed: fixture.GPUs(8)}, v1.FlavorQuota{Name: "a100", Guaranteed: fixture.GPUs(8)})
	w.addQueue("plain", v1.QueueSpec{})
	w.start("over", 0, 2, 8)
	w.start("squatter", 0, 1, 8, in("plain"))
	w.start("owed", 0, 1, 8)
	g.Expect(w.stopVictims()).To(Equal(map[string]string{"over": "Running", "squatter": "NoRoom", "owed": "Running"}))
}

func TestFreeRoomOnAnyFlavorComesBeforeAnEviction(t *testing.T) {
	g, w := NewWithT(t), newFlavoredWorld(t.Context(), map[string]int{"h100": 1, "a100": 1}, v1.FlavorQuota{Name: "h100"}, v1.FlavorQuota{Name: "a100"})
	w.start("lesser", 0, 1, 8)
	w.start("urgent", 1, 1, 8)
	g.Expect(w.nodesOf("urgent")).To(ConsistOf("a100-0"))
	w.start("dire", 2, 1, 8)
	w.Advance(time.Minute)
	g.Expect(w.states()).To(Equal(map[string]string{"lesser": "Stopping", "urgent": "Running", "dire": "Preempting"}), "it evicts on one flavor only")
	g.Expect(w.Gang("dire").Status.Flavors).To(HaveKeyWithValue("main", "h100"))
}

func TestABookingIsOnTheFlavorThatComesFreeFirst(t *testing.T) {
	g, w := NewWithT(t), newFlavoredWorld(t.Context(), map[string]int{"h100": 1, "a100": 1}, v1.FlavorQuota{Name: "h100"}, v1.FlavorQuota{Name: "a100"})
	w.start("long", 0, 1, 8, deadline(time.Hour))
	w.start("short", 0, 1, 8, deadline(time.Minute))
	w.start("next", 0, 1, 8)
	g.Expect(w.Gang("next").Status.Outlook.Booking.Nodes).To(ConsistOf("a100-0"))
}
