package main

import (
	"context"
	"fmt"

	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const kueueQueues = `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: bench}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu, cpu, %[2]s]
      flavors:
        - name: bench
          resources: [{name: nvidia.com/gpu, nominalQuota: %[1]d}, {name: cpu, nominalQuota: %[1]d}, {name: %[2]s, nominalQuota: %[1]d}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: bench, namespace: default}
spec: {clusterQueue: bench}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: bench}
`

// kueueTopology completes the flavor, so that Kueue chooses each pod's node.
const kueueTopology = `
spec: {topologyName: bench, nodeLabels: {pool: bench}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: bench}
spec:
  levels: [{nodeLabel: kubernetes.io/hostname}]
`

func startKueue(topologyAware bool) func(context.Context, *sandbox.Sandbox, course) ([]*sandbox.Process, error) {
	return func(ctx context.Context, box *sandbox.Sandbox, c course) ([]*sandbox.Process, error) {
		manager, err := box.StartKueue(ctx, fixture.Driver)
		if err != nil {
			return nil, err
		}
		manifests := fmt.Sprintf(kueueQueues, c.gpus(), fixture.Driver)
		if topologyAware {
			manifests += kueueTopology
		}
		return []*sandbox.Process{manager, box.Scheduler}, apply(ctx, box, manifests)
	}
}
