# Two teams share a pool of 32 GPUs. docs/two-teams.md walks through it.
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: lab
spec:
  # The selectors and the limit apply to both children too.
  nodeSelector:
    matchLabels:
      pool: batch
  namespaceSelector:
    matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: In, values: [vision, speech]}
  limit:
    nvidia.com/gpu: 32
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: vision
spec:
  parent: lab
  namespaceSelector:
    matchLabels:
      kubernetes.io/metadata.name: vision
  guaranteed:
    nvidia.com/gpu: 8
---
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata:
  name: speech
spec:
  parent: lab
  namespaceSelector:
    matchLabels:
      kubernetes.io/metadata.name: speech
  guaranteed:
    nvidia.com/gpu: 16
