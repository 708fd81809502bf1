// Command driver is a DRA driver with devices that exist only by name, for the end-to-end suite.
// It prints each device that a kubelet has it prepare for a pod. It edits no container, so it works on a runtime without CDI.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/dynamic-resource-allocation/kubeletplugin"
	"k8s.io/dynamic-resource-allocation/resourceslice"
	"k8s.io/klog/v2"
)

const (
	name           = "gpu.example.com"
	devicesPerNode = 2
)

func main() {
	if err := run(context.Background(), os.Getenv("NODE_NAME")); err != nil {
		klog.Exit(err)
	}
	select {}
}

func run(ctx context.Context, node string) error {
	var published []resourcev1.Device
	for i := range devicesPerNode {
		published = append(published, resourcev1.Device{Name: fmt.Sprint("gpu-", i)})
	}
	config, err := rest.InClusterConfig()
	err = errors.Join(err, os.MkdirAll(filepath.Join(kubeletplugin.KubeletPluginsDir, name), 0o750))
	if err != nil {
		return err
	}
	helper, err := kubeletplugin.Start(ctx, plugin{}, kubeletplugin.DriverName(name), kubeletplugin.NodeName(node),
		kubeletplugin.KubeClient(kubernetes.NewForConfigOrDie(config)), kubeletplugin.HealthService(false))
	if err != nil {
		return err
	}
	return helper.PublishResources(ctx, resourceslice.DriverResources{Pools: map[string]resourceslice.Pool{node: {Slices: []resourceslice.Slice{{Devices: published}}}}})
}

type plugin struct{}

func (plugin) PrepareResourceClaims(_ context.Context, claims []*resourcev1.ResourceClaim) (map[types.UID]kubeletplugin.PrepareResult, error) {
	results := map[types.UID]kubeletplugin.PrepareResult{}
	for _, claim := range claims {
		var prepared kubeletplugin.PrepareResult
		for _, allocated := range claim.Status.Allocation.Devices.Results {
			prepared.Devices = append(prepared.Devices, kubeletplugin.Device{Requests: []string{allocated.Request}, PoolName: allocated.Pool, DeviceName: allocated.Device})
			for _, pod := range claim.Status.ReservedFor {
				fmt.Printf("prepared %s/%s for %s\n", allocated.Pool, allocated.Device, pod.UID)
			}
		}
		results[claim.UID] = prepared
	}
	return results, nil
}

func (plugin) UnprepareResourceClaims(_ context.Context, claims []kubeletplugin.NamespacedObject) (map[types.UID]error, error) {
	results := map[types.UID]error{}
	for _, claim := range claims {
		results[claim.UID] = nil
	}
	return results, nil
}

func (plugin) HandleError(_ context.Context, err error, message string) { klog.ErrorS(err, message) }

func (plugin) WatchHealthStatus(context.Context, chan<- kubeletplugin.DeviceHealthReport) error {
	return errors.ErrUnsupported
}
