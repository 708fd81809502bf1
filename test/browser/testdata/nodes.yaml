apiVersion: v1
kind: Pod
metadata: {name: plain, namespace: vision}
spec:
  nodeName: gpu-104
  tolerations: [{operator: Exists}]
  containers:
    - {name: main, image: simulated, resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batchlifecycle.dev/v1
kind: NodeRecord
metadata: {name: gpu-105}
status:
  setAside: {since: "2020-01-01T00:00:00Z", until: "2100-01-01T00:00:00Z", number: 1, message: 3 jobs of 2 users failed on it first}
---
apiVersion: batchlifecycle.dev/v1
kind: NodeReservation
metadata: {name: firmware}
spec:
  nodeSelector:
    matchLabels: {kubernetes.io/hostname: gpu-106}
  start: "2100-01-01T00:00:00Z"
  end: "2100-01-02T00:00:00Z"
---
apiVersion: batchlifecycle.dev/v1
kind: Flavor
metadata: {name: h100}
spec:
  nodeSelector:
    matchLabels: {example.com/gpu: h100}
