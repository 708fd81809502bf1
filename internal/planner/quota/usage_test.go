package quota

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func gpus(count int) Amounts { return AmountsOf(AnyFlavor, fixture.GPUs(count)) }

// lab has two teams under one limit, and a queue outside them.
func lab(used map[string]int) (Tree, *Usage) {
	tree := treeOf(map[string]v1.QueueSpec{
		"lab":     {Guaranteed: fixture.GPUs(16), Limit: fixture.GPUs(24)},
		"vision":  {Parent: "lab", Guaranteed: fixture.GPUs(8), Weight: new(int32(2))},
		"speech":  {Parent: "lab", Guaranteed: fixture.GPUs(8), Limit: fixture.GPUs(12)},
		"outside": {},
	})
	usage := NewUsage()
	for queue, count := range used {
		usage.Add(Payer{Queue: queue}, gpus(count))
	}
	usage.SetTree(tree)
	return tree, usage
}

func TestTheNearestLimitIsNamed(t *testing.T) {
	g := NewWithT(t)
	tree, usage := lab(map[string]int{"vision": 16, "speech": 4})
	g.Expect(usage.Excess(tree["speech"], Payer{}, gpus(4))).To(BeNil())
	g.Expect(usage.Excess(tree["speech"], Payer{}, gpus(5))).To(HaveField("Queue", "lab"))
	g.Expect(usage.Excess(tree["speech"], Payer{}, gpus(9))).To(HaveField("Queue", "speech"))
	usage.Remove(Payer{Queue: "vision"}, gpus(16))
	g.Expect(usage.Excess(tree["speech"], Payer{}, gpus(5))).To(BeNil())
}

func TestALimitOnOneFlavorLeavesTheOthersAlone(t *testing.T) {
	g, limit := NewWithT(t), AmountsOf("large", fixture.GPUs(8))
	g.Expect(Exceeds(limit, limit, AmountsOf("small", fixture.GPUs(1)))).To(BeNil())
	g.Expect(Exceeds(limit, limit, AmountsOf("large", fixture.GPUs(1)))).To(HaveField("Flavor", Flavor("large")))
}

func TestClaimsAndBorrowing(t *testing.T) {
	for name, c := range map[string]struct {
		used             map[string]int
		demand           int
		against          string
		claimed, borrows bool
	}{
		"a sibling beyond its guarantee":         {map[string]int{"speech": 12}, 8, "speech", true, true},
		"a sibling within its guarantee":         {map[string]int{"speech": 8}, 8, "speech", true, false},
		"a parent's guarantee, on a sibling":     {map[string]int{"speech": 4}, 12, "speech", false, false},
		"a parent's guarantee, on an outsider":   {map[string]int{"speech": 4, "outside": 8}, 12, "outside", true, true},
		"more than any guarantee":                {map[string]int{"speech": 5, "outside": 8}, 12, "outside", false, true},
		"no resource that a guarantee has":       {map[string]int{"outside": 8}, 0, "outside", false, true},
		"its own queue, which nothing can claim": {nil, 1, "vision", false, true},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			tree, usage := lab(c.used)
			g.Expect(usage.Claim(tree["vision"], gpus(c.demand)).Against(tree[c.against])).To(Equal(c.claimed))
			g.Expect(usage.Borrows(tree[c.against], tree["vision"], gpus(4))).To(Equal(c.borrows))
		})
	}
}

func TestWeightsDivideOnlyWhatIsBorrowed(t *testing.T) {
	g, capacity := NewWithT(t), map[corev1.ResourceName]float64{fixture.GPU: 32}
	tree, usage := lab(map[string]int{"vision": 16, "speech": 4})
	g.Expect(usage.SharesAt(time.Time{}, accounting.NewHistory(), capacity).OfQueue(tree["vision"])).To(Equal([]FairShare{{"lab", 0.125}, {"vision", 0.125}, {"", 0.5}}))
	g.Expect(usage.SharesAt(time.Time{}, accounting.NewHistory(), capacity).OfQueue(tree["speech"])[1]).To(Equal(FairShare{"speech", -0.125}))
}
