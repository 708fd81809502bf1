package dashboard

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func TestANodeIsMeasuredByWhatFillsIt(t *testing.T) {
	type amounts map[corev1.ResourceName]string
	list := func(written amounts) corev1.ResourceList {
		parsed := corev1.ResourceList{}
		for name, amount := range written {
			parsed[name] = resource.MustParse(amount)
		}
		return parsed
	}
	const gpu, nic, claimed = "nvidia.com/gpu", "rdma/hca", "deviceclass.resource.kubernetes.io/gpu"
	for name, c := range map[string]struct {
		has       amounts
		claimable int
		job       amounts
		use       string
		share     float64
	}{
		"GPUs beside plentiful devices": {amounts{gpu: "8", nic: "1000"}, 0, amounts{gpu: "8", nic: "1"}, "8 of 8 nvidia.com/gpu", 1},
		"the same, idle":                {amounts{gpu: "8", nic: "1000"}, 0, nil, "0 of 8 nvidia.com/gpu", 0},
		"claimed devices":               {amounts{nic: "1000"}, 8, amounts{claimed: "4"}, "4 of 8 devices", 0.5},
		"a resource that a class maps":  {amounts{gpu: "0"}, 8, amounts{gpu: "2"}, "2 of 8 devices", 0.25},
		"CPUs, with no device":          {amounts{"cpu": "64"}, 0, amounts{"cpu": "16"}, "16 of 64 cpu", 0.25},
		"CPUs, when they run out":       {amounts{"cpu": "64", gpu: "8"}, 0, amounts{"cpu": "64", gpu: "1"}, "64 of 64 cpu", 1},
		"a node of unknown size":        {nil, 0, amounts{gpu: "2"}, "", 1},
	} {
		n := &node{allocatable: list(c.has), claimable: c.claimable, Boxes: []box{{Kind: running, requests: list(c.job)}}}
		n.measure()
		NewWithT(t).Expect(n).To(And(HaveField("Use", c.use), HaveField("Boxes", ConsistOf(HaveField("Share", c.share)))), name)
	}
}
