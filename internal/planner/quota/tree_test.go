package quota

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func treeOf(specs map[string]v1.QueueSpec) Tree {
	queues := map[string]*v1.Queue{}
	for name, spec := range specs {
		queues[name] = &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec}
	}
	return NewTree(queues)
}

func TestAChildInheritsWhatItLeavesUnset(t *testing.T) {
	selector := func(key string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{key: "yes"}}
	}
	child := treeOf(map[string]v1.QueueSpec{
		"root": {Paused: true, NodeSelector: selector("gpu"), Guaranteed: fixture.GPUs(8), Weight: new(int32(5)), MaxPriority: new(int32(7)),
			Preemption: v1.PreemptionPolicy{DryRun: new(true), Reclaim: v1.PreemptNever}, Lifecycle: v1.LifecyclePolicy{BackoffLimit: new(int32(1))}},
		"middle": {Parent: "root", Lifecycle: v1.LifecyclePolicy{BackoffLimit: new(int32(0))}},
		"child":  {Parent: "middle", NodeSelector: selector("fast"), Preemption: v1.PreemptionPolicy{DryRun: new(false)}},
	})["child"]
	NewWithT(t).Expect(child).To(And(
		HaveField("PausedBy", "root"), HaveField("Nodes", WithTransform(labels.Selector.String, Equal("fast=yes,gpu=yes"))), HaveField("MaxPriority", HaveValue(BeEquivalentTo(7))),
		HaveField("Preemption.Reclaim", v1.PreemptNever), HaveField("Preemption.DryRun", HaveValue(BeFalse())),
		HaveField("Lifecycle.BackoffLimit", HaveValue(BeZero())), HaveField("Guaranteed", BeEmpty()), HaveField("Weight", int32(1))))
}

func TestFaultsStayWithTheirQueues(t *testing.T) {
	specs := map[string]v1.QueueSpec{
		"self": {Parent: "self"}, "orphan": {Parent: "missing"}, "negative": {Limit: fixture.GPUs(-1)}, "heir": {Parent: "negative"},
		"poor": {Guaranteed: fixture.GPUs(8)}, "one": {Parent: "poor", Guaranteed: fixture.GPUs(8)}, "two": {Parent: "poor", Guaranteed: fixture.GPUs(1)},
		"level0": {},
	}
	for i := range MaxDepth {
		specs[fmt.Sprint("level", i+1)] = v1.QueueSpec{Parent: fmt.Sprint("level", i)}
	}
	g, tree, faults := NewWithT(t), treeOf(specs), map[string]string{}
	for name, policy := range tree {
		if policy.Fault != nil {
			faults[name] = policy.Fault.Error()
		}
	}
	g.Expect(faults).To(Equal(map[string]string{
		"self": "parent: queue self is its own ancestor", "orphan": "parent: there is no Queue named missing", "level16": "parent: it is more than 16 queues deep",
		"negative": "limit: nvidia.com/gpu is negative", "heir": "its ancestor negative has a bad limit: nvidia.com/gpu is negative",
	}))
	g.Expect([]*Policy{tree["poor"], tree["two"]}).To(HaveEach(HaveField("Overpromise", "the children of queue poor are guaranteed 9 nvidia.com/gpu, and it has 8")))
	g.Expect(tree.Subtree("self")).To(ConsistOf("self"))
	g.Expect(tree.Subtree("missing")).To(ConsistOf("missing", "orphan"))
}
