package devices

import (
	"testing"

	. "github.com/onsi/gomega"
	resourcev1 "k8s.io/api/resource/v1"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func TestCharge(t *testing.T) {
	mapped := &resourcev1.DeviceClass{Spec: resourcev1.DeviceClassSpec{ExtendedResourceName: new(string(fixture.GPU))}}
	classes := map[string]*resourcev1.DeviceClass{"gpu": mapped, "large": mapped}
	exactly := func(request resourcev1.ExactDeviceRequest) resourcev1.DeviceRequest {
		return resourcev1.DeviceRequest{Exactly: &request}
	}
	two := exactly(resourcev1.ExactDeviceRequest{DeviceClassName: "gpu", Count: 2})
	for want, requests := range map[string][]resourcev1.DeviceRequest{
		"4 nvidia.com/gpu":                         {two, two},
		"1 deviceclass.resource.kubernetes.io/nic": {exactly(resourcev1.ExactDeviceRequest{DeviceClassName: "nic", Count: 1})},
		"8 nvidia.com/gpu":                         {exactly(resourcev1.ExactDeviceRequest{DeviceClassName: "gpu", AllocationMode: resourcev1.DeviceAllocationModeAll})},
		"no requests":                              {exactly(resourcev1.ExactDeviceRequest{DeviceClassName: "gpu", Count: 2, AdminAccess: new(true)})},
		"3 nvidia.com/gpu":                         {{FirstAvailable: []resourcev1.DeviceSubRequest{{DeviceClassName: "large", Count: 1}, {DeviceClassName: "gpu", Count: 3}}}},
	} {
		charge := Charge(resourcev1.DeviceClaim{Requests: requests}, func(name string) Class { return Class{ResourceOf(name, classes[name]), 8} })
		NewWithT(t).Expect(phrase.Resources(charge)).To(Equal(want))
	}
}
