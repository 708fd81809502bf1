package manager

import (
	"context"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	resourceinformers "k8s.io/client-go/informers/resource/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/dynamic-resource-allocation/resourceslice/tracker"
	"k8s.io/kubernetes/pkg/features"
)

// trackSlices gives the planner the ResourceSlices with their taints. The scheduler has such a tracker too, but keeps it to itself.
func trackSlices(ctx context.Context, factory informers.SharedInformerFactory) (*tracker.Tracker, error) {
	options := tracker.Options{
		EnableDeviceTaintRules:   feature.DefaultFeatureGate.Enabled(features.DRADeviceTaintRules),
		EnableConsumableCapacity: feature.DefaultFeatureGate.Enabled(features.DRAConsumableCapacity),
		SliceInformer:            sharedSlices{factory.Resource().V1().ResourceSlices()},
	}
	if options.EnableDeviceTaintRules {
		options.TaintInformer = factory.Resource().V1().DeviceTaintRules()
	}
	return tracker.StartTracker(ctx, options)
}

// sharedSlices lets two trackers use one informer. Each would add the same index, and the second would fail. The scheduler's tracker
// adds it for both.
type sharedSlices struct {
	resourceinformers.TypedResourceSliceInformer
}

func (s sharedSlices) TypedInformer() resourceinformers.ResourceSliceIndexInformer {
	return alreadyIndexed{s.TypedResourceSliceInformer.TypedInformer()}
}

type alreadyIndexed struct {
	resourceinformers.ResourceSliceIndexInformer
}

func (alreadyIndexed) AddTypedIndexers(cache.TypedIndexers[*resourcev1.ResourceSlice]) error {
	return nil
}
