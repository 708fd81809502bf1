package devices

import (
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/utils/ptr"
)

// taken is the allocator's view of what is in use. It counts, because a real and a planned allocation may briefly name one device.
type taken struct {
	structured.AllocatedState
	holders map[structured.DeviceID]int
	// claimed counts only the real claims.
	claimed map[structured.DeviceID]int
}

func newTaken() taken {
	return taken{
		AllocatedState: structured.AllocatedState{
			AllocatedDevices: sets.New[structured.DeviceID](), AllocatedSharedDeviceIDs: sets.New[structured.SharedDeviceID](),
			AggregatedCapacity: structured.NewConsumedCapacityCollection(),
		},
		holders: map[structured.DeviceID]int{}, claimed: map[structured.DeviceID]int{},
	}
}

// shift adds an allocation if sign is 1, and takes it away if sign is -1.
func (t *taken) shift(allocation *resourcev1.AllocationResult, sign int) {
	for _, result := range allocation.Devices.Results {
		id := idOf(result)
		switch {
		case ptr.Deref(result.AdminAccess, false): // Admin access leaves the device free for others.
		case result.ShareID != nil && sign > 0:
			t.AllocatedSharedDeviceIDs.Insert(structured.MakeSharedDeviceID(id, result.ShareID))
			t.AggregatedCapacity.Insert(structured.NewDeviceConsumedCapacity(id, result.ConsumedCapacity))
		case result.ShareID != nil:
			t.AllocatedSharedDeviceIDs.Delete(structured.MakeSharedDeviceID(id, result.ShareID))
			t.AggregatedCapacity.Remove(structured.NewDeviceConsumedCapacity(id, result.ConsumedCapacity))
		case count(t.holders, id, sign) > 0:
			t.AllocatedDevices.Insert(id)
		default:
			t.AllocatedDevices.Delete(id)
		}
	}
}

func idOf(result resourcev1.DeviceRequestAllocationResult) structured.DeviceID {
	return structured.MakeDeviceID(result.Driver, result.Pool, result.Device)
}

// count changes one count of a map, drops it at zero, and returns it.
func count[K comparable](counts map[K]int, key K, by int) int {
	if counts[key] += by; counts[key] == 0 {
		delete(counts, key)
	}
	return counts[key]
}
