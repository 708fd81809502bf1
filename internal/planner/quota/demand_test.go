package quota

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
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
