package quota

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func TestExceeds(t *testing.T) {
	list := func(name corev1.ResourceName, amount string) corev1.ResourceList {
		return corev1.ResourceList{name: resource.MustParse(amount)}
	}
	for name, c := range map[string]struct {
		limit, used corev1.ResourceList
		set         v1.PodSet
		want        corev1.ResourceName
	}{
		"no limit":                         {nil, fixture.GPUs(99), fixture.PodSet("main", 9, 8), ""},
		"exactly the limit":                {fixture.GPUs(16), fixture.GPUs(8), fixture.PodSet("main", 2, 4), ""},
		"one past it":                      {fixture.GPUs(16), fixture.GPUs(9), fixture.PodSet("main", 2, 4), fixture.GPU},
		"a limit of zero":                  {fixture.GPUs(0), nil, fixture.PodSet("main", 1, 1), fixture.GPU},
		"over it in what isn't needed":     {fixture.GPUs(4), fixture.GPUs(8), fixture.PodSet("main", 1, 0), ""},
		"members":                          {list("pods", "2"), nil, fixture.PodSet("main", 3, 0), corev1.ResourcePods},
		"fractions":                        {list("cpu", "1"), nil, v1.PodSet{Count: 3, Requests: list("cpu", "334m")}, corev1.ResourceCPU},
		"a product that overflows 64 bits": {list("memory", "7Ei"), nil, v1.PodSet{Count: 10_000, Requests: list("memory", "1Pi")}, corev1.ResourceMemory},
	} {
		t.Run(name, func(t *testing.T) {
			var got corev1.ResourceName
			if excess := Exceeds(AmountsOf(AnyFlavor, c.limit), AmountsOf(AnyFlavor, c.used), AmountsOf(AnyFlavor, Demand([]v1.PodSet{c.set}))); excess != nil {
				got = excess.Resource
			}
			NewWithT(t).Expect(got).To(Equal(c.want))
		})
	}
}

func TestDemandOfDevices(t *testing.T) {
	const implicit corev1.ResourceName = "deviceclass.resource.kubernetes.io/gpu"
	sharing := fixture.Claiming("main", 3, 2)
	sharing.Claims[0].Shared = true
	byClass := v1.PodSet{Count: 2, Requests: corev1.ResourceList{implicit: resource.MustParse("4")}, ChargedAs: map[corev1.ResourceName]corev1.ResourceName{implicit: fixture.GPU}}
	for want, sets := range map[string][]v1.PodSet{
		"6 nvidia.com/gpu, 3 pods": {fixture.Claiming("main", 3, 2)},
		"2 nvidia.com/gpu, 6 pods": {sharing, sharing},
		"8 nvidia.com/gpu, 2 pods": {byClass},
	} {
		NewWithT(t).Expect(phrase.Resources(Demand(sets))).To(Equal(want))
	}
}

func TestAChildsFlavorsMustBeItsParents(t *testing.T) {
	queue := func(name, parent string, flavors ...v1.FlavorQuota) *v1.Queue {
		return &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.QueueSpec{Parent: parent, Flavors: flavors}}
	}
	a, b, c := v1.FlavorQuota{Name: "a", Limit: fixture.GPUs(8)}, v1.FlavorQuota{Name: "b"}, v1.FlavorQuota{Name: "c"}
	g, tree := NewWithT(t), NewTree(map[string]*v1.Queue{
		"root": queue("root", "", a, b), "heir": queue("heir", "root"), "own": queue("own", "root", b, a), "stray": queue("stray", "root", c),
	})
	g.Expect(tree["heir"]).To(And(HaveField("Flavors", []string{"a", "b"}), HaveField("Limit", BeEmpty())))
	g.Expect(tree["own"].Flavors, tree["own"].Fault).To(Equal([]string{"b", "a"}))
	g.Expect(tree["stray"].Fault).To(MatchError("its ancestor root has a bad list of flavors: it lacks c, which queue stray uses"))
}
